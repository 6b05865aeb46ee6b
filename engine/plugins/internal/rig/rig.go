// Package rig builds and runs small levels, for the tests of plugins.
package rig

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Entity returns a record at a position, with components.
func Entity(name string, at geom.Vec3, components ...scene.Component) *scene.Entity {
	e := scene.NewEntity(name)
	e.Transform.Position = at
	for _, c := range components {
		e.Set(c.Type, c.Data)
	}
	return e
}

// With returns a component with its defaults, after any changes.
func With[T any](t *schema.Type, changes ...func(*T)) scene.Component {
	data := t.New().(*T)
	for _, change := range changes {
		change(data)
	}
	return scene.Component{Type: t, Data: data}
}

// Shape returns a primitive that fills the box between two corners.
func Shape(primitive string, low, high geom.Vec3, components ...scene.Component) *scene.Entity {
	e := Entity(primitive, low.Add(high).Mul(0.5), components...)
	e.Transform.Scale = high.Sub(low)
	e.Set(component.ModelType, &component.Model{Asset: asset.Primitive(primitive)})
	return e
}

// Level fails its test if a step or an edit does.
type Level struct {
	*play.Level
	t   testing.TB
	log bytes.Buffer
}

// Start runs a level of entities that show only primitives.
func Start(t testing.TB, entities ...*scene.Entity) *Level {
	s, _ := scene.Load(nil, entities)
	return StartWorld(t, world.New(s, asset.NewLibrary(nil)))
}

// StartWorld runs a world with the default bindings.
func StartWorld(t testing.TB, w *world.World, more ...play.Plugin) *Level {
	l := &Level{t: t}
	timeless := &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}
	l.Level = play.Start(w, &input.Actions{Bindings: input.DefaultBindings()}, slog.New(slog.NewTextHandler(&l.log, timeless)), more...)
	return l
}

// Run runs steps.
func (l *Level) Run(steps int) {
	for range steps {
		if err := l.Step(); err != nil {
			l.t.Fatal(err)
		}
		l.Input.EndStep()
	}
}

// Hold runs steps with actions held.
func (l *Level) Hold(steps int, actions ...string) {
	for _, action := range actions {
		l.Input.Force(action, 1)
	}
	l.Run(steps)
	for _, action := range actions {
		l.Input.Force(action, 0)
	}
}

// Slot returns an entity's slot.
func (l *Level) Slot(e *scene.Entity) scene.Slot { return l.World.Scene.Slot(e.ID) }

// Now returns an entity's record as it is now.
func (l *Level) Now(e *scene.Entity) *scene.Entity { return l.World.Entity(l.Slot(e)) }

// At returns an entity's origin in the world.
func (l *Level) At(e *scene.Entity) geom.Vec3 { return l.World.Matrix(l.Slot(e)).Origin }

// Facing returns the direction of an entity's -Z in the world.
func (l *Level) Facing(e *scene.Entity) geom.Vec3 {
	return geom.Unit(l.World.Matrix(l.Slot(e)).Axes[2]).Mul(-1)
}

// Edit is a designer's transaction between steps.
func (l *Level) Edit(edit func(*scene.Tx) error) {
	l.World.WriteBack()
	tx := l.World.Scene.Begin()
	if err := edit(tx); err != nil {
		l.t.Fatal(err)
	}
	tx.Commit()
	l.World.Follow(l.World.Scene.Changes())
}

// Tweak edits one entity, through a copy that has components of its own.
func (l *Level) Tweak(e *scene.Entity, change func(*scene.Entity)) {
	l.Edit(func(tx *scene.Tx) error {
		own := l.Now(e).Copy()
		for _, c := range own.Components {
			own.Set(c.Type, c.Type.Clone(c.Data))
		}
		change(own)
		return tx.Put(l.Slot(e), own)
	})
}

// Add puts an entity last among its siblings.
func (l *Level) Add(e *scene.Entity) {
	l.Edit(func(tx *scene.Tx) error {
		parent := tx.Scene.Slot(e.Parent)
		gap, own := tx.Gap(parent, tx.Scene.LastChild(parent)), e.Copy()
		own.Order = gap.Next()
		_, err := tx.Add(own)
		return err
	})
}

// Delete removes an entity.
func (l *Level) Delete(e *scene.Entity) {
	l.Edit(func(tx *scene.Tx) error {
		tx.Delete(l.Slot(e))
		return nil
	})
}

// Warnings returns the lines that have been logged.
func (l *Level) Warnings() []string {
	return strings.FieldsFunc(l.log.String(), func(r rune) bool { return r == '\n' })
}

// Near fails the test if got is further than within from want.
func Near(t testing.TB, what string, got, want geom.Vec3, within float64) {
	if !(got.Sub(want).Len() <= within) {
		t.Helper()
		t.Errorf("%s: got %.6g, want %.6g", what, got, want)
	}
}
