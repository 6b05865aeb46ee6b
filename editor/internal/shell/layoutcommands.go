package shell

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/panel"
	"plinth/editor/internal/settings"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

func (s *Shell) addLayoutCommands() {
	var names []string
	var toggles []command.Action
	for _, title := range s.dock.panelTitles() {
		names, toggles = append(names, panelName(title)), append(toggles, command.Action{Title: "Panel: " + title, Args: panelName(title)})
	}
	s.add(command.Command{
		Name: "settings", Help: "Selects nothing, so that the inspector shows the scene's settings.", Needs: command.NeedsScene,
		Actions: []command.Action{{Title: "Scene settings", Icon: "scene"}},
		Run: func(c *command.Call) error {
			c.Doc.Select()
			s.dock.show("inspector")
			return nil
		},
	})
	s.add(command.Command{
		Name: "panel", Usage: strings.Join(names, "|") + " [on|off]", Help: "Shows or hides a panel.", Needs: command.NeedsScene, Actions: toggles,
		Run: func(c *command.Call) error {
			i, err := c.Choice(0, names...)
			if err != nil {
				return err
			}
			on, err := c.Switch(1, s.dock.shows(names[i]))
			if on {
				s.dock.show(names[i])
			} else if s.dock.shows(names[i]) {
				s.dock.panelOf(names[i]).Hidden = true
			}
			return err
		},
	})
	for _, c := range []command.Command{
		{Name: "resetlayout", Help: "Puts the panels back as they first were.", Actions: action("Reset layout", ""),
			Run: always(func() { s.Settings.Layout = settings.DefaultLayout() })},
		{Name: "palette", Help: "Opens the command palette.", Actions: action("Command palette…", "search"), Run: always(s.palette.Open)},
		{Name: "about", Help: "Says what this program is.", Actions: action("About Plinth", "info"), Run: always(func() { s.dialog = aboutDialog{} })},
		{Name: "clear", Help: "Empties the console.", Actions: action("Clear the console", "delete"), Run: always(func() { s.console.Clear(s.Scrollback) })},
		{Name: "console", Help: "Gives the keyboard to the console, or takes it back.", Needs: command.NeedsScene, Actions: action("Type in the console", "console"),
			Run: always(func() {
				if s.console.Focused(s.Host) {
					s.Blur()
				} else {
					s.dock.prompt("")
				}
			})},
		{Name: "listcommands", Help: "Shows the console, with help in it.", Needs: command.NeedsScene, Actions: action("Console commands", "console"),
			Run: func(c *command.Call) error {
				s.dock.prompt("")
				return c.Run("help")
			}},
		{Name: "find", Help: "Gives the keyboard to the scene tree's search.", Needs: command.NeedsScene, Actions: action("Find…", "search"),
			Run: always(func() { s.dock.tree().Find(s.Host) })},
		{Name: "rename", Help: "Starts to rename the selection in the scene tree.", Needs: command.NeedsSelection, Actions: action("Rename", "rename"),
			Run: always(func() { s.dock.tree().Rename(s.Host) })},
		{Name: "expand", Help: "Opens every row of the scene tree.", Needs: command.NeedsScene, Actions: action("Expand all", "open"),
			Run: always(func() { panel.SetOpen(s.Doc().Scene, scene.Root, true) })},
		{Name: "collapse", Help: "Closes every row of the scene tree.", Needs: command.NeedsScene, Actions: action("Collapse all", "closed"),
			Run: always(func() { panel.SetOpen(s.Doc().Scene, scene.Root, false) })},
		{Name: "smooth", Usage: "[on|off]", Help: "Smooths the edges in the viewport. It is on by default, unless the CPU does the drawing.",
			Actions: action("Smooth edges", ""), Run: func(c *command.Call) error {
				on, err := c.Switch(0, s.Smooth())
				s.Settings.Smooth = &on
				return err
			}},
		{Name: "uiscale", Usage: "SCALE", Help: "Sets the display scale, from 0.5 to 4; 0 takes the system's.", Run: s.setScale},
		{Name: "widgets", Usage: "[PREFIX]", Help: "Prints the path and the window pixels of each widget on screen, as JSON, for scripts that drive the mouse.", Run: s.listWidgets},
	} {
		s.add(c)
	}
}

func (s *Shell) setScale(c *command.Call) error {
	n, err := c.Numbers(0, 1)
	if err != nil {
		return err
	}
	if n[0] != 0 && (n[0] < 0.5 || n[0] > 4) {
		return errors.New("the scale must be from 0.5 to 4, or 0 for the system's")
	}
	s.Settings.Scale, s.ForcedScale = n[0], 0
	return nil
}

func (s *Shell) listWidgets(c *command.Call) error {
	s.platform.Present()
	line := []byte{'{'}
	for _, path := range slices.Sorted(maps.Keys(s.Widgets())) {
		if corner, size := s.Pixels(s.Widgets()[path]); strings.HasPrefix(path, c.Arg(0)) {
			line = fmt.Appendf(schema.AppendText(line, path), ":[%g,%g,%g,%g],", corner[0], corner[1], size[0], size[1])
		}
	}
	return c.Print(strings.TrimSuffix(string(line), ",") + "}")
}
