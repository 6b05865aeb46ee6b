package render

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/lod"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

type surfaceInstance struct {
	Row0, Row1, Row2 [4]float32
	Tint, Highlight  geom.Color
}

// group is the objects of one draw call.
type group struct {
	batch *renderable.Batch
	mesh  *mesh.Mesh // the batch's, or one of its levels of detail
	// pixelsPerUnit is the most at which its mesh shows, if its material has a large image; otherwise 0.
	pixelsPerUnit float64
	mirrored      bool
	additive      bool
	rank          [2]int32 // among those that are as flat: its batch, and its place among that one's groups
	flatness      float32
	round         int // of its grouping, in which it was made ready
	instances     []surfaceInstance
	shader        *userShader     // or nil
	inputs        []*asset.Inputs // with a shader, of each instance
	poses         [][][4]float32  // of each instance, if they deform the mesh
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

// grouping sorts the objects of one view into groups.
type grouping struct {
	batches []renderable.Batch
	byBatch []batchGroups
	// special has those that are deformed, and one for each set of uniforms of a project's shader.
	special   map[string]*group
	spare     []*group // to be used for those
	key       []byte
	opaque    []*group // those that are not empty
	round     int
	scale     viewScale
	bothSides bool    // of all faces are drawn, as into a shadow map
	pixels    float64 // by which a surface may stray
}

// batchGroups has two for the mesh and for each of its levels, and then for each octant of the last. The second is mirrored.
type batchGroups struct {
	round    int // for which the rest holds
	levels   []lod.Level
	streamed bool // it has a large image
	groups   []group
}

// viewScale is the size of a pixel in one view.
type viewScale struct {
	eye          geom.Vec3
	forward      [3]float32
	offset       float64 // of the depth
	near         float64
	base, growth float64 // metres, and metres for each of depth
}

func (g *grouping) begin(p *Picture, view *geom.View, pixels float64) {
	for _, each := range g.opaque {
		clear(each.inputs)
		clear(each.poses)
		each.instances, each.inputs, each.poses = each.instances[:0], each.inputs[:0], each.poses[:0]
	}
	g.opaque, g.round, g.batches = g.opaque[:0], g.round+1, renderable.Of(p.World).Batches()
	g.byBatch = append(g.byBatch, make([]batchGroups, max(len(g.batches)-len(g.byBatch), 0))...)
	clear(g.special)
	base := view.PixelAt(0)
	g.scale, g.pixels = viewScale{view.Pose.Origin, geom.Narrow(view.Forward()), view.Depth(geom.Vec3{}), view.Near, base, view.PixelAt(1) - base}, pixels
	if p.FullDetail || p.Shading == renderable.WireShading {
		g.pixels = 0
	}
}

// pixelAt is in the units of an object's mesh, at the nearest corner of its box.
func (d *viewScale) pixelAt(o *renderable.Object, box *geom.Box, m *mesh.Mesh) float64 {
	depth, squared := d.offset, float32(0)
	for axis, along := range d.forward {
		if along > 0 {
			depth += float64(along) * box.Min[axis]
		} else {
			depth += float64(along) * box.Max[axis]
		}
		if x, y, z := o.Rows[0][axis], o.Rows[1][axis], o.Rows[2][axis]; x*x+y*y+z*z > squared {
			squared = x*x + y*y + z*z
		}
	}
	scale := math.Sqrt(float64(squared))
	if len(o.Skinning()) > 0 { // its joints may scale it too
		scale = max(scale, box.Size().Len()/m.Bounds.Size().Len()/2)
	}
	if depth < d.near {
		depth = d.near
	}
	return (d.base + d.growth*depth) / scale
}

// octant is as for [lod.Level.Octants].
func (d *viewScale) octant(o *renderable.Object, box *geom.Box) (octant int) {
	x, y, z := -d.forward[0], -d.forward[1], -d.forward[2]
	if d.growth > 0 {
		x, y, z = float32(d.eye[0]-(box.Min[0]+box.Max[0])/2), float32(d.eye[1]-(box.Min[1]+box.Max[1])/2), float32(d.eye[2]-(box.Min[2]+box.Max[2])/2)
	}
	for axis := range 3 {
		if x*o.Rows[0][axis]+y*o.Rows[1][axis]+z*o.Rows[2][axis] < 0 {
			octant |= 1 << axis
		}
	}
	return octant
}

// groupOf returns an object's group, which it has made ready. A project's shader may move any vertex, so it gets them all.
func (g *grouping) groupOf(r *Renderer, o *renderable.Object, box *geom.Box, shader *userShader, inputs *asset.Inputs) *group {
	batch, own := &g.batches[o.Batch], &g.byBatch[o.Batch]
	if own.round != g.round {
		own.round, own.levels, own.streamed = g.round, nil, false
		for _, m := range batch.Material.Maps() {
			own.streamed = own.streamed || m.Texture != nil && m.Texture.Image.Large()
		}
		if g.pixels > 0 && o.Sprite() == nil {
			own.levels = r.levels.Levels(batch.Mesh, r.cache)
		}
		places := 1 + len(own.levels)
		if places > 1 {
			places += len(own.levels[places-2].Octants)
		}
		own.groups = append(own.groups, make([]group, max(2*places-len(own.groups), 0))...)
	}
	level, pixel := 0, 0.0
	if len(own.levels) > 0 || own.streamed {
		pixel = g.scale.pixelAt(o, box, batch.Mesh)
	}
	if shader == nil {
		level = lod.Pick(own.levels, g.pixels*pixel)
	}
	i, shown := 2*level, batch.Mesh
	if level > 0 {
		shown = own.levels[level-1].Mesh
		if octants := own.levels[level-1].Octants; octants != nil && len(o.Skinning()) == 0 && !batch.Material.DoubleSided && !g.bothSides {
			octant := g.scale.octant(o, box)
			i, shown = i+2+2*octant, octants[octant]
		}
	}
	if o.Mirrored {
		i++
	}
	each := &own.groups[i]
	if deformed := min(len(o.Skinning()), 1); shader != nil || deformed > 0 {
		g.key = append(binary.LittleEndian.AppendUint32(g.key[:0], uint32(o.Batch)), byte(i), byte(deformed))
		if shader != nil {
			g.key = shader.appendUniforms(g.key, inputs)
		}
		each = g.specialGroup()
	}
	if each.round != g.round {
		each.round, each.batch, each.mesh, each.mirrored, each.shader, each.pixelsPerUnit = g.round, batch, shown, o.Mirrored, shader, 0
		each.rank, each.flatness = [2]int32{o.Batch, int32(i)}, flatness(batch.Mesh)
	}
	if own.streamed {
		each.pixelsPerUnit = max(each.pixelsPerUnit, 1/pixel)
	}
	return each
}

func (g *grouping) specialGroup() *group {
	each := g.special[string(g.key)]
	if each == nil {
		if g.special == nil {
			g.special = map[string]*group{}
		}
		if len(g.special) == len(g.spare) {
			g.spare = append(g.spare, new(group))
		}
		each = g.spare[len(g.special)]
		g.special[string(g.key)] = each
	}
	return each
}

func (g *grouping) add(to *group, instance *surfaceInstance, inputs *asset.Inputs, pose [][4]float32) {
	if len(to.instances) == 0 {
		g.opaque = append(g.opaque, to)
	}
	to.add(instance, inputs, pose)
}

func flatness(m *mesh.Mesh) float32 {
	size := m.Bounds.Size()
	return float32(size.Len() / (min(size[0], size[1], size[2]) + 1e-9))
}

// sort puts floors and walls after what stands before them, which spares a quarter of a room's pixels. As the order
// owes nothing to the camera, nor to what is culled, the same one of two surfaces in one plane always shows.
func (g *grouping) sort() {
	slices.SortStableFunc(g.opaque, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.flatness, b.flatness), slices.Compare(a.rank[:], b.rank[:]))
	})
}
