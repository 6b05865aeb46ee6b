package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/store"
)

// runningCopy is a running level's copy of a document that has no entities, such as a shared material. Its edits are tweaks.
type runningCopy struct {
	source, running *store.Document
	kept            scene.Snapshot // as it was when it was last kept
}

// copyOf returns what to edit in place of a document.
func (p *Play) copyOf(source *store.Document) *store.Document {
	if i := slices.IndexFunc(p.copies, func(s *runningCopy) bool { return s.source == source }); i >= 0 {
		return p.copies[i].running
	}
	running := p.store.Shadow(source)
	p.copies = append(p.copies, &runningCopy{source, running, running.Saved()})
	return running
}

func (s *runningCopy) keep() { s.kept = s.running.Records.Snapshot() }

// KeepAsset marks the tweaks of a shared material, as they are now, to be applied when the level stops.
func (p *Play) KeepAsset(id asset.ID) {
	for _, s := range p.copies {
		if s.source.Path() == p.workspace.Project.Assets.Path(id) {
			s.keep()
		}
	}
}

// list has a tweak for each member that differs from when play began. They are kept in a step of home.
func (s *runningCopy) list(records scene.Snapshot, home *edit.Document) (list []Tweak) {
	for slot, e := range records.All() {
		base := s.running.Saved().At(slot)
		if base == nil || e.Equal(base) {
			continue
		}
		text := e.Name + strings.Join(document.DescribeMember(base, e, edit.Managed{Document: home}.LinkNames()), ", "+e.Name)
		list = append(list, Tweak{Scene: home.Name, Entity: s.source.Path(), Text: text, Keep: true, source: home, file: s.source, member: e})
	}
	return list
}

func keepMember(e *edit.Edit, file *store.Document, member *scene.Entity) error {
	if file.Deleted() {
		return errors.New("the file has been deleted")
	}
	if file.Records.Get(member.ID) == nil {
		return fmt.Errorf("%s is no longer there", member.Name)
	}
	return e.Batch().Edit(file, func(tx *scene.Tx) error { return tx.Put(tx.Scene.Slot(member.ID), member) })
}
