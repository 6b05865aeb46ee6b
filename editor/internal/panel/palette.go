package panel

import (
	"strings"

	"github.com/sahilm/fuzzy"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
)

// Palette finds commands by a few letters of their titles.
type Palette struct{ opening bool }

type paletteEntry struct {
	ui.Option
	line  string
	typed bool // it needs arguments, so it goes to the console's prompt
}

type paletteEntries []paletteEntry

func (e paletteEntries) String(i int) string { return e[i].Label }
func (e paletteEntries) Len() int            { return len(e) }

// Open shows the palette in the next frame.
func (p *Palette) Open() { p.opening = true }

// Draw shows the palette if it is open. Prompt puts a line in the console, for the user to finish.
func (p *Palette) Draw(h *Host, prompt func(line string)) {
	if p.opening {
		p.opening = false
		h.Open("Palette")
	}
	const width = 560
	var shown paletteEntries
	chosen := h.Search("Palette", ui.Rect{X: (h.Screen.W - width) / 2, Y: 70}, width, min(380, h.Screen.H-80), "Type a command or a scene",
		func(search string) (options []ui.Option) {
			shown = entries(h).find(h, strings.TrimSpace(search))
			for _, e := range shown {
				options = append(options, e.Option)
			}
			return options
		})
	if chosen >= 0 && shown[chosen].typed {
		h.Soon(func() { prompt(shown[chosen].line + " ") })
	} else if chosen >= 0 {
		h.Run(shown[chosen].line)
	}
}

// entries lists what can be done now first, then what cannot, then the commands that need arguments.
func entries(h *Host) paletteEntries {
	var ready, waiting, typed paletteEntries
	if w := h.Session.Workspace; w != nil {
		for _, name := range w.Scenes.Names() {
			ready = append(ready, paletteEntry{Option: ui.Option{Label: "Go to scene: " + name, Icon: "scene"}, line: "setscene " + command.Quote(name)})
		}
	}
	for _, c := range h.Session.Commands.All() {
		err := h.Session.Offered(c)
		for _, a := range c.Actions {
			e := paletteEntry{Option: ui.Option{Label: a.Title, Icon: a.Icon, Detail: h.Keys.Label(c.Line(a)), Disabled: err}, line: c.Line(a)}
			if err == nil {
				ready = append(ready, e)
			} else {
				waiting = append(waiting, e)
			}
		}
		if len(c.Actions) == 0 && h.Doc() != nil {
			typed = append(typed, paletteEntry{ui.Option{Label: c.Line(command.Action{Args: c.Usage}), Icon: "console", Detail: "in the console"}, c.Name, true})
		}
	}
	return append(append(ready, waiting...), typed...)
}

func (e paletteEntries) find(h *Host, search string) (found paletteEntries) {
	if search == "" {
		return e
	}
	var loose paletteEntries // whose letters are there, but not as the words that were typed
	for _, match := range fuzzy.FindFrom(strings.ReplaceAll(search, " ", ""), e) {
		if entry := e[match.Index]; holds(entry.Label, search) && !entry.typed {
			found = append(found, entry)
		} else {
			loose = append(loose, entry)
		}
	}
	if name, _, hasArgs := strings.Cut(strings.TrimPrefix(search, `\`), " "); hasArgs {
		if _, err := h.Session.Commands.Find(name); err == nil {
			found = append(found, paletteEntry{Option: ui.Option{Label: "Run: " + search, Icon: "console"}, line: search})
		}
	}
	return append(found, loose...)
}
