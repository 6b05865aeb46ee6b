package renderable

import (
	"cmp"
	"fmt"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Prototype is the geometry of a Model or a Generator, shared by all entities that show it. Only its rig and its submeshes' styles change.
type Prototype struct {
	asset     asset.ID
	submeshes []submesh
	Bounds    geom.Box
	err       error
	model     *asset.Model // if it shows one of that model's scenes
	rig       *pose.Rig    // nil until it is posed
	posable   *Prototype   // the same with the meshes that joints deform, where those are others; or nil
	resting   *Prototype   // of which this is the posable one; or nil
	origin    *origin      // nil for a model as it was loaded
}

type submesh struct {
	asset.Submesh
	shared    asset.ID          // as in [component.GeneratedMesh]
	sprite    *component.Sprite // likewise
	inPlace   bool              // Matrix changes nothing
	prototype *Prototype
	posed     *pose.SkinnedMesh // in a pose's own copy
	number    int32             // likewise, from 1
	batches   knownBatches
}

func (l *Prototype) add(p component.GeneratedMesh) {
	l.submeshes = append(l.submeshes, submesh{Submesh: p.Submesh, shared: p.Shared, sprite: p.Sprite, inPlace: p.Matrix == geom.Identity(), prototype: l})
	l.Bounds.Join(p.Mesh.Bounds.Mapped(&p.Matrix))
}

func (l *Prototype) rigOf() *pose.Rig {
	if l.rig == nil {
		submeshes := make([]asset.Submesh, len(l.submeshes))
		for i := range submeshes {
			submeshes[i] = l.submeshes[i].Submesh
		}
		l.rig = pose.NewRig(l.model, submeshes)
	}
	return l.rig
}

// Prototype returns an entity's geometry, whether it is visible or not. It may load or generate it, so no task may call it.
func (s *Set) Prototype(slot scene.Slot) *Prototype {
	return s.prototypeOf(s.world.Scene.At(slot), slot)
}

// prototypeOf takes the Root as the slot of an entity that is not in the scene.
func (s *Set) prototypeOf(e *scene.Entity, slot scene.Slot) *Prototype {
	if with, ok := s.substitutes[slot]; ok {
		return s.substituted(with)
	}
	model := scene.Get[component.Model](e)
	if model == nil || model.Asset == "" {
		if c, ok := generatorOf(e, false); ok {
			return s.generated(c, slot)
		}
		return &s.objects.nothing
	}
	l := s.modelPrototype(model, e)
	if l.posable != nil && poserOf(e) != nil {
		return l.posable
	}
	return l
}

// prototypeNamed takes a model's ID, path or name.
func (s *Set) prototypeNamed(path string) *Prototype {
	key := component.Model{Part: path} // no Model's prototype is kept without an asset
	found := s.objects.models[key]
	if found == nil {
		if id, err := s.world.Assets.Locate(s.world.Assets.Path(asset.ID(path)), asset.ModelKind); err != nil {
			found = &Prototype{Bounds: geom.EmptyBox(), err: err}
		} else {
			found = newPrototype(s.world.Assets, &component.Model{Asset: id})
		}
		s.objects.models[key] = found
	}
	return found
}

// ModelProblem says why a definition's model does not show, or is nil.
func (s *Set) ModelProblem(model string) error { return s.prototypeNamed(model).err }

func newPrototype(assets *asset.Library, m *component.Model) *Prototype {
	l := &Prototype{asset: m.Asset, Bounds: geom.EmptyBox()}
	model, err := assets.Model(m.Asset)
	if err != nil {
		l.err = err
		return l
	}
	submeshes, err := model.Submeshes(m.Part)
	if err != nil {
		l.err = fmt.Errorf("%s: %w", assets.Path(m.Asset), err)
	}
	if _, whole := model.Roots(m.Part); whole {
		l.model = model
	}
	l.submeshes = make([]submesh, 0, len(submeshes))
	for _, p := range submeshes {
		l.add(component.GeneratedMesh{Submesh: p})
	}
	if l.model != nil && slices.ContainsFunc(submeshes, func(p asset.Submesh) bool { return p.Bind != nil }) {
		l.posable = &Prototype{asset: l.asset, model: model, resting: l}
		for _, p := range submeshes {
			p.Mesh, p.Bind = cmp.Or(p.Bind, p.Mesh), nil
			l.posable.add(component.GeneratedMesh{Submesh: p})
		}
		l.posable.Bounds = l.Bounds
	}
	return l
}

// BoundsOf returns the box round an entity's own geometry, or its preview, in its space. It need not be in the scene.
func (s *Set) BoundsOf(e *scene.Entity) geom.Box {
	if preview, _ := ProxiesOf(s.world).prototypeOf(e); preview != nil {
		return preview.Bounds
	}
	slot := s.slotOf(e)
	l := s.prototypeOf(e, slot)
	if f := s.Poses.Current(slot); f != nil && f.Rig == l.rig {
		return f.Bounds
	}
	return l.Bounds
}

// slotOf returns the Root for an entity that the world has not yet followed.
func (s *Set) slotOf(e *scene.Entity) scene.Slot {
	if slot := s.world.Scene.Slot(e.ID); int(slot) < len(s.entities) {
		return slot
	}
	return scene.Root
}

// Problem says why an entity's geometry does not show, or is nil.
func (s *Set) Problem(slot scene.Slot) error { return s.prototypeOf(s.world.Scene.At(slot), slot).err }

// Problems returns why models that were asked for, and what components make, do not show.
func (s *Set) Problems() (all []error) {
	for _, l := range s.objects.models {
		if l.err != nil {
			all = append(all, l.err)
		}
	}
	for _, l := range s.objects.prototypes {
		if l.err != nil {
			all = append(all, l.err)
		}
	}
	return all
}

// ImageProblems says why images that an entity's components name, in fields of their own, do not show.
func (s *Set) ImageProblems(slot scene.Slot) (all []error) {
	for _, c := range s.world.Scene.At(slot).Components {
		if c.Type == component.ModelType {
			continue
		}
		for _, f := range c.Type.Fields() {
			if f.Kind == schema.Asset && f.Wants == string(asset.ImageKind) {
				if _, err := s.world.Assets.Texture(c.Type.Value(c.Data).Member(f).Asset()); err != nil {
					all = append(all, err)
				}
			}
		}
	}
	return all
}
