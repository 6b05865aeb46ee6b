package shell

import (
	"time"

	"plinth/project/edit"
	"plinth/project/survey"
)

// How playtests are replayed while the editor is idle.
const (
	trialRest  = 300 * time.Millisecond // that the scene must have been left alone
	trialSlice = 4 * time.Millisecond   // between two looks at the input
)

// surveying keeps up what is known of how the current scene plays: its navigation mesh, the player's reach, and its playtests.
type surveying struct {
	part
	doc, source *edit.Document // that have had jobs
	version     int
	since       time.Time // when the source came to that version
}

// follow starts and ends the jobs.
func (v *surveying) follow() error {
	if v.shell.project == nil {
		v.stop()
	} else if v.followScene() {
		v.Again()
	}
	return nil
}

// followScene reports whether there is something new to show.
func (v *surveying) followScene() (news bool) {
	doc, view, wake := v.Doc(), v.shell.Viewport(), v.shell.platform.Wake
	if doc != v.doc {
		v.stop()
		v.doc, v.source = doc, doc.Source()
	}
	if doc.World.Assets.Pending() > 0 {
		return false
	}
	size, hasAgents := survey.SizeFor(doc.World, doc.Selection().Active)
	if mesh := &survey.Of(doc).Navigation; view.ShowsNavigation() || hasAgents && !doc.Running() && !doc.World.Is2D() { // so that play finds it built
		news = mesh.Follow(size, view.Camera.Pivot, wake) && view.ShowsNavigation()
	} else {
		mesh.Stop()
	}
	if reach, whole := &survey.Of(v.source).Reach, v.Session.Settings.Surveys.Reach; whole || reach.Wanted() && !v.source.Dragging() {
		news = reach.Follow(whole, wake) || news
	} else {
		reach.Stop()
	}
	return news
}

func (v *surveying) stop() {
	if v.doc != nil {
		survey.Of(v.doc).Stop()
		survey.Of(v.source).Stop()
		v.doc, v.source = nil, nil
	}
}

// replay runs a little of a playtest that is out of date, and reports whether there may be more to do at once.
func (v *surveying) replay(now time.Time) bool {
	w, doc := v.Session.Workspace, v.Doc()
	if w.Playing() != nil || doc.Overlay() != nil {
		return false
	}
	test := w.Playtests.Due(doc)
	if test == nil {
		return false
	}
	if doc.World.Version() != v.version {
		v.version, v.since = doc.World.Version(), now
	}
	if due := v.since.Add(trialRest); now.Before(due) {
		v.WakeAt(due)
		return false
	}
	began := time.Now()
	return w.Playtests.TestSome(test, func() bool { return time.Since(began) < trialSlice })
}
