package edit

import (
	"errors"
	"fmt"
	"strings"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// change makes an operation that hands a copy of each selected record to edit.
func change(label string, edit func(*scene.Entity) error) Op {
	return Op{label, func(e *Edit) error { return e.Change(e.Selection.Slots, edit) }}
}

// Change hands edit a copy of the record in each slot, and puts that in its place. With no slots it fails.
func (e *Edit) Change(slots []scene.Slot, edit func(*scene.Entity) error) error {
	if len(slots) == 0 {
		return ErrNoSelection
	}
	e.Grow(len(slots))
	for _, slot := range slots {
		if e.Scene.At(slot) == nil { // it was only a preview
			continue
		}
		entity := e.Scene.At(slot).Copy()
		if err := edit(entity); err != nil {
			return err
		}
		if err := e.Put(slot, entity); err != nil {
			return err
		}
	}
	return nil
}

// Rename names the selection.
func Rename(name string) Op {
	return change("Rename", func(e *scene.Entity) error {
		if name != e.Name && strings.TrimSpace(name) == "" {
			return errors.New("a name cannot be empty")
		}
		e.Name = name
		return nil
	})
}

// SetVisible sets the selection's saved visible flag.
func SetVisible(visible bool) Op {
	return change("Set visible", func(e *scene.Entity) error {
		e.Hidden = !visible
		return nil
	})
}

// SetLocked sets the locked flag of some entities, selected or not.
func SetLocked(slots []scene.Slot, locked bool) Op {
	label := "Unlock"
	if locked {
		label = "Lock"
	}
	return Op{label, func(e *Edit) error {
		return e.Change(slots, func(e *scene.Entity) error {
			e.Locked = locked
			return nil
		})
	}}
}

// Set gives a field of the selection a value.
func Set(p schema.Path, v schema.Value) Op {
	op := Adjust(p, func(schema.Value) (schema.Value, error) { return v, nil })
	return Op{op.Label, func(e *Edit) error {
		e.named = append(e.named, p)
		return op.Run(e)
	}}
}

// Adjust gives a field of each selected entity a value that depends on its own
// alone. Entities that shared their components still share them afterwards.
func Adjust(p schema.Path, adjust func(old schema.Value) (schema.Value, error)) Op {
	return alter("Set "+p.Label(), p.Type, func(data schema.Data) error { return adjustIn(data, p, adjust) })
}

// alter hands change a copy of a component of each selected entity, of the scene's setting, or of the material that is being edited.
func alter(label string, t *schema.Type, change func(schema.Data) error) Op {
	return Op{label, func(e *Edit) error {
		if t.Setting {
			return e.alterSetting(t, change)
		} else if content.DocumentKindWith(t) != nil {
			return e.doc.owner.AlterAsset(e, e.doc.EditedAsset(), change)
		}
		done := map[*scene.Component][]scene.Component{}
		return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
			data := entity.Component(t)
			switch {
			case data == nil:
				return lacks(entity, t)
			case t == scene.TransformType: // lies in the copied record itself
				return change(data)
			}
			key := &entity.Components[0]
			if shared := done[key]; shared != nil {
				entity.Components = shared
				return nil
			}
			data = t.Clone(data)
			entity.Set(t, data)
			if len(done) < 1024 {
				done[key] = entity.Components
			}
			return change(data)
		})
	}}
}

func (e *Edit) alterSetting(t *schema.Type, change func(schema.Data) error) error {
	old := e.Scene.Setting(t)
	data := t.Clone(old)
	if err := change(data); err != nil || t.Equal(old, data) {
		return err
	}
	settings := e.Scene.At(scene.Root).Copy()
	settings.Set(t, data)
	return e.Put(scene.Root, settings)
}

// AdjustFrom is Adjust for a map's entry, which reads as otherwise where it is left out.
func AdjustFrom(p schema.Path, otherwise schema.Value, adjust func(old schema.Value) (schema.Value, error)) Op {
	return alter("Set "+p.Label(), p.Type, func(data schema.Data) error {
		if _, err := p.Get(data); err != nil {
			if err := p.Set(data, otherwise); err != nil {
				return err
			}
		}
		return adjustIn(data, p, adjust)
	})
}

func adjustIn(data schema.Data, p schema.Path, adjust func(schema.Value) (schema.Value, error)) error {
	old, err := p.Get(data)
	if err != nil {
		old = p.Absent() // Set makes a missing map entry, and refuses a missing element
	}
	next, err := adjust(old)
	if err != nil {
		return err
	}
	return p.Set(data, next)
}

// Attach gives a component with its defaults to each selected entity that lacks it.
func Attach(t *schema.Type) Op {
	plain := t.New()
	return OnSelection("Add "+t.Path().Label()+" component", func(e *Edit) error {
		if t.Setting {
			return fmt.Errorf("%s is a setting of the whole scene, so nothing needs it attached; just set its fields", t.Name)
		}
		return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
			data := plain
			if entity.Component(t) != nil {
				return nil
			} else if _, fits := plain.(component.Defaulter); fits {
				own := t.New()
				own.(component.Defaulter).SetDefaults(scene.Context{Scene: e.Scene, Entity: entity, Assets: e.Assets})
				if !t.Equal(own, plain) {
					data = own
				}
			}
			entity.Set(t, data)
			return nil
		})
	})
}

// CanDetach says why no entity can do without a component, or is nil.
func CanDetach(t *schema.Type) error {
	if t == scene.TransformType {
		return errors.New("every entity has a Transform, so it cannot be detached")
	}
	return nil
}

// Detach takes a component off the selection.
func Detach(t *schema.Type) Op {
	return change("Remove "+t.Path().Label()+" component", func(e *scene.Entity) error {
		if e.Component(t) == nil {
			return errors.New(e.Name + " has no " + t.Name)
		}
		e.Remove(t)
		return CanDetach(t)
	})
}

// Reset gives fields, or a whole component, of the selection their defaults. A map's entry has none, and is taken out.
func Reset(paths ...schema.Path) Op {
	return Op{"Reset " + paths[0].Label(), func(e *Edit) error {
		for _, p := range paths {
			v, ok := p.Default()
			if !ok {
				v = p.Absent()
			}
			op := Set(p, v)
			if !ok && p.IsEntry() {
				op = alter("", p.Type, p.Delete)
			}
			if err := op.Run(e); err != nil {
				return err
			}
		}
		return nil
	}}
}
