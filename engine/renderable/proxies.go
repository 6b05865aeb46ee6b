package renderable

import (
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Proxies is the geometry that only the editor shows: the aids, and the models that definitions give to entities without
// one. They have a tree of their own, so that nothing takes them for a part of the level. Nil Proxies are none.
type Proxies struct {
	set     *Set
	objects objects
	shown   map[scene.Slot]*entity
	has     scene.Set // the keys of shown
}

// ShowProxies makes a world keep them from now on, which its forks do not.
func ShowProxies(w *world.World) {
	w.Attach(&Proxies{set: Of(w)})
	w.Commit()
}

// ProxiesOf returns nil unless they are shown.
func ProxiesOf(w *world.World) *Proxies {
	p, _ := world.Find[*Proxies](w)
	return p
}

// Reset implements [world.Follower].
func (p *Proxies) Reset() {
	p.objects, p.shown, p.has = objects{meshCache: p.set.objects.meshCache}, map[scene.Slot]*entity{}, scene.Set{}
}

// Begin implements [world.Batcher].
func (p *Proxies) Begin(int) {}

// Commit implements [world.Batcher].
func (p *Proxies) Commit() { p.objects.tree.Commit() }

// Update implements [world.Updater].
func (p *Proxies) Update(slot scene.Slot, _ world.Change) {
	var prototype *Prototype
	var paint *component.Material
	w := p.set.world
	if p.set.entities[slot].marked {
		prototype, paint = p.prototypeOf(w.Scene.At(slot))
	}
	if prototype == nil {
		if p.has.Has(slot) {
			p.has.Put(slot, false)
			p.objects.drop(p.shown[slot])
			delete(p.shown, slot)
		}
		return
	}
	if p.has.Put(slot, true) {
		p.shown[slot] = new(entity)
	}
	p.objects.assign(slot, p.shown[slot], prototype, paint, nil)
	p.objects.placeAll(p.shown[slot], w.Matrix(slot), w.Flags(slot))
}

// prototypeOf returns nil unless the entity has a proxy. A primitive is painted in its definition's colour.
func (p *Proxies) prototypeOf(e *scene.Entity) (l *Prototype, paint *component.Material) {
	if p == nil {
		return nil, nil
	}
	s := p.set
	if c, ok := generatorOf(e, true); ok {
		return s.generated(c, scene.Root), scene.Get[component.Material](e)
	}
	for _, c := range e.Components {
		if d, ok := c.Data.(*component.Defined); ok && d.Definition.Model != "" && s.prototypeOf(e, scene.Root) == &s.objects.nothing {
			if color := d.Definition.Color; color != (geom.Color{}) && asset.ID(d.Definition.Model).Builtin() {
				paint = component.MaterialType.New().(*component.Material)
				paint.Color = color
			}
			return s.prototypeNamed(d.Definition.Model), paint
		}
	}
	return nil, nil
}

// Visible is like [Set.Cull] without a judge.
func (p *Proxies) Visible(f *geom.Frustum, visit func(*Object, *geom.Box)) {
	if p != nil {
		p.objects.tree.Cull(f, nil, p.objects.shown(false, visit))
	}
}

// Touching is like [Set.Touching].
func (p *Proxies) Touching(f *geom.Frustum, visit func(scene.Slot)) {
	p.Visible(f, func(o *Object, _ *geom.Box) {
		if p.set.touches(o, f) {
			visit(o.Slot)
		}
	})
}

// Pick is like [Set.Raycast]. It returns scene.Root if it meets none.
func (p *Proxies) Pick(r geom.Ray, limit float64, accept func(scene.Slot) bool) (found scene.Slot) {
	if p == nil {
		return scene.Root
	}
	p.objects.tree.Ray(r, limit, func(i int32) float64 {
		if o := p.objects.all.At(i); !o.concealed && o.submesh.Mesh.Mode == mesh.Triangles && accept(o.Slot) {
			if distance, _, ok := p.set.cross(o, r, limit, false); ok {
				found, limit = o.Slot, distance
			}
		}
		return limit
	})
	return found
}
