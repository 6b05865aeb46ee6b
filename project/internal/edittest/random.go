package edittest

import (
	"errors"

	"pgregory.net/rapid"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// maxEntities stops copying. It is several runs of siblings.
const maxEntities = 900

var (
	Tame        = rapid.SampledFrom([]float64{0, 1, -1, 0.5, 2, -3, 0.1, 7.25})
	Wild        = rapid.SampledFrom([]float64{0, 1, -1, 1e15, -1e15, 1e9, 1e-9, 1e-300, 1e300})
	entityNames = rapid.SampledFrom([]string{"Wall", "Door", "a/b", "扉 \"1\"", "x"})
)

// Player makes random edits.
type Player struct {
	*rapid.T
	Doc    *edit.Document
	Number *rapid.Generator[float64]
}

// NewPlayer begins with an empty scene, a few entities, or hundreds under one parent.
func NewPlayer(t *rapid.T, number *rapid.Generator[float64]) Player {
	var entities []*scene.Entity
	for i := range rapid.SampledFrom([]int{0, 6, 250, 520}).Draw(t, "entities") {
		e, err := edit.NewEntity([]string{"cube", "empty", "plane", "pointlight", "path"}[i%5], "")
		Check(t, err)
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
	return Player{t, edit.NewDocument("main", s, Library(), Quiet), number}
}

func (p Player) UpTo(n int) int { return rapid.IntRange(0, n).Draw(p.T, "choice") }
func (p Player) Flag() bool     { return rapid.Bool().Draw(p.T, "flag") }

func (p Player) Vector() (v geom.Vec3) {
	for i := range v {
		v[i] = p.Number.Draw(p.T, "number")
	}
	return v
}

// Slot returns an entity, or Root.
func (p Player) Slot() scene.Slot {
	all := p.Doc.Scene.Subtree([]scene.Slot{scene.Root}, scene.Root)
	return all[p.UpTo(len(all)-1)]
}

// Slots returns one entity, a few, or a large part of the scene.
func (p Player) Slots() (slots []scene.Slot) {
	all := p.Doc.Scene.Subtree(nil, scene.Root)
	stride := rapid.SampledFrom([]int{maxEntities * 9, 97, 3, 1}).Draw(p.T, "stride")
	for i := p.UpTo(max(len(all)-1, 0)); i < len(all); i += stride {
		slots = append(slots, all[i])
	}
	return slots
}

func (p Player) Set(name string, x any) edit.Op {
	path := Field(p, name)
	return edit.Set(path, path.Field.Of(x))
}

func (p Player) motion() edit.Op {
	m := edit.Motion{
		Kind:   rapid.SampledFrom([]scene.Motions{scene.Move, scene.Rotate, scene.Scale}).Draw(p.T, "motion"),
		Offset: p.Vector(), Turn: geom.Euler(p.Vector().Mul(30)), Factor: p.Vector(), SkipLocked: p.Flag(),
	}
	if p.Flag() {
		m.Pivot, m.Axes = new(p.Doc.MeanOrigin()), new(geom.Identity())
	}
	return m.Op()
}

// Op returns any operation, which may well fail. It must be called outside a gesture.
func (p Player) Op() edit.Op {
	d := p.Doc
	componentType := func() *schema.Type { return rapid.SampledFrom(schema.Types()).Draw(p.T, "component") }
	ops := []func() edit.Op{
		p.motion, p.motion, edit.Delete, edit.Ungroup,
		func() edit.Op {
			e, _ := edit.NewEntity(rapid.SampledFrom(edit.Kinds()).Draw(p.T, "kind").Name, "")
			return edit.Add(e, p.Vector())
		},
		func() edit.Op {
			e, _ := edit.NewModel(d.World.Assets, tower, "")
			return edit.Add(e, p.Vector())
		},
		func() edit.Op { return edit.Parent(p.Slot()) },
		func() edit.Op {
			after := p.Slot()
			return edit.Reorder(d.Scene.Parent(after), after)
		},
		func() edit.Op { return edit.Group(entityNames.Draw(p.T, "name")) },
		func() edit.Op { return edit.Rename(entityNames.Draw(p.T, "name")) },
		func() edit.Op { return edit.SetVisible(p.Flag()) },
		func() edit.Op { return edit.SetLocked(p.Slots(), p.Flag()) },
		func() edit.Op { return edit.Attach(componentType()) },
		func() edit.Op { return edit.Detach(componentType()) },
		func() edit.Op { return edit.Reset(componentType().Path()) },
		func() edit.Op { return p.Set("Transform.scale", p.Vector()) },
		func() edit.Op { return p.Set("Transform.rotation", p.Vector()) },
		func() edit.Op { return p.Set("Path.points.1", p.Vector()) },
		func() edit.Op { return Both(edit.Attach(component.ModelType), p.Set("Model.asset", tower)) },
		func() edit.Op {
			return Both(edit.Attach(component.MaterialType), p.Set("Material.color", geom.Color{9, 9, 9, uint8(p.UpTo(2) * 127)}))
		},
		func() edit.Op {
			id := d.Scene.At(p.Slot()).ID
			return Both(edit.Attach(doorType), p.Set("Door.others", []scene.ID{id}))
		},
		func() edit.Op {
			text, _ := d.CopyComponent(componentType())
			return edit.PasteComponent(text)
		},
		func() edit.Op {
			return Both(p.motion(), edit.Op{Run: func(*edit.Edit) error { return errors.New("too late") }})
		},
	}
	if d.Scene.Len() < maxEntities {
		ops = append(ops, edit.Duplicate, edit.Duplicate,
			func() edit.Op {
				return Both(Both(edit.Attach(component.ModelType), p.Set("Model.asset", tower)), edit.Unpack())
			},
			func() edit.Op {
				text, _ := d.Copy()
				return edit.Paste(text)
			})
	}
	// Rapid favours small numbers, so the choice is scattered.
	return ops[p.UpTo(1<<20)*7919%len(ops)]()
}

func Both(first, second edit.Op) edit.Op {
	return edit.Op{Label: second.Label, Run: func(e *edit.Edit) error {
		if err := first.Run(e); err != nil {
			return err
		}
		return second.Run(e)
	}}
}

// Act does one thing that a designer could, and calls verify in the middle of a gesture.
func (p Player) Act(verify func()) {
	d := p.Doc
	switch p.UpTo(1<<20) * 7 % 12 {
	case 0:
		_ = d.Undo()
	case 1:
		_ = d.Redo()
	case 2:
		d.World.Conceal(p.Slots(), p.Flag())
	case 3:
		if paths, err := d.Match("has:Path"); err == nil {
			d.Select(paths[p.UpTo(len(paths)-1)])
		}
		_ = d.SelectHandles(component.PathType, 0, 1)
		_ = d.Do(p.motion())
	case 4:
		d.Select(p.Slots()...)
		ops := []edit.Op{p.Op(), p.Op(), p.motion()}
		g := d.Begin()
		for _, op := range ops[p.UpTo(2):] {
			_ = g.Update(op)
			verify()
		}
		[]func(){g.End, g.Cancel, func() { _ = d.Undo() }}[p.UpTo(2)]()
	case 5, 6:
		_ = d.Do(p.Op())
	default:
		d.Select(p.Slots()...)
		_ = d.Do(p.Op())
	}
}

// Reshape moves, deletes or adds one entity.
func (p Player) Reshape() {
	target := p.Slot()
	if slot := p.Slot(); slot != scene.Root {
		p.Doc.Select(slot)
	}
	e, err := edit.NewEntity("cube", "")
	Check(p, err)
	switch op := p.UpTo(1<<20) * 7 % 8; op {
	case 0:
		Check(p, p.Doc.Do(edit.Add(e, geom.Vec3{})))
		Check(p, p.Doc.Do(edit.Parent(target)))
	case 1, 2, 3:
		_ = p.Doc.Do([]edit.Op{edit.Delete(), edit.Ungroup(), Move(1, 0, 0)}[op-1])
	default:
		_ = p.Doc.Do(edit.Parent(target))
	}
}

// Actions is how many random edits a property test makes in one run.
const Actions = 16
