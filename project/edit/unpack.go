package edit

import (
	"cmp"
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Unpack turns each selected model into one entity for each of its nodes, and each prefab instance into
// plain entities. The placed entity stays, as their root, and stays selected.
func Unpack() Op {
	return OnSelection("Unpack", func(e *Edit) error {
		for _, slot := range e.Selection.Slots {
			if err := e.unpack(slot); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e *Edit) unpack(slot scene.Slot) error {
	root := e.Scene.At(slot).Copy()
	if root.IsInstance() {
		return e.unpackInstance(slot)
	}
	placed := scene.Get[component.Model](root)
	if placed == nil || placed.Asset == "" {
		return fmt.Errorf("%s is neither a placed model nor a prefab instance, so there is nothing to unpack", root.Name)
	}
	model, err := e.Assets.Model(placed.Asset)
	if err != nil {
		return err
	}
	nodes, whole := model.Roots(placed.Part)
	if _, isFile := e.Assets.File(placed.Asset); !whole || !isFile {
		return fmt.Errorf("%s is a single mesh, so there is nothing to unpack", root.Name)
	}
	u := unpacker{e, model, placed.Asset, root.Component(component.MaterialType), root.Component(component.AppearanceType)}
	root.Remove(component.ModelType)
	root.Remove(component.MaterialType)
	root.Remove(component.AppearanceType)
	for _, c := range root.Components {
		if _, poses := c.Data.(component.Poser); poses {
			root.Remove(c.Type)
			e.Warn("%s has lost its %s, since clips play only on a whole model", root.Name, c.Type.Name)
		}
	}
	if err := e.Put(slot, root); err != nil {
		return err
	}
	e.Grow(len(model.Nodes))
	return u.add(nodes, slot)
}

type unpacker struct {
	*Edit
	model                *asset.Model
	id                   asset.ID
	material, appearance schema.Data // the placed entity's, or nil
}

func (u *unpacker) add(nodes []int, parent scene.Slot) error {
	if len(nodes) == 0 {
		return nil
	}
	gap := u.Gap(parent, u.Scene.LastChild(parent))
	for _, i := range nodes {
		node := &u.model.Nodes[i]
		entity := u.entity(node)
		for _, t := range []*schema.Type{component.LightType, component.CameraType} {
			if u.Scene.Types().Shadows(t) && entity.Component(t) != nil {
				entity.Remove(t)
				u.Warn("node %s has lost its %s, since this project's own %s takes the place of the built-in one", node.Name, t.Name, t.Name)
			}
		}
		entity.Parent, entity.Order = u.idOf(parent), gap.Next()
		slot, err := u.Add(entity)
		if err != nil {
			return fmt.Errorf("node %s: %w", node.Name, err)
		}
		if err := u.add(node.Children, slot); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) entity(node *asset.Node) *scene.Entity {
	entity := scene.NewEntity(node.Name)
	t, exact := node.Matrix.Decompose(geom.Vec3{})
	if !exact {
		u.Warn("node %s has shear, which a Transform cannot hold, so its shape changed", node.Name)
	}
	entity.Transform = scene.Transform{Position: geom.RoundVec(t.Position), Rotation: geom.RoundVec(t.Rotation), Scale: geom.RoundVec(t.Scale)}
	if node.Shape != nil {
		entity.Set(component.ModelType, &component.Model{Asset: u.id, Part: u.model.Part(node.Shape, node.Name)})
		if u.material != nil {
			entity.Set(component.MaterialType, u.material)
		}
		if u.appearance != nil {
			entity.Set(component.AppearanceType, u.appearance)
		}
	} else if node.Extras != "" {
		u.Warn("node %s has lost its extras, which only a whole model or a mesh carries to the export", node.Name)
	}
	if from := node.Light; from != nil {
		l := component.LightType.New().(*component.Light)
		l.Kind, l.Color, l.Intensity = component.LightKind(from.Kind), from.Color, within(from.Intensity, 0, schema.Limit)
		l.Range = cmp.Or(within(from.Range, 0, schema.Limit), l.Range)
		if l.Kind == component.SpotLight {
			l.Angle, l.InnerAngle = within(from.Outer, 0, 90), within(from.Inner, 0, 90)
		}
		l.Shadows = l.Kind == component.Sun
		entity.Set(component.LightType, l)
	}
	if from := node.Camera; from != nil {
		c := component.CameraType.New().(*component.Camera)
		c.Near, c.Far = within(from.Near, 0, schema.Limit), cmp.Or(within(from.Far, 0, schema.Limit), c.Far)
		if from.Ortho != 0 {
			c.Projection, c.Size = component.Orthographic, within(from.Ortho, 0.001, schema.Limit)
		} else {
			c.FOV = within(from.FOV, 1, 179)
		}
		entity.Set(component.CameraType, c)
	}
	return entity
}

func within(x, low, high float64) float64 { return min(max(geom.Round(x), low), high) }
