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

// startPage shows while no project is open.
type startPage struct{ part }

func (p *startPage) draw(screen ui.Rect) {
	r := screen.Centered(min(760, screen.W-32), min(480, screen.H-16))
	logo(p.shell, r.Top(64))
	p.Label(r.Top(34), "Make a level, from the first grey box to the finished game.", ui.Text{Color: ui.DimColor})
	r.Top(20)
	left := r.Left(min(300, r.W/2))
	r.Left(32)
	p.Label(left.Top(30), "Start", ui.Text{Font: ui.Bold})
	for _, each := range [][2]string{
		{"newproject", "An empty scene in a folder of its own"},
		{"open", "A folder that has a project.json"},
		{"opensample", "A small level to look round and change"},
	} {
		action, _ := p.Action(each[0]) // these can always run
		box := left.Top(60)
		left.Top(ui.Gap)
		if p.Button(each[0], box, ui.Button{Raised: true, Tip: action.Title, Key: p.Keys.Label(each[0])}) {
			p.Run(each[0])
		}
		p.SizedIcon(box.Left(56), action.Icon, 24, ui.AccentColor)
		p.twoLines(box, action.Title, each[1])
	}
	p.Label(r.Top(30), "Recent", ui.Text{Font: ui.Bold})
	if len(p.shell.Settings.Recent) == 0 {
		p.Paragraph(&r, "Projects that you open will be listed here. You can also drop a project's folder on this window.", ui.Text{Color: ui.DimColor})
	}
	for _, dir := range p.shell.Settings.Recent {
		if box := r.Top(46); r.H >= 0 {
			p.recentProject(box, dir)
		}
	}
}

func (p *startPage) recentProject(r ui.Rect, dir string) {
	if p.Button("forget/"+dir, r.Right(28).Centered(24, 24), ui.Button{Icon: "close", Color: ui.FaintColor, Tip: "Take it off this list"}) {
		p.Soon(func() { p.shell.Settings.Forget(dir) })
	}
	if p.Button("recent/"+dir, r, ui.Button{Tip: "Open " + dir}) {
		p.Run("open " + command.Quote(dir))
	}
	p.Icon(r.Left(40), "folder", ui.DimColor)
	p.twoLines(r, filepath.Base(dir), shortPath(dir))
}

func (p *startPage) twoLines(r ui.Rect, first, second string) {
	r = r.Centered(r.W, 2*ui.LineHeight)
	p.Label(r.Top(ui.LineHeight), first, ui.Text{})
	p.Label(r, second, ui.Text{Color: ui.DimColor})
}
