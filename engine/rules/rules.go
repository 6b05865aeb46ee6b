// Package rules lets an entity answer events without code: when this, if that, do these.
package rules

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/engine/world"
	"plinth/internal/spelling"
)

// Rules is an entity's rules. They work while it is hidden too.
type Rules struct {
	Rules map[string]Rule `help:"By key, so that two people's rules merge. They run in the order of their keys."`
}

// Rule is an event, a condition, and what is then done.
type Rule struct {
	On      action.EventKind `choices:"start,enter,leave,use,timer,message,when,see,lose,arrive" help:"The event that it answers."`
	Seconds float64          `when:"on=timer" omit:"initial" unit:"s" range:"0,1e6" help:"From one time to the next."`
	Name    string           `when:"on=message" omit:"initial" help:"Of the message."`
	If      string           `omit:"initial" help:"A condition over variables, such as keys >= 3 and not open."`
	Once    bool             `omit:"initial" help:"It fires only the first time."`
	Do      []action.Action  `help:"What happens, in order."`
}

// Type is the schema of [Rules].
var Type = schema.Register(Rules{}, schema.Info{Help: "When this happens, and that holds, do these.", Icon: "rules"})

// Path leads to the map of rules.
var Path = Type.Path().Member(Type.Fields()[0])

// Keys lists the rules' keys in the order in which they run.
func (r *Rules) Keys() []string {
	return slices.SortedFunc(maps.Keys(r.Rules), func(a, b string) int {
		return cmp.Or(cmp.Compare(schema.KeyPlace(a), schema.KeyPlace(b)), strings.Compare(a, b))
	})
}

// NewKey returns one that follows all those of some components, and that another branch will not make too.
func NewKey(all ...*Rules) string {
	var taken []iter.Seq[string]
	for _, r := range all {
		taken = append(taken, maps.Keys(r.Rules))
	}
	return schema.NewKey(1, taken...)
}

// Actions makes it an [action.Holder].
func (r *Rules) Actions() (all []action.Action) {
	for _, key := range r.Keys() {
		all = append(all, r.Rules[key].Do...)
	}
	return all
}

// Hears makes it an [action.Hearer].
func (r *Rules) Hears(_ scene.Context, message string) bool {
	for _, rule := range r.Rules {
		if rule.answers(action.Message, message) {
			return true
		}
	}
	return false
}

func (r *Rule) answers(kind action.EventKind, name string) bool {
	return r.On == kind && (kind != action.Message || spelling.Same(strings.TrimSpace(r.Name), name))
}

// Conditional reports whether it has a condition.
func (r *Rule) Conditional() bool { return strings.TrimSpace(r.If) != "" }

// ErrNoTrigger is of a rule that waits for something to enter or leave an entity that cannot tell.
var ErrNoTrigger = errors.New("the entity has no Trigger to enter or leave")

// CheckForm says what is wrong with a rule on any entity.
func (r *Rule) CheckForm() error {
	switch {
	case r.On == action.Timer && r.Seconds == 0:
		return errors.New(`a timer needs its "seconds"`)
	case r.On == action.Message && strings.TrimSpace(r.Name) == "":
		return errors.New(`it needs the "name" of a message`)
	case r.On == action.When && !r.Conditional():
		return errors.New("it needs a condition to wait for")
	case !r.Conditional():
		return nil
	}
	_, err := variable.Compile(r.If)
	return err
}

// Check says why an entity's rule would never fire. Its actions have a check of their own.
func (r *Rule) Check(w *world.World, slot scene.Slot) error {
	if err := r.CheckForm(); err != nil {
		return err
	}
	if (r.On == action.Enter || r.On == action.Leave) && !scene.Has[component.Sensor](w.Scene.At(slot)) {
		return ErrNoTrigger
	}
	raises := func(c scene.Component) bool {
		source, ok := c.Data.(action.Source)
		return ok && source.Raises(r.On)
	}
	switch {
	case r.On != action.See && r.On != action.Lose && r.On != action.Arrive || slices.ContainsFunc(w.Scene.At(slot).Components, raises):
	case r.On == action.Arrive:
		return errors.New("the entity has no Agent to arrive, and no Goal to arrive at")
	default:
		return errors.New("the entity has no Agent that can see")
	}
	if !r.Conditional() {
		return nil
	}
	condition, _ := variable.Compile(r.If) // as above
	_, err := condition.Check(w.Scope(slot).Get)
	return err
}

// HasOther reports whether somebody sets it off, so that an action can have the other as its target.
func (r *Rule) HasOther() bool {
	return r.On != action.Start && r.On != action.Timer && r.On != action.When
}
