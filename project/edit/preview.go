package edit

import (
	"fmt"
	"time"

	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// preview is what moves in a scene while it is edited.
type preview struct {
	play.Preview
	level *play.Level // nil until it is first asked for
	clock play.Clock
}

// Preview runs the steps that are due for what is to be seen in motion without Play, and returns when
// the next is; false while nothing moves. After an error the preview is switched off.
func (d *Document) Preview(now time.Time) (due time.Time, moving bool, err error) {
	p, mode := &d.preview, &d.World.System.UI.Preview
	if d.running {
		return due, false, nil
	}
	if p.level == nil {
		p.Selected = func(slot scene.Slot) bool {
			for slot != scene.Root && !d.Selected(slot) {
				slot = d.Scene.Parent(slot)
			}
			return slot != scene.Root && *mode != world.PreviewNothing
		}
		p.level, p.clock.Scale = play.StartPreview(d.World, &p.Preview, d.log), 1
	}
	p.All = *mode == world.PreviewAll
	steps := p.clock.Advance(now)
	if p.level.Idle() { // only a step can tell whether that is still so
		steps = 1
	}
	for ; steps > 0 && err == nil; steps-- {
		err = p.level.Step()
	}
	if err != nil {
		p.level.Close()
		*p, *mode = preview{}, world.PreviewNothing
		return due, false, fmt.Errorf("the preview is switched off: %w", err)
	} else if p.level.Idle() {
		p.clock.Stop()
		return due, false, nil
	}
	return p.clock.Due(), true, nil
}
