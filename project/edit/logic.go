package edit

import (
	"errors"
	"fmt"
	"slices"

	"plinth/engine/component"
	"plinth/engine/rules"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/timeline"
)

// AddRule gives each selected entity one more, after those that it has.
func AddRule(rule rules.Rule) Op {
	return OnSelection("Add a rule", func(e *Edit) error {
		var all []*rules.Rules
		for _, slot := range e.Selection.Slots {
			if r := scene.Get[rules.Rules](e.Scene.At(slot)); r != nil {
				all = append(all, r)
			}
		}
		p := rules.Path.Entry(rules.NewKey(all...))
		if err := Attach(rules.Type).Run(e); err != nil {
			return err
		}
		return Set(p, p.Field.Of(rule)).Run(e)
	})
}

// ChangeTimeline hands change a copy of an entity's Timeline, which is attached if it has none. The selection stays.
func ChangeTimeline(label string, owner scene.ID, change func(*timeline.Timeline)) Op {
	return Op{label, func(e *Edit) error {
		if e.Scene.Get(owner) == nil {
			return errors.New("the timeline's entity has been deleted")
		}
		e.NameSubject(e.Scene.Get(owner).Name)
		return e.Change([]scene.Slot{e.Scene.Slot(owner)}, func(entity *scene.Entity) error {
			data := timeline.Type.New()
			if old := entity.Component(timeline.Type); old != nil {
				data = timeline.Type.Clone(old)
			}
			change(data.(*timeline.Timeline))
			entity.Set(timeline.Type, data)
			return timeline.Type.Check(data)
		})
	}}
}

// Key returns the edit that keys a field of the selection, as it shows now, in an entity's Timeline.
func (d *Document) Key(owner scene.ID, p schema.Path, seconds float64) (Op, error) {
	if p.Type == timeline.Type && p.Field.Kind != schema.Bool {
		return Op{}, errors.New("a timeline cannot key its own keys")
	}
	var ids []scene.ID
	var values []schema.Value
	for _, slot := range d.Selection().Slots {
		e := d.World.Entity(slot)
		data := e.Component(p.Type)
		if data == nil {
			return Op{}, lacks(e, p.Type)
		}
		v, err := p.Get(component.WithDefaults(data, d.World.Assets))
		if err != nil {
			return Op{}, err
		}
		ids, values = append(ids, e.ID), append(values, v)
	}
	return ChangeTimeline("Key "+p.Label(), owner, func(t *timeline.Timeline) {
		for i, id := range ids {
			t.Put(owner, id, p, values[i], seconds)
		}
	}), nil
}

// Playhead is the [Overlay] of a timeline at some time. Its cues do not run.
type Playhead struct {
	Document *Document
	Owner    scene.ID
	Seconds  float64
}

func (p Playhead) String() string { return fmt.Sprintf("Timeline preview at %.2f s", p.Seconds) }

// Apply implements [Overlay].
func (p Playhead) Apply(tx *scene.Tx) {
	owner := tx.Scene.Get(p.Owner)
	if owner == nil || owner.Component(timeline.Type) == nil {
		return
	}
	tracks := scene.Get[timeline.Timeline](owner).Tracks(p.Document.World.Context(tx.Scene.Slot(p.Owner)))
	for i, t := range tracks {
		if t.Err != nil {
			continue
		}
		if e := tx.Scene.Get(t.Target).Copy(); timeline.Pose(e, tracks[i:i+1], p.Seconds) {
			_ = tx.Put(tx.Scene.Slot(t.Target), e) // what the scene refuses is not shown
		}
	}
}

// Recording is a Playhead at which each change of a field becomes a key, and leaves the entity as it is.
type Recording struct{ Playhead }

func (r Recording) String() string { return fmt.Sprintf("Recording keys at %.2f s", r.Seconds) }

// Record implements [Recorder]. A field that had no keys also gets one at 0, of what it was.
func (r Recording) Record(changes scene.Patch) (Op, bool) {
	type change struct {
		entity        scene.ID
		path          schema.Path
		before, after schema.Value
	}
	var all []change
	for _, c := range changes {
		if c.Slot == scene.Root || c.Before == nil || c.After == nil || c.Before.Parent != c.After.Parent || !slices.Equal(c.Before.Types(), c.After.Types()) {
			return Op{}, false
		}
		for _, t := range c.After.Types() {
			before, after := t.Value(c.Before.Component(t)), t.Value(c.After.Component(t))
			for _, f := range t.Fields() {
				switch {
				case before.Member(f).Equal(after.Member(f)):
				case t == timeline.Type || f.Element != nil:
					return Op{}, false
				default:
					all = append(all, change{c.After.ID, t.Path().Member(f), before.Member(f), after.Member(f)})
				}
			}
		}
	}
	return ChangeTimeline("Record keys", r.Owner, func(t *timeline.Timeline) {
		for _, c := range all {
			if !t.Has(r.Owner, c.entity, c.path) {
				t.Put(r.Owner, c.entity, c.path, c.before, 0)
			}
			t.Put(r.Owner, c.entity, c.path, c.after, r.Seconds)
		}
	}), all != nil
}
