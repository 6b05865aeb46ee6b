package render

import (
	"encoding/binary"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

var selectedTint = geom.Color{0xff, 0xa1, 0x33, 0x70}

type surfaceInstance struct {
	Row0, Row1, Row2 [4]float32
	Tint, Highlight  geom.Color
}

// group is the objects of one draw call.
type group struct {
	batch     *renderable.Batch
	mirrored  bool
	additive  bool
	instances []surfaceInstance
	shader    *userShader     // or nil
	inputs    []*asset.Inputs // with a shader, of each instance
	poses     [][][4]float32  // of each instance, if they deform the mesh
}

// gathering sorts objects into groups: two for each batch, of which the second
// is mirrored, and after those, one for each set of uniforms of a project's shader, and for those that are deformed.
type gathering struct {
	groups  []group
	shaded  map[string]int32
	key     []byte
	opaque  []int32 // the groups that are not empty, in the order of their nearest object
	blended blending
}

func (g *gathering) begin(w *world.World) {
	for _, i := range g.opaque {
		each := &g.groups[i]
		clear(each.inputs)
		clear(each.poses)
		each.instances, each.inputs, each.poses = each.instances[:0], each.inputs[:0], each.poses[:0]
	}
	g.opaque = g.opaque[:0]
	g.blended.begin()
	g.grow(2 * len(renderable.Of(w).Batches()))
	clear(g.shaded)
}

func (g *gathering) grow(n int) {
	for len(g.groups) < n {
		g.groups = append(g.groups, group{})
	}
}

// groupOf returns the place of an object's group, which it has made ready.
func (g *gathering) groupOf(o *renderable.Object, batches []renderable.Batch, shader *userShader, inputs *asset.Inputs) int32 {
	i := 2 * o.Batch
	if o.Mirrored {
		i++
	}
	if deformed := min(len(o.Skinning()), 1); shader != nil || deformed > 0 {
		g.key = binary.LittleEndian.AppendUint32(g.key[:0], uint32(2*i)+uint32(deformed))
		if shader != nil {
			g.key = shader.appendUniforms(g.key, inputs)
		}
		var known bool
		i, known = g.shaded[string(g.key)]
		if !known {
			i = int32(2*len(batches) + len(g.shaded))
			if g.shaded == nil {
				g.shaded = map[string]int32{}
			}
			g.shaded[string(g.key)] = i
			g.grow(int(i) + 1)
		}
	}
	if each := &g.groups[i]; len(each.instances) == 0 {
		each.batch, each.mirrored, each.shader = &batches[o.Batch], o.Mirrored, shader
	}
	return i
}

func (g *gathering) add(i int32, instance *surfaceInstance, inputs *asset.Inputs, pose [][4]float32) {
	each := &g.groups[i]
	if len(each.instances) == 0 {
		g.opaque = append(g.opaque, i)
	}
	each.add(instance, inputs, pose)
}

func (g *group) add(instance *surfaceInstance, inputs *asset.Inputs, pose [][4]float32) {
	g.instances = append(g.instances, *instance)
	if inputs != nil {
		g.inputs = append(g.inputs, inputs)
	}
	if len(pose) > 0 {
		g.poses = append(g.poses, pose)
	}
}

// visible visits what a picture of the world shows in a frustum.
func (p *Picture) visible(f *geom.Frustum, visit func(*renderable.Object) bool) {
	if p.Game {
		renderable.Of(p.World).VisibleInGame(f, visit)
	} else {
		renderable.Of(p.World).Visible(f, visit)
	}
}

// unseen is the flags that keep an entity out of the picture.
func (p *Picture) unseen() world.Flags {
	if p.Game {
		return world.Hidden
	}
	return world.Hidden | world.Concealed
}

// gather finds what is in view. With shaded, the project's shaders count.
func (r *Renderer) gather(p *Picture, shaded bool) {
	g, batches := &r.seen, renderable.Of(p.World).Batches()
	g.begin(p.World)
	visit := func(o *renderable.Object) bool {
		instance, batch := surfaceInstance{Row0: o.Rows[0], Row1: o.Rows[1], Row2: o.Rows[2], Tint: o.Color}, &batches[o.Batch]
		if p.Tinted != nil && p.Tinted.Has(o.Slot) {
			instance.Highlight = selectedTint
		}
		if o.Sprite() != nil {
			g.blended.addSprite(&instance, o, p.World.Ranks()[o.Slot], p.View.Depth(middle(o, batch.Mesh)))
			return true
		}
		var shader *userShader
		var inputs *asset.Inputs
		if shaded && batch.Shader != "" {
			if u := r.userShader(p.World.Assets, batch.Shader); u != nil && !u.light {
				shader, inputs = u, batch.Inputs
				if inputs == nil {
					inputs = &scene.Get[component.Material](p.World.Scene.At(o.Slot)).Inputs
				}
			}
		}
		if i := g.groupOf(o, batches, shader, inputs); batch.Material.Alpha == asset.Blend {
			g.blended.addSurface(&blendedSurface{instance, inputs, o.Skinning()}, i, p.View.Depth(middle(o, batch.Mesh)))
		} else {
			g.add(i, &instance, inputs, o.Skinning())
		}
		return true
	}
	f := p.View.Frustum(geom.Vec2{}, p.View.Size)
	p.visible(&f, visit)
	if !p.Game {
		renderable.ProxiesOf(p.World).Visible(&f, visit)
	}
	r.gatherParticles(p, &f, shaded)
}

func middle(o *renderable.Object, m *mesh.Mesh) (p geom.Vec3) {
	for i, row := range o.Rows {
		p[i] = geom.Wide([3]float32(row[:3])).Dot(m.Bounds.Center()) + float64(row[3])
	}
	return p
}
