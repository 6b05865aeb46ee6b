package workspace

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"plinth/engine/action"
	"plinth/engine/content"
	"plinth/engine/play"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/project/edit"
	"plinth/project/internal/store"
)

// Variables is the project's variables.
type Variables struct {
	w       *Workspace
	first   variable.Table
	log     *play.Log
	setters map[string]setters // by the name of a scene or a prefab that is not open
}

// setters is the variables that the actions in one version of a file set.
type setters struct {
	size  int64
	time  time.Time
	names map[string]bool
}

// Table returns their first values, as they will be once the project is saved; during play, the running ones. The caller must not change it.
func (vars *Variables) Table() *variable.Table {
	if p := vars.w.play; p != nil {
		return p.Game.Variables
	}
	return &vars.first
}

// Log returns what has happened in the play that runs, or else in the last.
func (vars *Variables) Log() *play.Log { return cmp.Or(vars.log, new(play.Log)) }

// Set declares a variable with its first value, as an undo step. During play it sets the running value.
func (vars *Variables) Set(name string, v variable.Value) error {
	if err := cmp.Or(variable.CheckName(name), v.Check()); err != nil {
		return err
	}
	p := vars.w.play
	if p == nil {
		return vars.declare("Set the variable "+name, name, &v)
	}
	if old, ok := p.Game.Variables.Get(name); ok {
		var err error
		if v, err = v.As(old.Kind()); err != nil {
			return fmt.Errorf("the variable %s: %w", name, err)
		}
	} else {
		vars.w.log.Warn("the variable " + name + " lasts only until play stops; declare it again after that")
	}
	return p.History.Command(func() error {
		p.Game.Variables.Set(name, v)
		return nil
	})
}

// Remove takes a variable out of the project, as an undo step.
func (vars *Variables) Remove(name string) error {
	if vars.w.play != nil {
		return edit.ErrPlaying
	}
	if _, ok := vars.first.Get(name); !ok {
		return &variable.MissingError{Name: name}
	}
	return vars.declare("Remove the variable "+name, name, nil)
}

func (vars *Variables) declare(label, name string, first *variable.Value) error {
	return vars.w.record(label, func(b *store.Batch) error {
		_, err := b.ChangeProject(func(p *content.Project) { p.Declare(name, first) })
		return err
	})
}

// SetByAction reports whether an action in any scene or prefab sets a variable of that name. It reads each version of a file once.
func (vars *Variables) SetByAction(name string) bool {
	documents := vars.w.Scenes.DocumentNames()
	for _, d := range vars.w.Documents() {
		for _, t := range schema.Implementing[action.Holder]() {
			for _, m := range d.World.Members(t) {
				if slices.ContainsFunc(m.Data.(action.Holder).Actions(), func(a action.Action) bool { return a.SetsVariable() == name }) {
					return true
				}
			}
		}
		documents = slices.DeleteFunc(slices.Clone(documents), func(each string) bool { return each == d.Name })
	}
	return slices.ContainsFunc(documents, func(document string) bool { return vars.setIn(document)[name] })
}

func (vars *Variables) setIn(document string) map[string]bool {
	files := vars.w.Project.Files()
	info, err := fs.Stat(files, content.ScenePath(document))
	if err != nil {
		return nil
	}
	if known, ok := vars.setters[document]; ok && known.size == info.Size() && known.time.Equal(info.ModTime()) {
		return known.names
	}
	found := setters{info.Size(), info.ModTime(), map[string]bool{}}
	vars.setters[document] = found
	file, err := content.ReadScene(files, document)
	if err != nil { // Problems tells of that when it is opened
		return nil
	}
	for _, e := range file.Scene.All() {
		for _, c := range e.Components {
			if holder, ok := c.Data.(action.Holder); ok {
				for _, a := range holder.Actions() {
					found.names[a.SetsVariable()] = true
				}
			}
		}
	}
	return found.names
}
