package shell

import (
	"math"
	"strconv"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/panel"
	"plinth/editor/internal/ui"
	"plinth/engine/input"
	"plinth/viewport"
)

// MaxViews is the most views that the window shows at once.
const MaxViews = 4

// Pane is the place of one view in the window. It stays when another scene is shown.
type Pane struct {
	panel.View
	Shadings viewport.Shadings
}

// Panes is the part of the window that shows the scene.
type Panes struct {
	// Aimed counts the commands that have set a camera. Each draws the scene anew, so that `time camera` measures a whole frame.
	Aimed int
	All   [MaxViews]Pane

	count   int // that are shown
	current int // that commands act on: the last to get a click, the wheel or a key
	mouse   int // that gets the mouse
}

func (p *Panes) reset() {
	p.count, p.current, p.mouse = 1, 0, 0
	for i := range p.All {
		p.All[i].Shadings = viewport.DefaultShadings()
	}
}

// Current returns the number of the pane that commands act on, from 0.
func (p *Panes) Current() int { return p.current }

func (p *Panes) withMouse() *panel.View { return &p.All[p.mouse].View }

// shown returns a view for each pane. Those after the first begin by looking from the top, the front and the right.
func (p *Panes) shown(views *viewport.Views) []*viewport.Viewport {
	for i := len(views.All()); i < p.count; i++ {
		first := views.All()[0]
		v := views.Add(first.Size, first.Scale, &p.All[i].Shadings)
		v.Camera, v.Camera.Ortho = first.Camera, true
		v.Camera.Face([MaxViews]int{1: 1, 2: 2, 3: 0}[i], false)
	}
	return views.All()[:p.count]
}

// areas divides r among the panes.
func (p *Panes) areas(r ui.Rect) []ui.Rect {
	const gap = 2
	if p.count == 1 {
		return []ui.Rect{r}
	}
	left := r.Left(math.Floor((r.W - gap) / 2))
	r.Left(gap)
	if p.count == 2 {
		return []ui.Rect{left, r}
	}
	height := math.Floor((r.H - gap) / 2)
	upper := []ui.Rect{left.Top(height), r.Top(height)}
	left.Top(gap)
	r.Top(gap)
	return append(upper, left, r)
}

func (p *Panes) draw(h *panel.Host, r ui.Rect, views *viewport.Views) {
	shown, areas := p.shown(views), p.areas(r)
	for i, area := range areas {
		if !shown[p.mouse].Dragging() && h.Over(area) {
			p.mouse = i
		}
	}
	if h.Over(areas[p.mouse]) && (h.Pressed != [input.Buttons]bool{} || h.Wheel != 0 || h.Key.Key != "" && !h.Typing()) {
		p.current = p.mouse
	}
	p.All[0].Draw(h, areas[0], shown[0])
	for i := 1; i < p.count; i++ {
		h.Scope(strconv.Itoa(i+1), func() { p.All[i].Draw(h, areas[i], shown[i]) })
	}
	if p.count > 1 {
		h.Outline(areas[p.current], ui.AccentColor.Fade(0.6))
	}
}

func (p *Panes) command() command.Command {
	counts := []string{"1", "2", "4"}
	return command.Command{
		Name: "views", Usage: strings.Join(counts, "|"), Needs: command.NeedsScene,
		Help:    "Shows that many views of the scene, each with its own camera and shading. Commands act on the one that you used last.",
		Actions: []command.Action{{Title: "Views: One", Args: "1"}, {Title: "Views: Two", Args: "2"}, {Title: "Views: Four", Args: "4"}},
		Run: func(c *command.Call) error {
			i, err := c.Choice(0, counts...)
			if err != nil {
				return err
			}
			p.count = 1 << i
			if p.current >= p.count || p.mouse >= p.count {
				p.current, p.mouse = 0, 0
			}
			return nil
		},
	}
}
