package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/replay"
	"plinth/engine/scene"
	"plinth/internal/spelling"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// Playtests is the project's recorded plays.
type Playtests struct {
	w       *Workspace
	all     []*Playtest
	listed  bool
	version int       // the store's, when they were listed
	last    recording // of the play that has run last
	trial   *trial    // that is under way, or nil
}

// Playtest is one of them. Another takes its place when it is recorded again.
type Playtest struct {
	Name              string
	*content.Playtest // nil if it cannot be read
	Err               error
	// Verdict is that of its last replay, or nil.
	Verdict *replay.Verdict

	stored *store.Document
	edits  int
	tried  []int // the versions of all that the last replay depended on
}

// recording is a play, or why it cannot be kept.
type recording struct {
	*content.Playtest
	err       error
	commanded bool
}

// Refresh has the folder listed again.
func (list *Playtests) Refresh() { list.listed = false }

// All lists them by name, as they will be once the project is saved. The caller must not change them.
func (list *Playtests) All() []*Playtest {
	s := list.w.store
	if list.listed && list.version == s.Version() {
		return list.all
	}
	var all []*Playtest
	for _, path := range slices.Sorted(slices.Values(s.Neighbours(content.PlaytestPath(""), nil))) {
		if content.PlaytestName(path) != "" {
			all = append(all, list.read(path))
		}
	}
	list.all, list.listed, list.version = all, true, s.Version()
	return all
}

func (list *Playtests) read(path string) *Playtest {
	p := &Playtest{Name: content.PlaytestName(path)}
	p.stored, p.Err = list.w.store.Open(path)
	if p.Err != nil {
		return p
	}
	p.edits = p.stored.Edits()
	if i := slices.IndexFunc(list.all, func(old *Playtest) bool { return old.stored == p.stored && old.edits == p.edits && old.Err == nil }); i >= 0 {
		list.all[i].Name = p.Name
		return list.all[i]
	}
	text, err := p.stored.Text()
	if err == nil {
		p.Playtest, err = content.DecodePlaytest(path, text)
	}
	p.Err = err
	return p
}

// Names lists their names.
func (list *Playtests) Names() (names []string) {
	for _, p := range list.All() {
		names = append(names, p.Name)
	}
	return names
}

// Find takes a name in any letter case. What it returns may be damaged.
func (list *Playtests) Find(name string) (*Playtest, error) {
	list.Refresh()
	for _, p := range list.All() {
		if spelling.Same(p.Name, name) {
			return p, nil
		}
	}
	if names := list.Names(); names != nil {
		return nil, fmt.Errorf("there is no playtest %q; did you mean %q?", name, spelling.Nearest(name, names))
	}
	return nil, fmt.Errorf("there is no playtest %q; make one with `record`", name)
}

// FreeName returns one for a new playtest.
func (list *Playtests) FreeName() string {
	return content.PlaytestName(list.w.store.FreePath(content.PlaytestPath(list.w.Current.Title()+" run"), nil))
}

// Record starts play, which becomes the playtest of that name when it stops.
func (list *Playtests) Record(name string) error {
	w := list.w
	if err := cmp.Or(folder.CheckPlaytestName(name), w.mayEdit()); err != nil {
		return err
	}
	if w.Current.Prefab() != "" {
		return errPrefabPlay
	}
	if err := w.StartPlay(edit.Op{}); err != nil {
		return err
	}
	w.play.Recording = name
	return nil
}

var errPrefabPlay = errors.New("a playtest begins in a scene, and this is a prefab")

func startOf(l *play.Level) *content.PlayerStart {
	if l.Player() == scene.Root {
		return nil
	}
	e := l.World.Scene.At(l.Player())
	return &content.PlayerStart{Entity: e.ID, Position: e.Transform.Position, Rotation: e.Transform.Rotation}
}

func (p *Play) recording() recording {
	r := recording{Playtest: p.History.Playtest(), commanded: p.History.Commanded()}
	r.Start = p.start
	switch first := p.sources[0]; {
	case first.Prefab() != "":
		r.err = errPrefabPlay
	case r.Start != nil && first.Scene.Get(r.Start.Entity) == nil:
		r.err = errors.New("its player was there for that play only; add a Walker to the scene, and play again")
	case r.Steps > content.MaxPlaytestSteps:
		r.err = errors.New("a playtest may be at most an hour long")
	}
	return r
}

// CanKeep says why there is no play to keep, or is nil.
func (list *Playtests) CanKeep() error {
	if list.w.play == nil && list.last.Playtest == nil {
		return errors.New("nothing has been played yet")
	}
	return nil
}

// Keep makes a playtest of the last play, in place of any of that name, as an undo step. A play that still runs is kept when it stops.
func (list *Playtests) Keep(name string) error {
	if err := cmp.Or(list.CanKeep(), folder.CheckPlaytestName(name)); err != nil {
		return err
	}
	w, r := list.w, list.last
	if w.play != nil {
		w.play.Recording = name
		return nil
	}
	if r.err != nil {
		return r.err
	}
	if old, err := list.Find(name); err == nil {
		name = old.Name
	}
	if err := w.record("Record · "+name, func(b *store.Batch) error { return list.put(b, content.PlaytestPath(name), r.Encode()) }); err != nil {
		return err
	}
	if r.commanded {
		w.log.Warn("a playtest keeps only the controls, so it will run without the messages, variables and switches of scene that you gave it")
	}
	if r.Goals == nil {
		w.log.Warn("the playtest " + name + " has reached no Goal, so only an error can make it fail")
	}
	return nil
}

func (list *Playtests) put(b *store.Batch, path string, text []byte) error {
	s := list.w.store
	if s.CheckFree(path, nil) != nil {
		old, err := s.Open(path)
		if err != nil {
			return fmt.Errorf("fix or delete the file first: %w", err)
		}
		return b.Rewrite(old, text)
	}
	file, err := document.Playtest.Decode(path, text)
	if err != nil {
		return err
	}
	stored, err := s.Prepare(document.Playtest, path, file.Scene)
	if err != nil {
		return err
	}
	return b.Do(store.Create(stored))
}

func (list *Playtests) findWhole(name string) (*Playtest, error) {
	p, err := list.Find(name)
	if err != nil {
		return nil, err
	}
	return p, p.Err
}

// Delete removes one, as an undo step.
func (list *Playtests) Delete(name string) error {
	p, err := list.findWhole(name)
	if err != nil {
		return err
	}
	return list.w.record("Delete playtest · "+p.Name, func(b *store.Batch) error { return b.Do(store.Delete(p.stored)) })
}

// Rename gives one another name, as an undo step.
func (list *Playtests) Rename(old, name string) error {
	p, err := list.findWhole(old)
	if err != nil {
		return err
	}
	path := content.PlaytestPath(strings.TrimSpace(name))
	if err := cmp.Or(folder.CheckPlaytestName(name), list.w.store.CheckFree(path, p.stored)); err != nil {
		return err
	}
	return list.w.record("Rename playtest · "+name, func(b *store.Batch) error { return b.Do(store.Rename(p.stored, path)) })
}

// Replay goes to a playtest's scene, and starts play with its input.
func (list *Playtests) Replay(name string) error {
	w := list.w
	if w.play != nil {
		return errRunning
	}
	p, err := list.findWhole(name)
	if err != nil {
		return err
	}
	first, err := w.Scenes.findReferred(p.Visits[0].Scene)
	if err != nil {
		return err
	}
	var setup edit.Op
	if p.Start != nil {
		setup.Run = func(e *edit.Edit) error { return replay.Place(e.Tx, p.Start) }
	}
	if err := w.Switch(first); err != nil {
		return err
	}
	if err := w.StartPlay(setup); err != nil {
		return err
	}
	w.play.History.Load(&p.Input, p.Steps)
	return nil
}

// Routes returns those of some visits that were to a scene, also under an earlier name.
func Routes(d *edit.Document, visits []content.Visit) (routes [][]geom.Vec3) {
	for _, v := range visits {
		if isScene(d, v.Scene) {
			routes = append(routes, v.Route)
		}
	}
	return routes
}

func isScene(d *edit.Document, name string) bool {
	same := func(each string) bool { return spelling.Same(each, name) }
	d = d.Source()
	if same(d.Name) || !slices.ContainsFunc(content.FormerNames(d.Scene.At(scene.Root)), same) {
		return same(d.Name)
	}
	return !slices.ContainsFunc(Of(d).Scenes.Names(), same)
}

// In reports whether the playtest goes through a scene.
func (p *Playtest) In(d *edit.Document) bool {
	return p.Playtest != nil && slices.ContainsFunc(p.Visits, func(v content.Visit) bool { return isScene(d, v.Scene) })
}

// Summary says how it has fared, after its name.
func (p *Playtest) Summary() string {
	switch {
	case p.Err != nil:
		return "cannot be read: " + p.Err.Error()
	case p.Verdict != nil && !p.Verdict.Passed():
		return p.Verdict.Text()
	case len(p.Goals) == 0:
		return fmt.Sprintf("plays for %.1f s, and reaches no Goal", float64(p.Steps)*play.Seconds)
	}
	var names []string
	for _, goal := range p.Goals {
		names = append(names, goal.Name)
	}
	return fmt.Sprintf("reaches %s in %.1f s", strings.Join(names, ", then "), float64(p.Goals[len(p.Goals)-1].Step)*play.Seconds)
}

// Failed reports whether it cannot be read, or its last replay has failed.
func (p *Playtest) Failed() bool { return p.Err != nil || p.Verdict != nil && !p.Verdict.Passed() }

// Line returns it as `plinth test` prints it, on one line whatever names hold.
func (p *Playtest) Line() string {
	word := "ok"
	if p.Failed() {
		word = "FAIL"
	}
	return strings.Join(strings.Fields(word+": "+p.Name+" "+p.Summary()), " ")
}
