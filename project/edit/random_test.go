package edit

import (
	"errors"

	"pgregory.net/rapid"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// maxEntities stops copying. It is several runs of siblings.
const maxEntities = 900

var (
	tame        = rapid.SampledFrom([]float64{0, 1, -1, 0.5, 2, -3, 0.1, 7.25})
	wild        = rapid.SampledFrom([]float64{0, 1, -1, 1e15, -1e15, 1e9, 1e-9, 1e-300, 1e300})
	entityNames = rapid.SampledFrom([]string{"Wall", "Door", "a/b", "扉 \"1\"", "x"})
)

// player makes random edits.
type player struct {
	*rapid.T
	d      *Document
	number *rapid.Generator[float64]
}

// newPlayer begins with an empty scene, a few entities, or hundreds under one parent.
func newPlayer(t *rapid.T, number *rapid.Generator[float64]) player {
	var entities []*scene.Entity
	for i := range rapid.SampledFrom([]int{0, 6, 250, 520}).Draw(t, "entities") {
		e, err := NewEntity([]string{"cube", "empty", "plane", "pointlight", "path"}[i%5], "")
		check(t, err)
		e.Transform.Position = geom.Vec3{float64(i%9 - 4), float64(i/81 - 3), float64(i/9%9 - 4)}
		if i%7 == 3 {
			e.Parent = entities[i/2].ID
		}
		if i%11 < 3 { // equal keys, as after a merge
			e.Order = "a5"
		}
		entities = append(entities, e)
	}
	s, _ := scene.Load(nil, entities)
	return player{t, NewDocument("main", s, library(), quiet), number}
}

func (p player) upTo(n int) int { return rapid.IntRange(0, n).Draw(p.T, "choice") }
func (p player) flag() bool     { return rapid.Bool().Draw(p.T, "flag") }

func (p player) vector() (v geom.Vec3) {
	for i := range v {
		v[i] = p.number.Draw(p.T, "number")
	}
	return v
}

// slot returns an entity, or Root.
func (p player) slot() scene.Slot {
	all := p.d.Scene.Subtree([]scene.Slot{scene.Root}, scene.Root)
	return all[p.upTo(len(all)-1)]
}

// slots returns one entity, a few, or a large part of the scene.
func (p player) slots() (slots []scene.Slot) {
	all := p.d.Scene.Subtree(nil, scene.Root)
	stride := rapid.SampledFrom([]int{maxEntities * 9, 97, 3, 1}).Draw(p.T, "stride")
	for i := p.upTo(max(len(all)-1, 0)); i < len(all); i += stride {
		slots = append(slots, all[i])
	}
	return slots
}

func (p player) set(name string, x any) Op {
	path := field(p, name)
	return Set(path, path.Field.Of(x))
}

func (p player) motion() Op {
	m := Motion{
		Kind:   rapid.SampledFrom([]scene.Motions{scene.Move, scene.Rotate, scene.Scale}).Draw(p.T, "motion"),
		Offset: p.vector(), Turn: geom.Euler(p.vector().Mul(30)), Factor: p.vector(), SkipLocked: p.flag(),
	}
	if p.flag() {
		m.Pivot, m.Axes = new(p.d.MeanOrigin()), new(geom.Identity())
	}
	return m.Op()
}

// op returns any operation, which may well fail. It must be called outside a gesture.
func (p player) op() Op {
	d := p.d
	componentType := func() *schema.Type { return rapid.SampledFrom(schema.Types()).Draw(p.T, "component") }
	ops := []func() Op{
		p.motion, p.motion, Delete, Ungroup,
		func() Op {
			e, _ := NewEntity(rapid.SampledFrom(Kinds()).Draw(p.T, "kind").Name, "")
			return Add(e, p.vector())
		},
		func() Op {
			e, _ := NewModel(d.World.Assets, tower, "")
			return Add(e, p.vector())
		},
		func() Op { return Parent(p.slot()) },
		func() Op {
			after := p.slot()
			return Reorder(d.Scene.Parent(after), after)
		},
		func() Op { return Group(entityNames.Draw(p.T, "name")) },
		func() Op { return Rename(entityNames.Draw(p.T, "name")) },
		func() Op { return SetVisible(p.flag()) },
		func() Op { return SetLocked(p.slots(), p.flag()) },
		func() Op { return Attach(componentType()) },
		func() Op { return Detach(componentType()) },
		func() Op { return Reset(componentType().Path()) },
		func() Op { return p.set("Transform.scale", p.vector()) },
		func() Op { return p.set("Transform.rotation", p.vector()) },
		func() Op { return p.set("Path.points.1", p.vector()) },
		func() Op { return both(Attach(component.ModelType), p.set("Model.asset", tower)) },
		func() Op {
			return both(Attach(component.MaterialType), p.set("Material.color", geom.Color{9, 9, 9, uint8(p.upTo(2) * 127)}))
		},
		func() Op {
			id := d.Scene.At(p.slot()).ID
			return both(Attach(doorType), p.set("Door.others", []scene.ID{id}))
		},
		func() Op {
			text, _ := d.CopyComponent(componentType())
			return PasteComponent(text)
		},
		func() Op { return both(p.motion(), Op{Run: func(*Edit) error { return errors.New("too late") }}) },
	}
	if d.Scene.Len() < maxEntities {
		ops = append(ops, Duplicate, Duplicate,
			func() Op { return both(both(Attach(component.ModelType), p.set("Model.asset", tower)), Unpack()) },
			func() Op {
				text, _ := d.Copy()
				return Paste(text)
			})
	}
	// Rapid favours small numbers, so the choice is scattered.
	return ops[p.upTo(1<<20)*7919%len(ops)]()
}

func both(first, second Op) Op {
	return Op{second.Label, func(e *Edit) error {
		if err := first.Run(e); err != nil {
			return err
		}
		return second.Run(e)
	}}
}

// act does one thing that a designer could, and calls verify in the middle of a gesture.
func (p player) act(verify func()) {
	d := p.d
	switch p.upTo(1<<20) * 7 % 12 {
	case 0:
		_ = d.Undo()
	case 1:
		_ = d.Redo()
	case 2:
		d.World.Conceal(p.slots(), p.flag())
	case 3:
		if paths, err := d.Match("has:Path"); err == nil {
			d.Select(paths[p.upTo(len(paths)-1)])
		}
		_ = d.SelectHandles(component.PathType, 0, 1)
		_ = d.Do(p.motion())
	case 4:
		d.Select(p.slots()...)
		ops := []Op{p.op(), p.op(), p.motion()}
		g := d.Begin()
		for _, op := range ops[p.upTo(2):] {
			_ = g.Update(op)
			verify()
		}
		[]func(){g.End, g.Cancel, func() { _ = d.Undo() }}[p.upTo(2)]()
	case 5, 6:
		_ = d.Do(p.op())
	default:
		d.Select(p.slots()...)
		_ = d.Do(p.op())
	}
}
