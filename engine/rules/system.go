package rules

import (
	"iter"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/engine/world"
)

func init() {
	play.Register(play.Plugin{Name: "Rules", Start: func(*play.Level) play.System { return &system{byEntity: map[scene.ID][]*running{}} }})
}

// system looks at a rule only when its event comes.
type system struct {
	roster   world.Roster
	byEntity map[scene.ID][]*running
	watchers map[string][]*running // the when rules, by each variable that they read; nil while out of date
}

// running is a rule of one entity, with what it remembers. That outlasts a tweak.
type running struct {
	Rule
	entity      scene.ID
	key         string
	fired, held bool
	timer       int // counts the times that its timer has been set or stopped
}

func (*system) Plan(*play.Frame)       {}
func (*system) Advance(*action.Runner) {}

func (sys *system) Follow(r *action.Runner) {
	sys.roster.Follow(r.World, Type, func(_ scene.Slot, id scene.ID, data schema.Data) {
		old := sys.byEntity[id]
		delete(sys.byEntity, id)
		if now, ok := data.(*Rules); ok {
			for _, key := range now.Keys() {
				rule := &running{entity: id, key: key}
				if i := slices.IndexFunc(old, func(each *running) bool { return each.key == key }); i >= 0 {
					rule = old[i]
					old = slices.Delete(old, i, i+1)
				}
				sys.byEntity[id] = append(sys.byEntity[id], rule)
				sys.revise(r, rule, now.Rules[key])
			}
		}
		for _, gone := range old {
			sys.revise(r, gone, Rule{})
		}
	})
}

func (sys *system) revise(r *action.Runner, rule *running, now Rule) {
	old, event := rule.Rule, action.Event{Kind: now.On, Entity: rule.entity}
	rule.Rule = now
	if old.On == now.On && old.Seconds == now.Seconds && (now.On != action.When || old.If == now.If) {
		return
	}
	rule.timer++
	if old.On == action.When || now.On == action.When {
		sys.watchers = nil
	}
	switch {
	case now.On == action.Start:
		r.Schedule(event, func() { rule.answer(r, event) })
	case now.On == action.When:
		r.Schedule(event, func() { rule.watch(r) })
	case now.On == action.Timer && now.Seconds > 0:
		rule.tick(r, r.Now, 1)
	}
}

// tick sets the timer for its n-th time since a step, so that it does not drift.
func (rule *running) tick(r *action.Runner, since, n int) {
	timer, event := rule.timer, action.Event{Kind: action.Timer, Entity: rule.entity}
	r.After(since+action.Steps(rule.Seconds*float64(n))-r.Now, func() {
		if rule.timer == timer {
			r.Schedule(event, func() { rule.answer(r, event) })
			rule.tick(r, since, n+1)
		}
	})
}

func (sys *system) Handle(r *action.Runner, e action.Event) {
	switch {
	case e.Kind != action.Changed:
		var due []*running // all are judged before any acts, so that "if open" and "if not open" make a switch
		for _, rule := range sys.byEntity[e.Entity] {
			if rule.answers(e.Kind, e.Name) && rule.judge(r, e) {
				due = append(due, rule)
			}
		}
		for _, rule := range due {
			rule.perform(r, e.Other)
		}
	case e.Entity == 0:
		for _, rule := range sys.watching(r, e.Name) {
			rule.watch(r)
		}
	default:
		for _, slot := range r.World.Scene.Subtree(nil, r.World.Scene.Slot(e.Entity)) {
			for _, rule := range sys.byEntity[r.World.Scene.At(slot).ID] {
				rule.watch(r)
			}
		}
	}
}

func (sys *system) watching(r *action.Runner, name string) []*running {
	if sys.watchers != nil {
		return sys.watchers[name]
	}
	sys.watchers = map[string][]*running{}
	for _, listed := range sys.roster.All() {
		for _, rule := range sys.byEntity[listed.ID] {
			if rule.On != action.When {
				continue
			}
			if condition, err := r.Variables.Compile(rule.If); err == nil {
				for _, each := range condition.Names {
					sys.watchers[each] = append(sys.watchers[each], rule)
				}
			}
		}
	}
	return sys.watchers[name]
}

// Usables makes it [action.Usables].
func (sys *system) Usables() iter.Seq[scene.Slot] {
	usable := func(rule *running) bool { return rule.On == action.Use && !rule.spent() }
	return func(yield func(scene.Slot) bool) {
		for _, listed := range sys.roster.All() {
			if slices.ContainsFunc(sys.byEntity[listed.ID], usable) && !yield(listed.Slot) {
				return
			}
		}
	}
}

func (rule *running) spent() bool { return rule.Once && rule.fired }

// holds is false for an entity that is gone, and with a warning for a condition that cannot be worked out.
func (rule *running) holds(r *action.Runner) bool {
	slot, alive := r.Population.Slot(rule.entity)
	if !alive || !rule.Conditional() && rule.On != action.When {
		return alive
	}
	condition, err := r.Variables.Compile(rule.If)
	var v variable.Value
	if err == nil {
		v, err = condition.Eval(r.World.Scope(slot).Get)
	}
	if err != nil {
		r.Step.Blame(Type.Name, slot)
		r.Step.Warn("%s: %v", rule.path(), err)
	}
	return err == nil && v.True()
}

func (rule *running) path() string { return "rules." + rule.key }

// why is the condition, with what its variables hold.
func (rule *running) why(r *action.Runner) string {
	condition, err := r.Variables.Compile(rule.If)
	if err != nil || len(condition.Names) == 0 {
		return strings.TrimSpace(rule.If)
	}
	var values []string
	for _, name := range condition.Names {
		if v, ok := r.World.Scope(r.World.Scene.Slot(rule.entity)).Get(name); ok {
			values = append(values, name+" is "+v.JSON())
		}
	}
	return strings.TrimSpace(rule.If) + " (" + strings.Join(values, ", ") + ")"
}

func (rule *running) watch(r *action.Runner) {
	if rule.On != action.When || rule.spent() {
		return
	}
	before := rule.held
	rule.held = rule.holds(r)
	if rule.held && !before {
		rule.answer(r, action.Event{Kind: action.When, Entity: rule.entity})
	}
}

func (rule *running) answer(r *action.Runner, e action.Event) {
	if rule.judge(r, e) {
		rule.perform(r, e.Other)
	}
}

// judge reports whether the rule fires, and logs that.
func (rule *running) judge(r *action.Runner, e action.Event) bool {
	if rule.spent() {
		return false
	}
	fires, why := rule.holds(r), ""
	if !fires && (e.Kind == action.Timer || !rule.Conditional()) {
		return false
	}
	if rule.Conditional() {
		why = rule.why(r)
	}
	r.Log(e, Type.Name, why, !fires)
	rule.fired = rule.fired || fires
	return fires
}

func (rule *running) perform(r *action.Runner, other scene.ID) {
	r.Perform(action.List{Entity: rule.entity, Other: other, Component: Type.Name, Path: rule.path() + ".do", Actions: rule.Do})
}
