package edit

import (
	"fmt"
	"math"
	"time"

	"plinth/engine/play"
	"plinth/engine/scene"
)

// PreviewMode is what is shown in motion while no level runs.
type PreviewMode string

// The previews. An Animator that has been started runs with any.
const (
	PreviewSelection PreviewMode = "" // its particles
	PreviewAll       PreviewMode = "all"
	PreviewNothing   PreviewMode = "off"
)

// preview is what moves in a scene while it is edited.
type preview struct {
	play.Preview
	mode  PreviewMode
	level *play.Level // nil until it is first asked for
	clock play.Clock
}

// Preview runs the steps that are due for what is to be seen in motion without Play, and returns when
// the next is; false while nothing moves. After an error the preview is switched off.
func (d *Document) Preview(mode *PreviewMode, now time.Time) (due time.Time, moving bool, err error) {
	p := &d.preview
	if d.Running() {
		return due, false, nil
	}
	if p.level == nil {
		p.Selected = func(slot scene.Slot) bool {
			for slot != scene.Root && !d.Selected(slot) {
				slot = d.Scene.Parent(slot)
			}
			return slot != scene.Root && p.mode != PreviewNothing
		}
		p.level, p.clock.Scale = play.StartPreview(d.World, &p.Preview, d.log), 1
	}
	p.mode, p.All = *mode, *mode == PreviewAll
	steps := p.clock.Advance(now)
	if p.level.Idle() { // only a step can tell whether that is still so
		steps = 1
	}
	for ; steps > 0 && err == nil; steps-- {
		err = p.level.Step()
	}
	if err != nil {
		p.level.Close()
		*p, *mode = preview{}, PreviewNothing
		return due, false, fmt.Errorf("the preview is switched off: %w", err)
	} else if p.level.Idle() {
		p.clock.Stop()
		return due, false, nil
	}
	return p.clock.Due(), true, nil
}

// PreviewFor runs every particle system, and each Animator that has been started, for so many seconds of their own time.
func (d *Document) PreviewFor(seconds float64) error {
	level := play.StartPreview(d.World, &play.Preview{All: true, Selected: func(scene.Slot) bool { return false }}, d.log)
	for range int(math.Round(seconds / play.Seconds)) {
		if err := level.Step(); err != nil {
			return err
		}
	}
	return nil
}
