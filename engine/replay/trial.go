package replay

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"plinth/engine/audio"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// parted is how far the player must be from the recorded route to have left it, in metres.
const parted = 0.1

// Project is what a trial plays.
type Project struct {
	Bindings input.Bindings
	Game     play.Game // as it begins
	// Find returns the name that a scene has now, and Open a world of it that the trial may keep.
	Find func(name string) (string, error)
	Open func(name string) (*world.World, error)
}

// Trial replays a playtest where nobody sees it.
type Trial struct {
	recorder
	test    *content.Playtest
	project Project
	stage   play.Place
	verdict Verdict
	reached int // of the playtest's goals
}

// Verdict is how a replay has gone.
type Verdict struct {
	Missed  *content.ReachedGoal // the first goal that it no longer reaches in its turn, or nil
	Err     error                // that has ended it early
	Parting *Parting             // nil if it has kept to the recorded route
	Visits  []content.Visit      // its route now
}

// Passed reports whether it reaches the goals that it did, in that order.
func (v *Verdict) Passed() bool { return v.Missed == nil && v.Err == nil }

// Parting is where a replay first leaves the recorded route.
type Parting struct {
	Scene  string
	Step   int
	At     geom.Vec3
	Entity scene.ID // that the player has met there, or 0
	Met    string
}

// Text says why it has failed, after the name of its playtest.
func (v *Verdict) Text() string {
	var parts []string
	if v.Missed != nil {
		parts = append(parts, "no longer reaches "+v.Missed.Name)
	}
	if v.Err != nil {
		parts = append(parts, "stops with an error: "+v.Err.Error())
	}
	if p := v.Parting; p != nil {
		parts = append(parts, fmt.Sprintf("it parts from the recording after %.1f s, at %.2f %.2f %.2f in %s, %s",
			float64(p.Step)*play.Seconds, p.At[0]+0, p.At[1]+0, p.At[2]+0, p.Scene, p.Met))
	} else if v.Err == nil {
		parts = append(parts, "its route is the same, so the Goal has moved, changed or gone")
	}
	return strings.Join(parts, "; ")
}

// NewTrial runs no step yet. It must be run to its end, or closed.
func NewTrial(test *content.Playtest, project Project) *Trial {
	log := slog.New(slog.DiscardHandler)
	t := &Trial{test: test, project: project}
	t.host, t.tape = play.NewHost(project.Bindings, audio.New(nil, log), log), test.Input
	t.host.Game, t.host.Observer, t.host.Quiet = project.Game, t, true
	t.stage.OnSwitch = t.open
	t.stage.OnRestart = func() error { return t.open(t.current().scene) }
	t.verdict.Err = t.open(test.Visits[0].Scene)
	return t
}

func (t *Trial) open(name string) error {
	name, err := t.project.Find(name)
	if err != nil {
		return err
	}
	w, err := t.project.Open(name)
	if err != nil {
		return err
	}
	if t.visits == nil && t.test.Start != nil {
		tx := w.Scene.Begin()
		err = Place(tx, t.test.Start)
		tx.Commit()
		w.Follow(w.Scene.Changes())
	}
	t.host.Run(&t.stage, w)
	t.enter(t.stage.Level(), name)
	return err
}

// Place puts the player where a playtest starts.
func Place(tx *scene.Tx, start *content.PlayerStart) error {
	e := tx.Scene.Get(start.Entity)
	if e == nil || start.Entity == scene.SettingsID {
		return errors.New("the player that it was recorded with has been deleted")
	}
	e = e.Copy()
	e.Transform.Position, e.Transform.Rotation = start.Position, start.Rotation
	return tx.Put(tx.Scene.Slot(e.ID), e)
}

// Advance runs one more step. Once there is none left to run, it closes the trial and returns the verdict; until then nil.
func (t *Trial) Advance() *Verdict {
	allReached := t.reached == len(t.test.Goals)
	if t.verdict.Err == nil && t.now < t.test.Steps && (!allReached || t.reached == 0) {
		t.verdict.Err = t.host.Step(nil)
		return nil
	}
	if !allReached {
		t.verdict.Missed = &t.test.Goals[t.reached]
	}
	t.verdict.Visits = t.Playtest().Visits
	t.Close()
	return new(t.verdict)
}

// Close ends it.
func (t *Trial) Close() { t.host.End(&t.stage) }

// BeforeStep makes it a [play.Observer].
func (t *Trial) BeforeStep() { t.host.Input.Play(&t.tape, t.now) }

// AfterStep makes it a [play.Observer].
func (t *Trial) AfterStep() {
	known := len(t.goals)
	t.recorder.AfterStep()
	for fresh := slices.Clone(t.goals[known:]); t.reached < len(t.test.Goals); t.reached++ { // within a step they have no order
		wanted := t.test.Goals[t.reached]
		i := slices.IndexFunc(fresh, func(g content.ReachedGoal) bool {
			return g.Entity == wanted.Entity || g.Name == wanted.Name && t.level.World.Scene.Get(wanted.Entity) == nil // it may have been made anew
		})
		if i < 0 {
			break
		}
		fresh = slices.Delete(fresh, i, i+1)
	}
	if t.verdict.Parting == nil {
		t.compare()
	}
}

// compare looks whether the player is where it was at this step of the recording.
func (t *Trial) compare() {
	v, i := t.current(), len(t.visits)-1
	at, has := t.place()
	part := func(entity scene.ID, met string) { t.verdict.Parting = &Parting{v.scene, t.now, at, entity, met} }
	if !has {
		if i < len(t.test.Visits) && (t.now-v.first)/content.RouteStride < len(t.test.Visits[i].Route) && v.route != nil {
			at = v.route[len(v.route)-1]
			part(lastEvent(t.level, "where the player is gone"))
		}
		return
	}
	recorded, next := t.test.Visits[min(i, len(t.test.Visits)-1)], t.test.Steps+1
	if i+1 < len(t.test.Visits) {
		next = t.test.Visits[i+1].Step
	}
	point := (t.now-recorded.Step)/content.RouteStride - 1
	switch {
	case t.level.Ending() && t.now < next:
		part(lastEvent(t.level, "where the scene now ends"))
	case !t.level.Ending() && t.now >= next:
		part(0, "where the scene ended, and now goes on")
	case (t.now-recorded.Step)%content.RouteStride == 0 && point >= 0 && point < len(recorded.Route) && recorded.Route[point].Sub(at).Len() > parted:
		part(whatItMet(t.level, recorded.Route[point]))
	}
}
