package renderable

import (
	"sync"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/pose"
	"plinth/engine/scene"
)

// Placed is a mesh that never changes, in an entity's space. Any goroutine may use it.
type Placed struct {
	Mesh   *mesh.Mesh
	Matrix geom.Affine
	Tree   func() *mesh.Tree // of its faces; nil if it has too few
}

// AppendPlaced appends the meshes of a prototype. With a pose they are where that puts them, and those that it deforms are left out.
func (s *Set) AppendPlaced(to []Placed, l *Prototype, in *pose.Pose) []Placed {
	for i := range l.submeshes {
		p := Placed{Mesh: l.submeshes[i].Mesh, Matrix: l.submeshes[i].Matrix}
		if in != nil && in.Rig == l.rig {
			if len(in.Meshes[i].Data) > 0 {
				continue
			}
			p.Matrix = in.Meshes[i].Matrix
		}
		if p.Mesh.TriangleCount() > bruteForce {
			p.Tree = s.lazyTree(p.Mesh)
		}
		to = append(to, p)
	}
	return to
}

// lazyTree returns what builds a mesh's tree of faces when that is first needed.
func (s *Set) lazyTree(shape *mesh.Mesh) func() *mesh.Tree {
	tree, ok := s.faces.Load(shape)
	if !ok {
		tree, _ = s.faces.LoadOrStore(shape, sync.OnceValue(func() *mesh.Tree {
			if shape.Tree != nil {
				return shape.Tree
			}
			return mesh.NewTree(shape)
		}))
	}
	return tree.(func() *mesh.Tree)
}

// EachPose visits an entity's pose at times that are spread over its clip, if it has one. The pose is valid during the call.
func (p *Poses) EachPose(slot scene.Slot, times int, visit func(*pose.Pose)) {
	shown := p.Current(slot)
	if shown == nil || shown.Clip() < 0 {
		return
	}
	f, poser := pose.New(shown.Rig), poserOf(p.set.world.Scene.At(slot))
	poser.Pose(f)
	_, duration := f.Time()
	for i := range times {
		f.Seek(duration * float64(i) / float64(times-1))
		poser.Pose(f)
		f.Skin()
		visit(f)
	}
}
