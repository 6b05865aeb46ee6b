package renderable

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Rig is a model that an entity needs with its tree of nodes: one that has skins, morph targets or clips, or is posed.
type Rig struct {
	Model   *asset.Model
	Roots   []int
	Offsets map[int]geom.Affine // what the designer has done to joints, by node
	Clip    int                 // that it plays, or -1
}

// Rig returns nil for an entity whose submeshes will do.
func (s *Set) Rig(slot scene.Slot) *Rig {
	e, posed := s.world.Scene.At(slot), s.Poses.Current(slot)
	shown := scene.Get[component.Model](e)
	if shown == nil || shown.Asset.Builtin() && posed == nil || shown.Asset == "" || s.world.Flags(slot)&world.Hidden != 0 {
		return nil
	}
	model, err := s.world.Assets.Model(shown.Asset)
	if err != nil || !model.Animated() && posed == nil {
		return nil
	}
	roots, whole := model.Roots(shown.Part)
	if !whole {
		return nil
	}
	r := &Rig{Model: model, Roots: roots, Offsets: map[int]geom.Affine{}, Clip: -1}
	if posed == nil {
		return r
	}
	r.Clip = posed.Clip()
	if offsets, t := scene.Find[pose.Offsets](e); t != nil {
		for _, joint := range posed.Rig.Joints {
			if m, ok := offsets.Offset(joint.Name); ok {
				r.Offsets[joint.Node] = m
			}
		}
	}
	return r
}

// Damage names the skins and clips that cannot be used, and says why.
func (r *Rig) Damage() (all []string) {
	for _, skin := range r.Model.Skins {
		if skin.Err != nil {
			all = append(all, fmt.Sprint("a skin: ", skin.Err))
		}
	}
	for _, clip := range r.Model.Clips {
		if clip.Err != nil {
			all = append(all, fmt.Sprint("a clip: ", clip.Err))
		}
	}
	return all
}

// SharedMaterial returns the material asset that an object shows, or "".
func (s *Set) SharedMaterial(object *Object) asset.ID {
	e := s.world.Scene.At(object.Slot)
	if a := scene.Get[component.Appearance](e); a != nil && a.Slots[object.submesh.Material.Slot()] != "" {
		return a.Slots[object.submesh.Material.Slot()]
	}
	return object.submesh.sharedUnder(scene.Get[component.Material](e))
}
