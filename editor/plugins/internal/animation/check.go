package animation

import (
	"fmt"
	"strconv"
	"strings"

	"plinth/engine/action"
	"plinth/engine/plugins/animation"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/check"
	"plinth/project/edit"
)

// An index comes to mean another clip when a re-export adds one, so Problems lists those that are stored.
func init() {
	check.Register(func(d *edit.Document, report func(check.Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			if a := scene.Get[animation.Animator](e); a != nil {
				checkAnimator(d.World.Context(slot), slot, a, report)
			}
			for _, c := range e.Components {
				if holder, ok := c.Data.(action.Holder); ok {
					checkActions(d, slot, c.Type.Name, holder.Actions(), report)
				}
			}
		}
	})
}

func checkAnimator(c scene.Context, slot scene.Slot, a *animation.Animator, report func(check.Problem)) {
	if c.Pose == nil || len(c.Pose.Rig.Model.Clips) < 2 {
		return
	}
	name, byIndex := c.Pose.Rig.Model.ClipAt(a.Clip)
	if !byIndex {
		return
	}
	title := "Choose " + name + " by name"
	report(check.Problem{
		Text: fmt.Sprintf("its Animator plays clip %s, which is now %q; after a re-export an index can mean another clip", a.Clip, name),
		Fixes: []check.Fix{{Title: title, Op: edit.Op{Label: title, Run: func(e *edit.Edit) error {
			return e.Pin([]scene.Slot{slot}, animation.Type)
		}}}},
	})
}

func checkActions(d *edit.Document, slot scene.Slot, holder string, actions []action.Action, report func(check.Problem)) {
	for _, a := range actions {
		if a.Do != action.Set || !strings.EqualFold(strings.TrimSpace(a.Field), "Animator.clip") {
			continue
		}
		target := slot
		if d.Scene.Get(a.Target) != nil {
			target = d.Scene.Slot(a.Target)
		}
		pose := renderable.Of(d.World).Poses.Current(target)
		if pose == nil {
			continue
		}
		clip := strings.TrimSpace(a.Value)
		if unquoted, err := strconv.Unquote(clip); err == nil {
			clip = unquoted
		}
		if name, byIndex := pose.Rig.Model.ClipAt(clip); byIndex {
			report(check.Problem{Text: fmt.Sprintf("its %s sets clip %s, which is now %q; give the name, since after a re-export an index can mean another clip", holder, clip, name)})
		} else if clip != "" && pose.Rig.Model.Clip(clip) < 0 && !pose.Rig.Model.Placeholder() {
			report(check.Problem{Text: fmt.Sprintf("its %s sets the clip %.100q, which the model of %s does not have", holder, clip, d.Scene.At(target).Name)})
		}
	}
}
