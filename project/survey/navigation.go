package survey

import (
	"cmp"
	"context"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/navigation"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Navigation is a world's navigation mesh.
type Navigation struct {
	world   *world.World
	index   collision.Index
	version int
	shapes  *collision.Snapshot
	meshes  map[navigation.Size]*navigation.Mesh

	built, next *building // or nil
}

// building is a mesh whose tiles are built in the order of their keys.
type building struct {
	*navigation.Mesh
	focus geom.Vec3
	job   *job.Job
	keys  []navigation.Key // which its job sets, before it reports any progress
}

// done returns the tiles that are built.
func (b *building) done() []navigation.Key {
	if b == nil {
		return nil
	}
	if n, _ := b.job.Progress(); n > 0 {
		return b.keys[:n]
	}
	return nil
}

// Mesh returns that of the world as it is now.
func (n *Navigation) Mesh(size navigation.Size) *navigation.Mesh {
	if n.shapes == nil || n.version != n.world.Version() {
		n.index.Name, n.version = "Navigation", n.world.Version()
		if shapes := n.index.Update(n.world, navigation.Walkers(n.world)); shapes != n.shapes {
			n.shapes, n.meshes = shapes, map[navigation.Size]*navigation.Mesh{}
		}
	}
	if n.meshes[size] == nil {
		n.meshes[size] = navigation.New(n.world, n.shapes, size)
	}
	return n.meshes[size]
}

// SizeFor returns that of an entity if it walks on the mesh, or else of the first in the world that does, or else the default.
func SizeFor(w *world.World, slot scene.Slot) (size navigation.Size, found bool) {
	for _, each := range append([]scene.Slot{slot}, navigation.Walkers(w)...) {
		if e := w.Scene.At(each); e != nil {
			if walks, t := scene.Find[navigation.Navigator](e); t != nil {
				return walks.NavigationSize(), true
			}
		}
	}
	return navigation.DefaultSize, false
}

// Follow builds, from a point outward, the tiles that are out of date. Wake is called on another goroutine when there are more to show.
// It reports whether the mesh has become whole since the last call.
func (n *Navigation) Follow(size navigation.Size, focus geom.Vec3, wake func()) (news bool) {
	if n.next != nil && n.next.job.Ended() {
		n.built, n.next, news = n.next, nil, true
	}
	mesh, latest := n.Mesh(size), cmp.Or(n.next, n.built)
	if latest != nil && latest.Mesh == mesh && latest.focus.Sub(focus).Len() < 10*mesh.TileSize() {
		return news
	}
	if len(n.next.done()) > len(n.built.done()) {
		n.built = n.next
	}
	n.Stop()
	b, first := &building{Mesh: mesh, focus: focus}, n.built == nil
	b.job = job.Start(func(ctx context.Context, progress func(done, total int)) error {
		const tilesInFrame = 48
		b.keys, _ = mesh.Around(focus)
		for i := 0; i < len(b.keys) && mesh.Build(ctx, b.keys[i:i+1]) == nil; i++ {
			progress(i+1, len(b.keys))
			if i%tilesInFrame == 8 && first {
				wake()
			}
		}
		return ctx.Err()
	}, wake)
	n.next = b
	return news
}

// Stop cancels what is being built.
func (n *Navigation) Stop() {
	if n.next != nil {
		n.next.job.Cancel()
		n.next = nil
	}
}

// Tiles visits those that are built, each of the latest mesh that has it.
func (n *Navigation) Tiles(visit func(*navigation.Mesh, navigation.Key)) {
	seen := map[navigation.Key]bool{}
	for _, b := range [2]*building{n.next, n.built} {
		for _, key := range b.done() {
			if !seen[key] {
				seen[key] = true
				visit(b.Mesh, key)
			}
		}
	}
}
