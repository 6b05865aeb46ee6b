package render

import (
	"cmp"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/world"
)

// maxSorted is the most blended particles of one kind that are drawn from back to front.
const maxSorted = 50_000

// particleKind is what the particles of one draw call share.
type particleKind struct {
	batch    renderable.Batch
	additive bool
}

type particleGroup struct {
	group
	kind   particleKind
	bounds geom.Box
	depth  float64 // the sum of its instances'
}

// particlePass has a group for each kind in view.
type particlePass struct {
	groups []particleGroup // those past its length keep their memory
	order  []sortedParticle
}

type sortedParticle struct {
	depth float32
	surfaceInstance
}

// tumble is the axis that meshes spin about.
var tumble = geom.Unit(geom.Vec3{1, 1, 0.5})

func (r *Renderer) gatherParticles(p *Picture, f *geom.Frustum, shaded bool) {
	pass := &r.particles
	pass.groups = pass.groups[:0]
	for s := range renderable.ParticlesOf(p.World).All() {
		if !p.Game && p.World.Flags(s.Slot)&world.Concealed != 0 {
			continue
		}
		for i := range s.Meshes {
			g := pass.groupOf(particleKind{s.Meshes[i].Batch, s.Style.Additive})
			if u := r.userShader(p.World.Assets, g.kind.batch.Shader); shaded && u != nil && !u.light {
				g.shader = u
			}
			g.add(s, &s.Meshes[i], p, f)
		}
	}
	slices.SortStableFunc(pass.groups, func(a, b particleGroup) int {
		return cmp.Compare(b.depth/float64(len(b.instances)), a.depth/float64(len(a.instances)))
	})
	for i := range pass.groups {
		g := &pass.groups[i]
		g.batch, g.mesh = &g.kind.batch, g.kind.batch.Mesh
		if len(g.instances) > 0 {
			r.receivers.add(&g.bounds, g.shader)
		}
		for g.shader != nil && len(g.inputs) < len(g.instances) {
			g.inputs = append(g.inputs, g.batch.Inputs)
		}
		if g.batch.Material.Alpha == asset.Blend && !g.additive && len(g.instances) <= maxSorted {
			pass.sort(g.instances, &p.View)
		}
	}
}

func (pass *particlePass) groupOf(kind particleKind) *particleGroup {
	for i := range pass.groups {
		if pass.groups[i].kind == kind {
			return &pass.groups[i]
		}
	}
	pass.groups = slices.Grow(pass.groups, 1)[:len(pass.groups)+1]
	g := &pass.groups[len(pass.groups)-1]
	*g = particleGroup{group: group{instances: g.instances[:0], inputs: g.inputs[:0], additive: kind.additive}, kind: kind, bounds: geom.EmptyBox()}
	return g
}

// add appends one submesh of each of a buffer's particles that is in view.
func (g *particleGroup) add(s *renderable.ParticleBuffer, submesh *renderable.ParticleMesh, p *Picture, f *geom.Frustum) {
	space, frame, axis := geom.Identity(), geom.Identity(), tumble
	if s.Style.Local {
		space = *p.World.Matrix(s.Slot)
	}
	if s.Style.Model == "" {
		frame.Axes, axis = p.View.Pose.Axes, p.View.Pose.Axes[2]
	}
	upright := frame.Mul(&submesh.Matrix)
	for i := range s.Particles {
		each := &s.Particles[i]
		life := min(max(int((renderable.LifeSteps-1)*each.Age/each.Lifetime+0.5), 0), renderable.LifeSteps-1)
		at, size := space.Point(geom.Wide(each.Position)), float64(each.Size*s.Sizes[life])
		if !(size > 0) || !holds(f, at, size*s.Radius) {
			continue
		}
		reach := geom.Vec3{1, 1, 1}.Mul(size * s.Radius)
		g.bounds.Join(geom.Box{Min: at.Sub(reach), Max: at.Add(reach)})
		m := upright
		if angle := float64(each.Turn) + s.Style.Spin*float64(each.Age); angle != 0 {
			turn := geom.Turn(axis, angle)
			m = turn.Mul(&upright)
		}
		var instance surfaceInstance
		for j, row := range [3]*[4]float32{&instance.Row0, &instance.Row1, &instance.Row2} {
			*row = [4]float32{float32(size * m.Axes[0][j]), float32(size * m.Axes[1][j]), float32(size * m.Axes[2][j]), float32(at[j] + size*m.Origin[j])}
		}
		for j, own := range each.Color {
			instance.Tint[j] = uint8(uint32(own) * uint32(s.Colors[life][j]) * uint32(submesh.Color[j]) / (255 * 255))
		}
		g.instances, g.depth = append(g.instances, instance), g.depth+p.View.Depth(at)
	}
	g.mirrored = submesh.Matrix.Det() < 0
}

// holds reports whether a ball may show in a frustum. One that is nowhere does not.
func holds(f *geom.Frustum, at geom.Vec3, radius float64) bool {
	for i := range f {
		if side := f[i].Side(at); !(side >= 0 || side*side <= radius*radius*f[i].Normal.LenSqr()) {
			return false
		}
	}
	return true
}

func (pass *particlePass) sort(instances []surfaceInstance, view *geom.View) {
	pass.order = pass.order[:0]
	for _, each := range instances {
		pass.order = append(pass.order, sortedParticle{float32(view.Depth(geom.Wide([3]float32{each.Row0[3], each.Row1[3], each.Row2[3]}))), each})
	}
	slices.SortFunc(pass.order, func(a, b sortedParticle) int { return cmp.Compare(b.depth, a.depth) })
	for i := range instances {
		instances[i] = pass.order[i].surfaceInstance
	}
}

// each draws the kinds that are blended, or the others.
func (pass *particlePass) each(blended bool, draw func(*group)) {
	for i := range pass.groups {
		if g := &pass.groups[i]; len(g.instances) > 0 && (g.batch.Material.Alpha == asset.Blend) == blended {
			draw(&g.group)
		}
	}
}
