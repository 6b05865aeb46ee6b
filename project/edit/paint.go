package edit

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
)

// Paint gives entities a shared material, or an image or a shader for their own Material or their Sprite, and selects them.
func Paint(slots []scene.Slot, f asset.File) Op {
	return Op{"Paint with " + asset.Stem(f.Path), func(e *Edit) error {
		e.Select(slots...)
		return e.Change(slots, func(entity *scene.Entity) error {
			if t, _ := component.HeldAsset(entity, asset.ImageKind); t != nil && entity.Component(component.ModelType) == nil {
				if f.Kind != asset.ImageKind {
					return fmt.Errorf("%s is a sprite, which takes only an image", entity.Name)
				}
				own := t.Clone(entity.Component(t))
				image, _ := own.(component.AssetHolder).Asset()
				*image = f.ID
				entity.Set(t, own)
				return nil
			}
			m := component.MaterialType.New().(*component.Material)
			if old := scene.Get[component.Material](entity); old != nil {
				m = component.MaterialType.Clone(old).(*component.Material)
			}
			m.Shared = ""
			switch f.Kind {
			case asset.MaterialKind:
				m.Shared = f.ID
				if faced := ownFaces(entity); faced != nil {
					for _, face := range faced.FaceNames() {
						faced.PaintFace(face, "")
					}
				}
			case asset.ShaderKind:
				m.Shader = f.ID
			case asset.ImageKind:
				m.Texture = f.ID
			default:
				return fmt.Errorf("%s is a %s; expected a material, an image or a shader", f.Path, f.Kind)
			}
			entity.Set(component.MaterialType, m)
			return nil
		})
	}}
}

// PaintFace is Paint for one face of blockout shapes, which takes only a material.
func PaintFace(slots []scene.Slot, f asset.File, face string) Op {
	return Op{"Paint a face with " + asset.Stem(f.Path), func(e *Edit) error {
		e.Select(slots...)
		return e.Change(slots, func(entity *scene.Entity) error {
			faced := ownFaces(entity)
			switch {
			case f.Kind != asset.MaterialKind:
				return notForAFace(f)
			case faced == nil:
				return fmt.Errorf("%s is no blockout shape, so it has no single faces to paint", entity.Name)
			case !slices.Contains(faced.FaceNames(), strings.ToLower(face)):
				return fmt.Errorf("%s has no face %q; it has %s", entity.Name, face, strings.Join(faced.FaceNames(), ", "))
			}
			faced.PaintFace(strings.ToLower(face), f.ID)
			return nil
		})
	}}
}

// SelectedFaces names the faces that the selected handles stand for.
func (d *Document) SelectedFaces() []string {
	s := d.Selection()
	if s.Component == nil {
		return nil
	}
	if faced, ok := (scene.Item{Component: s.Component}).Editable(d.Scene.At(s.Active)).(component.FaceHandles); ok {
		return faced.FacesAmong(s.Handles)
	}
	return nil
}

// PaintSelectedFaces is PaintFace for those, which stay selected.
func PaintSelectedFaces(f asset.File) Op {
	return OnSelection("Paint faces with "+asset.Stem(f.Path), func(e *Edit) error {
		if f.Kind != asset.MaterialKind {
			return notForAFace(f)
		}
		return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
			data, err := e.Own(entity, e.Selection.Component)
			if faced, ok := data.(component.FaceHandles); ok {
				for _, face := range faced.FacesAmong(e.Selection.Handles) {
					faced.PaintFace(face, f.ID)
				}
			}
			return err
		})
	})
}

func notForAFace(f asset.File) error {
	return fmt.Errorf("a single face takes only a material, and %s is none; make one with `newmaterial`", f.Path)
}

// ownFaces gives the copy of a record its own copy of the component that has faces, and returns that; or nil.
func ownFaces(e *scene.Entity) component.Faced {
	for _, c := range e.Components {
		if _, ok := c.Data.(component.Faced); ok {
			own := c.Type.Clone(c.Data)
			e.Set(c.Type, own)
			return own.(component.Faced)
		}
	}
	return nil
}
