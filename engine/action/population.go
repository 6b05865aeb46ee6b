package action

import (
	"errors"
	"fmt"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/internal/prefab"
)

// Limits on spawning, past which it has run away.
const (
	maxSpawnsInStep   = 2000
	maxEntitiesInStep = 20_000
	maxSpawned        = 100_000 // entities, beyond those that the level began with
)

// Population spawns and destroys a level's entities.
type Population struct {
	runner           *Runner
	prefabs          map[string][]*scene.Entity
	first            int
	spawns, entities int // in this step
	doomed           scene.Set
	tops             []scene.Slot
}

func (p *Population) begin() { p.spawns, p.entities = 0, 0 }

// Slot returns that of an entity, unless it has been destroyed.
func (p *Population) Slot(id scene.ID) (scene.Slot, bool) {
	s := p.runner.World.Scene
	slot := s.Slot(id)
	return slot, slot != scene.Root && s.At(slot) != nil && !p.doomed.Has(slot)
}

// Destroy deletes an entity with its descendants. They get no more events, and the actions that are under way can still read them.
func (p *Population) Destroy(top scene.Slot) {
	if p.doomed.Has(top) {
		return
	}
	for _, slot := range p.runner.World.Scene.Subtree(nil, top) {
		p.doomed.Put(slot, true)
	}
	p.tops = append(p.tops, top)
}

func (p *Population) bury() {
	if p.tops == nil {
		return
	}
	for _, top := range p.tops {
		p.runner.Step.Destroy(top)
	}
	p.tops, p.doomed = nil, scene.Set{}
}

// Spawn adds a prefab at the top level, moved and turned by a pose in the world, and returns its root.
func (p *Population) Spawn(name string, pose *geom.Affine) (scene.Slot, error) {
	r := p.runner
	entities, err := p.prefab(name)
	if err != nil {
		return scene.Root, err
	}
	if err := p.admit(name, len(entities)); err != nil {
		r.runaway = true
		return scene.Root, err
	}
	slots, ids := map[scene.ID]scene.Slot{}, map[scene.ID]scene.ID{}
	for i, original := range entities {
		e := original.Copy()
		e.Prefab = nil
		if i == 0 {
			turn, own := pose.Orthonormal(), geom.Euler(e.Transform.Rotation)
			turn = turn.Mul(&own)
			e.Transform.Position, e.Transform.Rotation = pose.Origin, geom.RoundVec(turn.Angles(e.Transform.Rotation))
		}
		r.Step.Spawn(e, slots[e.Parent], func(slot scene.Slot) { slots[original.ID], ids[original.ID] = slot, r.World.Scene.At(slot).ID })
		if ids[original.ID] == 0 { // which has been told
			r.Step.Destroy(slots[entities[0].ID])
			return scene.Root, fmt.Errorf("%s cannot be spawned there", name)
		}
	}
	for _, original := range entities {
		e := r.World.Scene.At(slots[original.ID])
		if relinked := prefab.Relinked(e, ids); relinked != e {
			r.World.Scene.Amend(slots[original.ID], relinked)
		}
	}
	r.Level.CatchUp()
	return slots[entities[0].ID], nil
}

func (p *Population) admit(name string, entities int) error {
	p.spawns++
	p.entities += entities
	if p.spawns > maxSpawnsInStep || p.spawns > 1 && p.entities > maxEntitiesInStep {
		return fmt.Errorf("spawning %s has run away: the limit is %d times, or %d entities, in one step", name, maxSpawnsInStep, maxEntitiesInStep)
	}
	if p.runner.World.Scene.Len()+entities > p.first+maxSpawned {
		return fmt.Errorf("spawning %s has run away: the limit is %d spawned entities; destroy those that are done", name, maxSpawned)
	}
	return nil
}

func (p *Population) prefab(name string) ([]*scene.Entity, error) {
	find := p.runner.Level.Game.Prefab
	if entities := p.prefabs[name]; entities != nil {
		return entities, nil
	}
	if find == nil {
		return nil, errors.New("this level has no prefabs to spawn")
	}
	entities, err := find(name)
	if err != nil {
		return nil, err
	}
	if p.prefabs == nil {
		p.prefabs = map[string][]*scene.Entity{}
	}
	p.prefabs[name] = entities
	return entities, nil
}
