package edit

import (
	"cmp"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/prefab"
)

// Prefab returns the name of the prefab that the document is, or "".
func (d *Document) Prefab() string { return content.PrefabName(d.Name) }

// Title returns the name of the scene or of the prefab.
func (d *Document) Title() string { return cmp.Or(d.Prefab(), d.Name) }

// Instances knows the prefab instances in the scene.
func (d *Document) Instances() *prefab.Instances { return d.instances }

// finishOp is the last part of every Op.
func (e *Edit) finishOp() error {
	if err := e.pinValues(); err != nil {
		return err
	}
	if e.doc.Running() {
		return e.doc.instances.ReconcileRunning(e.Tx)
	}
	pins := e.pins
	if len(e.named) > 0 && e.doc.instances.Any() {
		named := prefab.Pins{Slots: e.Selection.Slots}
		for _, p := range e.named {
			named.Fields = append(named.Fields, p.String())
		}
		pins = append(pins, named)
	}
	return e.doc.instances.Reconcile(e.Tx, pins...)
}

// become makes the scene equal to one that is in its stored form. It reads all of both.
func (e *Edit) become(stored *scene.Scene) error {
	resolved, err := e.doc.instances.Library.Resolve(stored, e.doc.Prefab())
	if err == nil {
		e.Become(resolved)
		e.finished = true
	}
	return err
}

// Become makes the scene equal to one that is in its stored form.
func Become(label string, s *scene.Scene) Op {
	return Op{label, func(e *Edit) error { return e.become(s) }}
}
