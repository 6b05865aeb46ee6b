package render

import (
	"time"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

var selectedTint = geom.Color{0xff, 0xa1, 0x33, 0x70}

// unseen is the flags that keep an entity out of the picture.
func (p *Picture) unseen() world.Flags {
	if p.Game {
		return world.Hidden
	}
	return world.Hidden | world.Concealed
}

// surfaceShader returns the project's shader that a batch is drawn with, or nil. Only with shaded do they count.
func (r *Renderer) surfaceShader(p *Picture, b *renderable.Batch, shaded bool) *userShader {
	if shaded && b.Shader != "" {
		if u := r.userShader(p.World.Assets, b.Shader); u != nil && !u.light {
			return u
		}
	}
	return nil
}

// gather finds what is in view. With shaded, the project's shaders count, and it lists the receivers of light.
func (r *Renderer) gather(p *Picture, shaded bool) {
	const perTriangle, heavy = 50 * time.Nanosecond, 300_000 // of a software renderer
	r.gatherOnce(p, shaded)
	triangles := 0
	for _, g := range r.seen.opaque {
		triangles += len(g.instances) * g.mesh.TriangleCount()
	}
	// The first levels of detail of a kit are made sooner than a whole level is drawn without them.
	if r.software && triangles > heavy && r.levels.Pending() > 0 && r.levels.Await(time.Duration(triangles)*perTriangle) {
		r.gatherOnce(p, shaded)
	}
}

func (r *Renderer) gatherOnce(p *Picture, shaded bool) {
	g, blended, set := &r.seen, &r.blended, renderable.Of(p.World)
	g.begin(p, &p.View, r.Tolerance)
	blended.begin()
	r.receivers.begin(shaded && !p.FullDetail)
	r.creases.begin(p)
	r.cut.begin(p)
	r.backdrops.gather(p, blended)
	visit := func(o *renderable.Object, box *geom.Box) {
		instance, batch := instanceOf(o), &g.batches[o.Batch]
		if box.Max[1] > r.cut.level && !r.cut.add(o, box, batch, &instance) {
			return
		}
		if batch.Mesh.Creased {
			r.creases.add(box, batch.Mesh, &instance)
		}
		if p.Tinted != nil && p.Tinted.Has(o.Slot) {
			instance.Highlight = selectedTint
		}
		if o.Sprite() != nil {
			if !r.backdrops.has(o.Slot) {
				blended.addSprite(&instance, o, p, set, false)
			}
			return
		}
		var inputs *asset.Inputs
		shader := r.surfaceShader(p, batch, shaded)
		if shader != nil {
			inputs = batch.Inputs
			if inputs == nil {
				inputs = &scene.Get[component.Material](p.World.Scene.At(o.Slot)).Inputs
			}
		}
		r.receivers.add(box, shader)
		if to := g.groupOf(r, o, box, shader, inputs); batch.Material.Alpha == asset.Blend {
			blended.addSurface(&blendedSurface{instance, to, inputs, o.Skinning()}, o, p.View.Depth(middle(o, batch.Mesh)))
		} else if len(to.mesh.Indices) > 0 {
			g.add(to, &instance, inputs, o.Skinning())
		}
	}
	f := p.View.Frustum(geom.Vec2{}, p.View.Size)
	r.visitSeen(p, &f, shaded, visit)
	if !p.Game {
		renderable.ProxiesOf(p.World).Visible(&f, visit)
	}
	g.sort()
	r.gatherParticles(p, &f, shaded)
}

func instanceOf(o *renderable.Object) surfaceInstance {
	return surfaceInstance{Row0: o.Rows[0], Row1: o.Rows[1], Row2: o.Rows[2], Tint: o.Color}
}

func middle(o *renderable.Object, m *mesh.Mesh) (p geom.Vec3) {
	for i, row := range o.Rows {
		p[i] = geom.Wide([3]float32(row[:3])).Dot(m.Bounds.Center()) + float64(row[3])
	}
	return p
}
