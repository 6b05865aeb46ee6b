package shell

import (
	"errors"
	"fmt"

	"plinth/editor/command"
	"plinth/engine/component"
	"plinth/inspector"
	"plinth/project/edit"
)

func (s *Shell) addDefinitionCommands() {
	stopped := func(session *command.Session) error {
		if session.Workspace.Playing() != nil {
			return errors.New("components cannot be defined while the level runs; stop it first")
		}
		return nil
	}
	s.add(command.Command{
		Name: "newdefinition", Usage: "[--attach]", Needs: command.NeedsScene, Ready: stopped,
		Help:    "Shows the dialog that defines a new component. --attach then gives it to the selection.",
		Actions: action("New component…", "add"),
		Run: func(c *command.Call) error {
			s.dialog = &definitionDialog{form: inspector.FormOf(component.Definition{}), attach: c.Flag("--attach"), focus: "name"}
			return nil
		},
	})
	s.add(command.Command{
		Name: "editdefinition", Usage: "COMPONENT", Needs: command.NeedsScene, Ready: stopped,
		Help: "Shows the dialog that changes a component which the project defines.",
		Complete: func(session *command.Session, _ []string, _ string) (names []string) {
			for _, t := range session.Types().Defined() {
				names = append(names, t.Name)
			}
			return names
		},
		Run: func(c *command.Call) error {
			old, _, err := c.Workspace.Definitions.Find(c.Args[0])
			if err == nil {
				s.dialog = &definitionDialog{form: inspector.FormOf(old.WithAssets(c.Workspace.Project.Assets)), opened: old.Text}
			}
			return err
		},
	})
}

// submit leaves the dialog open if the definition is refused.
func (d *definitionDialog) submit(s *Shell) error {
	w := s.Session.Workspace
	w.FollowFiles()
	definition, err := d.form.Read(w.Project.Assets)
	if err != nil {
		return err
	}
	switch now, path, err := w.Definitions.Find(definition.Name); {
	case err != nil:
	case d.opened == "":
		return fmt.Errorf("there is already a component %s; choose another name", now.Name)
	case d.opened != now.Text:
		d.opened = now.Text
		return fmt.Errorf("%s has changed on disk since this dialog opened; Apply again replaces those changes, and Cancel keeps them", path)
	}
	if err := w.Definitions.Define(definition); err != nil {
		return err
	}
	d.close(s)
	if d.attach && len(w.Current.Selection().Slots) > 0 {
		s.Do(edit.Attach(s.Session.Types().Find(definition.Name)))
	}
	return nil
}

func (d *definitionDialog) close(s *Shell) {
	s.dialog = nil
	s.Blur()
}
