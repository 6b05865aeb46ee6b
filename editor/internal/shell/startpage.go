package shell

import (
	"os"
	"path/filepath"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
)

func logo(s *Shell, r ui.Rect) {
	s.SizedIcon(r.Left(60), "plinth", 56, ui.AccentColor)
	r.Left(12)
	s.Label(r, "Plinth", ui.Text{Font: ui.Title})
}

// shortPath writes the home folder as ~.
func shortPath(path string) string {
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		if rest, ok := strings.CutPrefix(path, home); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
			return "~" + rest
		}
	}
	return path
}

func (s *Shell) startPage(screen ui.Rect) {
	r := screen.Centered(min(760, screen.W-32), min(480, screen.H-16))
	logo(s, r.Top(64))
	s.Label(r.Top(34), "Lay out levels from kit pieces, and keep them as plain text.", ui.Text{Color: ui.DimColor})
	r.Top(20)
	left := r.Left(min(300, r.W/2))
	r.Left(32)
	s.Label(left.Top(30), "Start", ui.Text{Font: ui.Bold})
	for _, each := range [][2]string{
		{"newproject", "An empty scene in a folder of its own"},
		{"open", "A folder that has a project.json"},
		{"opensample", "A small level to look round and change"},
	} {
		action, _ := s.Action(each[0]) // these can always run
		box := left.Top(60)
		if left.Top(ui.Gap); s.Button(each[0], box, ui.Button{Raised: true, Tip: action.Title, Key: s.Keys.Label(each[0])}) {
			s.Run(each[0])
		}
		s.SizedIcon(box.Left(56), action.Icon, 24, ui.AccentColor)
		s.twoLines(box, action.Title, each[1])
	}
	s.Label(r.Top(30), "Recent", ui.Text{Font: ui.Bold})
	if len(s.Settings.Recent) == 0 {
		s.Paragraph(&r, "Projects that you open will be listed here. You can also drop a project's folder on this window.", ui.Text{Color: ui.DimColor})
	}
	for _, dir := range s.Settings.Recent {
		if box := r.Top(46); r.H >= 0 {
			s.recentProject(box, dir)
		}
	}
}

func (s *Shell) recentProject(r ui.Rect, dir string) {
	if s.Button("forget/"+dir, r.Right(28).Centered(24, 24), ui.Button{Icon: "close", Color: ui.FaintColor, Tip: "Take it off this list"}) {
		s.Soon(func() { s.Settings.Forget(dir) })
	}
	if s.Button("recent/"+dir, r, ui.Button{Tip: "Open " + dir}) {
		s.Run("open " + command.Quote(dir))
	}
	s.Icon(r.Left(40), "folder", ui.DimColor)
	s.twoLines(r, filepath.Base(dir), shortPath(dir))
}

func (s *Shell) twoLines(r ui.Rect, first, second string) {
	r = r.Centered(r.W, 2*ui.LineHeight)
	s.Label(r.Top(ui.LineHeight), first, ui.Text{})
	s.Label(r, second, ui.Text{Color: ui.DimColor})
}
