package workspace

import (
	"errors"
	"fmt"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/internal/merge"
	"plinth/project/internal/store"
)

// Tweak is one thing that the designer did during play, which is kept or dropped as a whole.
type Tweak struct {
	Scene  string
	Entity string // its path
	Text   string
	Keep   bool

	source  *edit.Document
	id      scene.ID
	added   []*scene.Entity // with those below it
	deleted bool
	edit    *merge.Edit

	file   *store.Document // that it is in, if that has no entities
	member *scene.Entity   // of that file
}

// Review is the tweaks of a play that has stopped. They stay in the journal until it is applied or dropped.
type Review struct {
	workspace *Workspace
	store     *store.Store
	scenes    []*tweaks
	copies    []*runningCopy
}

// Tweaks lists the tweaks of a running level as they are now.
func (p *Play) Tweaks() []Tweak { return p.review().Tweaks() }

func (p *Play) review() *Review { return &Review{p.workspace, p.store, p.visited, p.copies} }

// Tweaks lists them as they last were, all to be kept.
func (r *Review) Tweaks() (all []Tweak) {
	for _, t := range r.scenes {
		all = append(all, t.list(latest)...)
	}
	for _, s := range r.copies {
		all = append(all, s.list(s.running.Records.Snapshot(), r.scenes[0].source)...)
	}
	return all
}

// Kept lists those that were marked during play, as they were then.
func (r *Review) Kept() (all []Tweak) {
	for _, t := range r.scenes {
		all = append(all, t.list(func(own *tweak) *scene.Entity { return own.kept })...)
	}
	for _, s := range r.copies {
		all = append(all, s.list(s.kept, r.scenes[0].source)...)
	}
	return all
}

// Apply carries out those that are to be kept, as one undo step in each scene, and drops the rest.
func (r *Review) Apply(all []Tweak) error {
	var failures []error
	for _, t := range r.scenes {
		op := applyTweaks(slices.DeleteFunc(slices.Clone(all), func(each Tweak) bool { return each.source != t.source || !each.Keep }))
		if op.Run == nil {
			continue
		}
		if !slices.Contains(r.workspace.open, t.source) {
			failures = append(failures, fmt.Errorf("%s has been deleted or closed since play stopped, so its tweaks are not kept", t.source.Name))
			continue
		}
		failures = append(failures, t.source.Do(edit.Op{Label: op.Label, Run: func(e *edit.Edit) error {
			err := op.Run(e)
			e.Select(t.selectedIn(e.Scene)...)
			return err
		}}))
	}
	if r.scenes != nil && r.store.Log().Begun() { // which is about to go
		_ = r.workspace.store.Sync() // it has warned
	}
	r.Drop()
	return errors.Join(failures...)
}

// Drop gives the tweaks up. A nil Review is ignored.
func (r *Review) Drop() {
	if r != nil {
		r.store.Discard()
		r.scenes, r.copies, r.workspace.review = nil, nil, nil
	}
}

// dropTweaks gives up those of a play that is running or being reviewed.
func (w *Workspace) dropTweaks() {
	w.review.Drop()
	if w.play != nil {
		w.play.review().Drop()
	}
}

// list compares one record of each tweak with its base.
func (t *tweaks) list(record func(*tweak) *scene.Entity) (list []Tweak) {
	s, names, places := t.source.Scene, edit.Managed{Document: t.source}.LinkNames(), map[scene.ID]int{}
	isAdded := func(id scene.ID) bool {
		return t.byID[id] != nil && t.byID[id].base == nil && record(t.byID[id]) != nil
	}
	add := func(id scene.ID, title, text string) *Tweak {
		list = append(list, Tweak{Scene: t.source.Name, Entity: title, Text: text, Keep: true, source: t.source, id: id})
		return &list[len(list)-1]
	}
	title := func(e *scene.Entity) string {
		if s.Get(e.ID) != nil {
			return merge.Title(s, s.Slot(e.ID))
		}
		return e.Name
	}
	linkNames := func(id string) string {
		if entity, _ := schema.ParseEntityID(id); isAdded(entity) { // no entity has the zero ID
			return record(t.byID[entity]).Name
		}
		return names(id)
	}
	for _, own := range t.order {
		switch e := record(own); {
		case e.Equal(own.base):
		case own.base == nil:
			top := e
			for isAdded(top.Parent) {
				top = record(t.byID[top.Parent])
			}
			if _, listed := places[top.ID]; !listed {
				places[top.ID] = len(list)
				add(top.ID, title(top), "added")
			}
			list[places[top.ID]].added = append(list[places[top.ID]].added, e)
		case e == nil:
			if parent := t.byID[own.base.Parent]; parent == nil || record(parent) != nil {
				add(own.id, title(own.base), "deleted").deleted = true
			}
		default:
			for _, edit := range merge.Edits(own.base, e) {
				add(own.id, title(e), edit.Text(linkNames)).edit = &edit
			}
		}
	}
	return list
}

// applyTweaks leaves out, with a warning, what no longer fits the scene. For no tweaks it has no Run.
func applyTweaks(list []Tweak) edit.Op {
	if len(list) == 0 {
		return edit.Op{}
	}
	return edit.Op{Label: "Keep " + store.Counted(len(list), "tweak") + " from play", Run: func(e *edit.Edit) error {
		e.NameNoSubject()
		var again []Tweak // a new parent may have to wait for another
		for _, t := range list {
			if err := addTweaked(e, t.added); err != nil {
				return err
			}
		}
		for _, t := range list {
			if changeTweaked(e, t) != nil {
				again = append(again, t)
			}
		}
		for _, t := range slices.Backward(again) {
			if err := changeTweaked(e, t); err != nil {
				e.Warn("a tweak of %s is not kept: %v", t.Entity, err)
			}
		}
		for _, t := range list {
			if t.deleted && e.Scene.Get(t.id) != nil {
				e.Delete(e.Scene.Slot(t.id))
			}
		}
		return nil
	}}
}

func addTweaked(e *edit.Edit, records []*scene.Entity) error {
	waiting := map[scene.ID]*scene.Entity{}
	for _, record := range records {
		waiting[record.ID] = record
	}
	var add func(id scene.ID) error
	add = func(id scene.ID) error {
		record := waiting[id]
		delete(waiting, id)
		if record == nil {
			return nil
		} else if err := add(record.Parent); err != nil {
			return err
		}
		if record.Parent != 0 && e.Scene.Get(record.Parent) == nil {
			record = record.Copy()
			record.Parent = 0
		}
		_, err := e.Add(record)
		return err
	}
	for _, record := range records {
		if err := add(record.ID); err != nil {
			return err
		}
	}
	return nil
}

func changeTweaked(e *edit.Edit, t Tweak) error {
	if t.file != nil {
		return keepMember(e, t.file, t.member)
	}
	if t.edit == nil {
		return nil
	}
	if e.Scene.Get(t.id) == nil {
		return fmt.Errorf("it is no longer in scene %s", t.Scene)
	}
	changed, err := t.edit.Apply(e.Scene.Get(t.id))
	if err != nil {
		return err
	}
	return e.Put(e.Scene.Slot(t.id), changed)
}
