package animation

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/internal/spelling"
)

// ClipVerb is that of the action which plays a clip from its start.
const ClipVerb action.Verb = "clip"

func init() {
	action.Register(action.Kind{
		Verb: ClipVerb, Uses: []string{"target", "name"}, Title: "Play the clip", Words: "{name} of {target}",
		Check: checkClip, Names: clipNames, Run: playClip,
	})
}

func clipNames(c scene.Context) (names []string) {
	if c.Pose != nil {
		for _, clip := range c.Pose.Rig.Model.Clips {
			names = append(names, clip.Name)
		}
	}
	return names
}

func checkClip(a *action.Action, c scene.Context, target *scene.Entity) error {
	if target.Component(Type) == nil {
		return fmt.Errorf("%s has no Animator to play a clip; give it one, or choose a target that has", target.Name)
	}
	m := scene.Get[component.Model](target)
	if m == nil {
		return nil // its Animator tells
	}
	model, _ := c.Assets.Model(m.Asset) // likewise
	if model == nil || model.Placeholder() || slices.ContainsFunc(model.Clips, func(clip asset.Clip) bool { return spelling.Same(clip.Name, strings.TrimSpace(a.Name)) }) {
		return nil
	}
	return fmt.Errorf("the model of %s has no clip %.100q", target.Name, a.Name)
}

func playClip(c *action.Call) error {
	if err := checkClip(c.Action, c.World.Context(c.Subject), c.World.Scene.At(c.Target)); err != nil {
		return err
	}
	name := strings.TrimSpace(c.Action.Name)
	if shown := renderable.Of(c.World).Poses.Current(c.Target); shown != nil && shown.Clip() == shown.Rig.Clip(name) {
		shown.Seek(0)
	}
	c.ChangeTarget(func(e *scene.Entity) error {
		e.Set(Type, e.Component(Type).(*Animator).WithClip(name))
		return nil
	})
	return nil
}
