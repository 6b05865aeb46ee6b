package action

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// The verbs that need no other package.
const (
	Set      Verb = "set"
	Add      Verb = "add"
	Tween    Verb = "tween"
	Show     Verb = "show"
	Hide     Verb = "hide"
	Wait     Verb = "wait"
	Tell     Verb = "send"
	Spawn    Verb = "spawn"
	Destroy  Verb = "destroy"
	Teleport Verb = "teleport"
	Camera   Verb = "camera"
	Return   Verb = "return"
	Switch   Verb = "scene"
	Restart  Verb = "restart"
)

func init() {
	target := []string{"target"}
	for _, k := range []Kind{
		{Verb: Set, Uses: []string{"target", "field", "variable", "value"}, Words: "{field} of {target} to {value}", Check: checkField, Run: changeField},
		{Verb: Add, Uses: []string{"target", "variable", "value"}, Words: "{value} to {variable} of {target}", Check: needsVariable, Run: checked(needsVariable, nil)},
		{
			Verb: Tween, Uses: []string{"target", "field", "by", "value", "seconds", "ease"}, Words: "{field} of {target} {by} {value} over {seconds} {ease}",
			Check: checkField, Run: changeField,
		},
		{Verb: Show, Uses: target, Run: showOrHide},
		{Verb: Hide, Uses: target, Run: showOrHide},
		{Verb: Wait, Uses: []string{"seconds"}, Run: checked(nil, func(c *Call) { c.wait = max(Steps(c.Action.Seconds), 1) })},
		{Verb: Tell, Uses: []string{"target", "name"}, Words: "{name} to {target}", Check: needsName, Run: checked(needsName, send)},
		{Verb: Spawn, Uses: []string{"target", "prefab"}, Words: "{prefab} at {target}", Check: needsPrefab, Run: spawn},
		{Verb: Destroy, Uses: target, Run: checked(nil, func(c *Call) { c.Runner.Population.Destroy(c.Target) })},
		{Verb: Teleport, Uses: []string{"target", "to"}, Words: "{target} to {to}", Run: teleport},
		{Verb: Camera, Uses: []string{"target", "seconds"}, Title: "Look through", Words: "{target} over {seconds}", Check: needsCamera, Run: checked(needsCamera, cut)},
		{Verb: Return, Uses: []string{"seconds"}, Title: "Return the view", Words: "over {seconds}", Run: checked(nil, cut)},
		{Verb: Switch, Uses: []string{"scene"}, Title: "Switch to", Check: needsScene, Run: checked(needsScene, func(c *Call) { c.Switch(strings.TrimSpace(c.Action.Scene)) })},
		{Verb: Restart, Words: "the scene", Run: checked(nil, func(c *Call) { c.Restart() })},
	} {
		Register(k)
	}
}

// checked makes a Run of a check and of what cannot fail after it. Either may be nil.
func checked(check func(*Action, scene.Context, *scene.Entity) error, run func(*Call)) func(*Call) error {
	return func(c *Call) error {
		if check != nil {
			if err := check(c.Action, c.World.Context(c.Subject), c.World.Scene.At(c.Target)); err != nil {
				return err
			}
		}
		if run != nil {
			run(c)
		}
		return nil
	}
}

func needs(text, problem string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New(problem)
	}
	return nil
}

func needsScene(a *Action, _ scene.Context, _ *scene.Entity) error {
	return needs(a.Scene, "it names no scene to switch to")
}

func needsVariable(a *Action, _ scene.Context, _ *scene.Entity) error {
	return needs(a.Variable, "it names no variable to add to")
}

func needsName(a *Action, _ scene.Context, _ *scene.Entity) error {
	return needs(a.Name, "the message needs a name")
}

func needsPrefab(a *Action, _ scene.Context, _ *scene.Entity) error {
	return needs(a.Prefab, "it names no prefab to spawn")
}

func needsCamera(_ *Action, _ scene.Context, target *scene.Entity) error {
	if target.Component(component.CameraType) == nil {
		return fmt.Errorf("%s has no Camera to look through", target.Name)
	}
	return nil
}

func checkField(a *Action, c scene.Context, target *scene.Entity) error {
	p, v, err := a.Assignment(c)
	if err != nil {
		return err
	}
	if a.By && a.Uses("by") {
		v = p.Field.Zero()
	}
	return SetField(target.Copy(), p, v)
}

func changeField(c *Call) error {
	a, seconds := c.Action, 0.0
	p, v, err := a.Assignment(c.World.Context(c.Subject))
	if err != nil {
		return err
	}
	if a.Do == Tween {
		seconds = a.Seconds
	}
	if a.By && a.Uses("by") {
		old, err := c.Runner.Tweens.goal(c.Target, p)
		if err != nil {
			return err
		}
		v, _ = Combine(func(x []float64) float64 { return x[0] + x[1] }, old, v) // or else it stays
	}
	return c.Runner.Tweens.Start(c.Target, p, v, seconds, a.Ease)
}

func showOrHide(c *Call) error {
	c.ChangeTarget(func(e *scene.Entity) error {
		e.Hidden = c.Action.Do == Hide
		return nil
	})
	return nil
}

func send(c *Call) {
	other := cmp.Or(c.list.Other, c.list.Entity)
	c.Runner.Raise(Event{Kind: Message, Entity: c.World.Scene.At(c.Target).ID, Other: other, Name: strings.TrimSpace(c.Action.Name)})
}

func spawn(c *Call) error {
	if err := needsPrefab(c.Action, scene.Context{}, nil); err != nil {
		return err
	}
	pose := c.World.NextMatrix(c.Target)
	_, err := c.Runner.Population.Spawn(strings.TrimSpace(c.Action.Prefab), &pose)
	if c.Runner.runaway {
		c.Runner.RunAway(err)
		return nil
	}
	return err
}

func cut(c *Call) {
	var camera scene.ID
	if c.Action.Do == Camera {
		camera = c.World.Scene.At(c.Target).ID
	}
	c.Runner.director.cut(camera, c.Action.Seconds)
}

func teleport(c *Call) error {
	to, err := c.follow(c.Action.To)
	if err != nil {
		return err
	}
	pose := c.World.NextMatrix(to)
	if err := MoveTo(c.Step, c.Target, pose.Origin); err != nil {
		return err
	}
	if scene.Has[component.Character](c.World.Scene.At(c.Target)) {
		back := pose.Axes[2]
		return Face(c.Step, c.Target, geom.Vec3{-back[0], 0, -back[2]})
	}
	return nil
}
