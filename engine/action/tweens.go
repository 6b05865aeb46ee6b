package action

import (
	"slices"

	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Tweens changes fields over time. A field has one at a time: the latest.
type Tweens struct {
	runner  *Runner
	all     []*tween
	byField map[tweenKey]*tween
	move    func(*play.Step)
}

type tweenKey struct {
	entity scene.ID
	field  string
}

type tween struct {
	tweenKey
	path         schema.Path
	from, to     schema.Value
	first, steps int
	ease         Ease
	over         bool
}

func (t *tween) at(now int) schema.Value {
	return Blend(t.from, t.to, t.ease.At(min(float64(now-t.first)/float64(t.steps), 1)))
}

// Start takes a field from what it is now to a value, in so many seconds. With none it is set at once.
func (ts *Tweens) Start(slot scene.Slot, p schema.Path, to schema.Value, seconds float64, ease Ease) error {
	r := ts.runner
	if len(ts.all) == 0 && seconds == 0 {
		return Put(r.Step, slot, p, to)
	}
	t := &tween{tweenKey: tweenKey{r.World.Scene.At(slot).ID, p.String()}, path: p, to: to, first: r.Now, steps: Steps(seconds), ease: ease}
	old := ts.byField[t.tweenKey]
	if t.steps <= 0 {
		if old != nil {
			old.over = true
		}
		return Put(r.Step, slot, p, to)
	}
	var err error
	if t.from, err = Get(r.World, slot, p); err != nil {
		return err
	}
	if old != nil {
		*old = *t
		return nil
	}
	if ts.byField == nil {
		ts.byField = map[tweenKey]*tween{}
	}
	ts.all, ts.byField[t.tweenKey] = append(ts.all, t), t
	return nil
}

// plan moves entities ahead of the other systems. What those then do to the same field, advance overrules.
func (ts *Tweens) plan(f *play.Frame) {
	if len(ts.all) == 0 {
		return
	}
	for _, t := range ts.all {
		if t.path.Type == scene.TransformType && f.World.Blocked(f.World.Scene.Slot(t.entity)) {
			t.first++
		}
	}
	if ts.move == nil {
		ts.move = func(s *play.Step) {
			for _, t := range ts.all {
				if slot, alive := ts.runner.Population.Slot(t.entity); alive && !t.over && t.path.Type == scene.TransformType {
					_ = Put(s, slot, t.path, t.at(ts.runner.Now+1)) // it lies between two values that are valid
				}
			}
		}
	}
	f.Add(ts.move)
}

func (ts *Tweens) advance() {
	r := ts.runner
	ts.all = slices.DeleteFunc(ts.all, func(t *tween) bool {
		slot, alive := r.Population.Slot(t.entity)
		done := !alive || t.over || Put(r.Step, slot, t.path, t.at(r.Now)) != nil || r.Now >= t.first+t.steps // it fails once its component is gone
		if done {
			delete(ts.byField, t.tweenKey)
		}
		return done
	})
}

// goal returns where a field is on its way to, or else what it is.
func (ts *Tweens) goal(slot scene.Slot, p schema.Path) (schema.Value, error) {
	if t := ts.byField[tweenKey{ts.runner.World.Scene.At(slot).ID, p.String()}]; t != nil && !t.over {
		return t.to, nil
	}
	return Get(ts.runner.World, slot, p)
}
