package workspace

import (
	"cmp"
	"slices"

	"plinth/engine/content"
	"plinth/engine/play"
	"plinth/engine/replay"
	"plinth/engine/variable"
	"plinth/engine/world"
	"plinth/project/edit"
)

// trial is the replay of a playtest against the project as it was at one time.
type trial struct {
	*replay.Trial
	of       *Playtest
	versions []int
}

// versions changes with all that a playtest's verdict depends on, but for scenes that are not open.
func (list *Playtests) versions(p *Playtest) []int {
	w := list.w
	all := []int{w.store.Version(), w.Project.Assets.Version()}
	for _, d := range w.open {
		if p.In(d) || d.Prefab() != "" { // a rule may spawn that
			all = append(all, storedOf(d).Edits())
		}
	}
	return all
}

// Current reports whether a playtest's Verdict is of the project as it is now.
func (list *Playtests) Current(p *Playtest) bool {
	return p.Verdict != nil && slices.Equal(p.tried, list.versions(p))
}

func (list *Playtests) begin(p *Playtest) {
	w, variables := list.w, new(variable.Table)
	variables.Become(w.shown.project.Variables)
	list.dropTrial()
	list.trial = &trial{of: p, Trial: replay.NewTrial(p.Playtest, replay.Project{
		Bindings: w.Bindings().WithDefaults(), Game: play.Game{Variables: variables, Prefab: w.Prefabs.Entities}, Find: w.Scenes.findReferred, Open: w.worldToRun,
	})}
	list.trial.versions = list.versions(p)
}

func (list *Playtests) dropTrial() {
	if list.trial != nil {
		list.trial.Close()
		list.trial = nil
	}
}

// advance runs steps of the trial for as long as more says.
func (list *Playtests) advance(more func() bool) {
	t := list.trial
	for list.trial != nil && more() {
		if verdict := t.Advance(); verdict != nil {
			t.of.Verdict, t.of.tried, list.trial = verdict, list.versions(t.of), nil
		}
	}
	t.versions = list.versions(t.of) // a scene that it has opened may have loaded assets
}

// Test gives a playtest that can be read its Verdict now, unless that is current.
func (list *Playtests) Test(p *Playtest) error {
	if p.Err != nil || list.Current(p) {
		return p.Err
	}
	if err := list.w.Assets.Await(); err != nil {
		return err
	}
	list.begin(p)
	list.advance(func() bool { return true })
	return nil
}

// Due returns a playtest that goes through a scene and has no current verdict, or nil.
func (list *Playtests) Due(d *edit.Document) *Playtest {
	for _, p := range list.All() {
		if p.In(d) && !list.Current(p) {
			return p
		}
	}
	return nil
}

// TestSome is Test in parts: it runs steps for as long as more says, and goes on from there the next time, unless the project has changed.
// It is false if it must wait for a drag to end or for assets to load.
func (list *Playtests) TestSome(p *Playtest, more func() bool) bool {
	if list.w.dragging() || list.w.Project.Assets.Pending() > 0 {
		return false
	}
	if t := list.trial; t == nil || t.of != p || !slices.Equal(t.versions, list.versions(p)) {
		list.begin(p)
	}
	list.advance(more)
	return true
}

// worldToRun returns a world of a scene as it is now, without opening that.
func (w *Workspace) worldToRun(name string) (*world.World, error) {
	if d := w.Opened(name); d != nil {
		d.CancelGesture()
		defer d.ShowOverlay()
		return d.World.Fork(), nil
	}
	file, _, err := w.Scenes.read(name)
	if err != nil {
		return nil, err
	}
	if err := w.Assets.take(file.Assets); err != nil {
		return nil, err
	}
	w.Prefabs.follow(true)
	s, err := w.Prefabs.library.Resolve(file.Scene, content.PrefabName(name))
	if err == nil {
		err = cmp.Or(w.Prefabs.loadAssets(), w.Assets.Await())
	}
	if err != nil {
		return nil, err
	}
	s.Changes()
	return world.New(s, w.Project.Assets), nil
}
