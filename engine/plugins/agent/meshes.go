package agent

import (
	"context"

	"plinth/engine/collision"
	"plinth/engine/job"
	"plinth/engine/navigation"
	"plinth/engine/world"
)

// refreshSteps is the time from one look at the level to the next. What a look finds comes into use at the next, however
// long its tiles take to build meanwhile, so that play is the same on any machine.
const refreshSteps = 10

// meshes follows a running level, with a navigation mesh for each size of Agent.
type meshes struct {
	index     collision.Index
	now, next *collision.Snapshot
	bySize    map[navigation.Size]*navigation.Mesh // of now
	coming    map[navigation.Size]*navigation.Mesh // of next
	building  *job.Job                             // or nil
}

func (m *meshes) follow(w *world.World, step int) {
	const patience = 12 // looks, which a door that moves keeps its place for
	if m.now != nil && step%refreshSteps != 0 {
		return
	}
	m.index.Name, m.index.Patience = Type.Name, patience
	latest := m.index.Update(w, navigation.Walkers(w))
	if m.now == nil {
		m.now, m.next, m.bySize = latest, latest, map[navigation.Size]*navigation.Mesh{}
	} else if m.now != m.next {
		m.now, m.bySize = m.next, m.coming
	}
	if latest == m.next {
		return
	}
	m.next, m.coming = latest, map[navigation.Size]*navigation.Mesh{}
	used := map[*navigation.Mesh][]navigation.Key{}
	for size, old := range m.bySize {
		m.coming[size] = navigation.New(w, latest, size)
		used[m.coming[size]] = old.Used()
	}
	m.close()
	m.building = job.Start(func(ctx context.Context, _ func(int, int)) error {
		for mesh, keys := range used {
			_ = mesh.Build(ctx, keys) // what is left is built when it is needed
		}
		return nil
	}, nil)
}

func (m *meshes) of(w *world.World, size navigation.Size) *navigation.Mesh {
	const maxSizes = 16 // or a size that is being dragged would leave one behind in each step
	if m.bySize[size] == nil {
		if len(m.bySize) == maxSizes {
			clear(m.bySize)
		}
		m.bySize[size] = navigation.New(w, m.now, size)
	}
	return m.bySize[size]
}

func (m *meshes) close() {
	if m.building != nil {
		m.building.Cancel()
	}
}
