package shell

import (
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"plinth/editor/internal/native"
	"plinth/editor/internal/settings"
	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/internal/console"
	"plinth/internal/logging"
	"plinth/project"
	"plinth/viewport"
)

// fakePlatform is a window without a display, whose clock moves only when told to.
type fakePlatform struct {
	pixels    geom.Vec2
	scale     float64
	now       time.Time
	clipboard string
	chosen    string // what every file dialog answers
	pump      func()
}

func (p *fakePlatform) Clipboard() string                                { return p.clipboard }
func (p *fakePlatform) SetClipboard(text string)                         { p.clipboard = text }
func (p *fakePlatform) Display() (geom.Vec2, float64, time.Time)         { return p.pixels, p.scale, p.now }
func (p *fakePlatform) Present() viewport.FrameStats                     { return viewport.FrameStats{} }
func (p *fakePlatform) Pump()                                            { p.pump() }
func (p *fakePlatform) Wake()                                            {}
func (p *fakePlatform) Screenshot(string, bool) error                    { return nil }
func (p *fakePlatform) Ask(_ native.Request, answer func(string, error)) { answer(p.chosen, nil) }
func (p *fakePlatform) Software() bool                                   { return true }

// user works a Shell through its window's events.
type user struct {
	*Shell
	t        *testing.T
	window   *fakePlatform
	home     string // holds the settings, and the project "Level"
	mods     input.Mods
	batching bool
	events   int // that have been sent
}

// atStartPage starts an editor whose settings are in home.
func atStartPage(t *testing.T, home string) *user {
	t.Setenv("HOME", home)
	t.Chdir(home)
	u := &user{t: t, home: home, window: &fakePlatform{pixels: geom.Vec2{1600, 900}, scale: 1, now: time.Unix(1e9, 0)}}
	prefs, err := settings.Load(filepath.Join(home, "settings.json"))
	u.check(err)
	scrollback := new(console.Scrollback)
	u.Shell = New(u.window, prefs, scrollback, slog.New(logging.To(scrollback.Log)))
	u.window.pump = u.RunFrames
	t.Cleanup(u.Close)
	u.RunFrames()
	return u
}

// editing starts an editor on an empty scene, and runs command lines.
func editing(t *testing.T, lines ...string) *user {
	u := atStartPage(t, t.TempDir())
	u.check(project.Create(u.dir()))
	u.check(u.OpenProject(u.dir(), "", false))
	u.run("selectall")
	if u.Doc().Scene.Len() > 0 {
		u.run("delete", "save")
	}
	u.run(lines...)
	return u
}

func (u *user) dir() string { return filepath.Join(u.home, "Level") }

// restart quits, and starts again on the start page.
func (u *user) restart() *user {
	u.Close()
	return atStartPage(u.t, u.home)
}

func (u *user) check(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) run(lines ...string) {
	u.t.Helper()
	for _, line := range lines {
		u.check(u.Session.Run(line))
	}
	u.RunFrames()
	u.RunFrames()
}

func (u *user) resize(width, height, scale float64) {
	u.window.pixels, u.window.scale = geom.Vec2{width, height}, scale
	u.RunFrames()
	u.RunFrames()
}

func (u *user) wait(d time.Duration) {
	if !u.batching {
		u.window.now = u.window.now.Add(d)
		u.RunFrames()
		for u.project.importing() != nil && u.dialog == nil && !u.Doc().Dragging() {
			<-u.project.importing().Done()
			u.RunFrames()
		}
		for u.Idle() {
			u.RunFrames()
		}
	}
}

func (u *user) send(events ...input.Event) {
	for _, e := range events {
		u.Handle(e)
		u.events++
	}
	u.wait(10 * time.Millisecond)
}

// atOnce delivers all the events of body before the next frame.
func (u *user) atOnce(body func()) {
	u.wait(time.Second)
	u.batching = true
	body()
	u.batching = false
	u.send()
}

func (u *user) holding(mods input.Mods, body func()) {
	u.mods = mods
	u.send(input.Event{Kind: input.KeyDown, Mods: mods})
	body()
	u.mods = 0
	u.send(input.Event{Kind: input.KeyUp})
}

func (u *user) paths() []string { return slices.Sorted(maps.Keys(u.Widgets())) }

func (u *user) has(path string) bool {
	_, ok := u.Widgets()[path]
	return ok
}

func (u *user) rect(path string) ui.Rect {
	u.t.Helper()
	if !u.has(path) {
		u.t.Fatalf("there is no widget %q among %q", path, u.paths())
	}
	return u.Widgets()[path]
}

// at returns the middle of a widget, in points.
func (u *user) at(path string) geom.Vec2 {
	u.t.Helper()
	r := u.rect(path)
	return geom.Vec2{r.X + r.W/2, r.Y + r.H/2}
}

// seen returns where the viewport shows a point of the world, in points.
func (u *user) seen(x, y, z float64) geom.Vec2 {
	view := u.Viewport().View()
	pixel, _ := view.Project(geom.Vec3{x, y, z})
	return pixel.Add(u.Panes.withMouse().Corner).Mul(1 / u.Scale)
}

func (u *user) move(to geom.Vec2) { u.send(input.Event{Kind: input.Move, Position: to.Mul(u.Scale)}) }
func (u *user) down(b input.Button) {
	u.send(input.Event{Kind: input.ButtonDown, Button: b, Mods: u.mods})
}
func (u *user) up(b input.Button) { u.send(input.Event{Kind: input.ButtonUp, Button: b, Mods: u.mods}) }
func (u *user) wheel(notches float64) {
	u.send(input.Event{Kind: input.Wheel, Position: geom.Vec2{0, notches}})
}

// grab presses a button, too long after the last press for a double click.
func (u *user) grab(at geom.Vec2, b input.Button) {
	u.wait(400 * time.Millisecond)
	u.move(at)
	u.down(b)
}

func (u *user) clickAt(at geom.Vec2, b input.Button) {
	u.grab(at, b)
	u.up(b)
}

func (u *user) click(paths ...string) {
	u.t.Helper()
	for _, path := range paths {
		u.clickAt(u.at(path), input.Left)
	}
}

func (u *user) doubleClick(at geom.Vec2) {
	u.clickAt(at, input.Left)
	u.down(input.Left)
	u.up(input.Left)
}

// pull is a drag that has not been let go yet.
func (u *user) pull(from, to geom.Vec2) {
	u.grab(from, input.Left)
	for _, part := range []float64{0.3, 0.6, 1} {
		u.move(from.Add(to.Sub(from).Mul(part)))
	}
}

func (u *user) drag(from, to geom.Vec2) {
	u.pull(from, to)
	u.up(input.Left)
}

// press presses and releases keys such as "W" and "Ctrl+Z".
func (u *user) press(chords ...string) {
	for _, chord := range chords {
		mods := u.mods
		for name, mod := range map[string]input.Mods{"Ctrl+": input.Ctrl, "Shift+": input.Shift} {
			if strings.Contains(chord, name) {
				chord, mods = strings.Replace(chord, name, "", 1), mods|mod
			}
		}
		down := []input.Event{{Kind: input.KeyDown, Key: input.Key(chord), Place: input.Key(chord), Mods: mods}}
		if len(chord) == 1 && mods&input.Ctrl == 0 {
			down = append(down, input.Event{Kind: input.Text, Rune: rune(strings.ToLower(chord)[0])})
		}
		u.send(down...)
		u.send(input.Event{Kind: input.KeyUp, Key: input.Key(chord), Place: input.Key(chord), Mods: u.mods})
	}
}

func (u *user) write(text string) {
	for _, r := range text {
		key := input.Key(strings.ToUpper(string(r)))
		u.send(input.Event{Kind: input.KeyDown, Key: key, Place: key}, input.Event{Kind: input.Text, Rune: r}, input.Event{Kind: input.KeyUp, Key: key, Place: key})
	}
}

// enter clicks a field, types over it and presses Enter.
func (u *user) enter(path, text string) {
	u.t.Helper()
	u.click(path)
	u.write(text)
	u.press("Enter")
}

// tooltip rests the mouse on a widget, and returns what that shows.
func (u *user) tooltip(path string) string {
	u.t.Helper()
	u.move(u.at(path))
	u.wait(time.Second)
	for _, path := range u.paths() {
		if text, ok := strings.CutPrefix(path, "tooltip/"); ok {
			return text
		}
	}
	return ""
}

func (u *user) entity(name string) *scene.Entity {
	u.t.Helper()
	for _, e := range u.Doc().Scene.All() {
		if e.Name == name {
			return e
		}
	}
	u.t.Fatalf("there is no entity %q in %s", name, u.tree())
	return nil
}

func (u *user) list(slots []scene.Slot) string {
	var paths []string
	for _, slot := range slots {
		paths = append(paths, u.Doc().Scene.Path(slot))
	}
	return strings.Join(paths, " ")
}

func (u *user) tree() string     { return u.list(u.Doc().Scene.Subtree(nil, scene.Root)) }
func (u *user) selected() string { return u.list(u.Doc().Selection().Slots) }

func (u *user) position(name string) geom.Vec3 {
	u.t.Helper()
	return u.entity(name).Transform.Position
}

func (u *user) steps() int {
	_, done := u.Doc().History()
	return done
}

// said returns the console's last line.
func (u *user) said() string {
	lines, _ := u.Scrollback.Since(0)
	return append([]console.Entry{{}}, lines...)[len(lines)].Text
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func wantIn(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q does not hold %q", text, part)
	}
}
