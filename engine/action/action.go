// Package action is what a level can be told to do without Go: the actions of rules, Triggers and timelines, and the
// [Runner] that carries them out. Any package may add a verb. It touches no files and no GPU.
package action

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Verb is a kind of action.
type Verb string

var verbs schema.Choices

// Choices makes it a [schema.OpenChoice].
func (Verb) Choices() *schema.Choices { return &verbs }

// Action is one thing to do.
type Action struct {
	Do       Verb            `help:"What to do."`
	Target   schema.EntityID `when:"do=*" unset:"Itself" other:"The other" help:"The entity to act on: this one, another, or whoever entered, used or sent."`
	Field    string          `when:"do=*" names:"field" help:"A component and its field, such as Light.intensity."`
	Value    string          `when:"do=*" names:"value" help:"As it is typed in the console. An entity or an asset in it is followed like any link. For a variable it may be an expression."`
	Scene    string          `when:"do=*" names:"scene" help:"The name of the scene to switch to."`
	Variable string          `when:"do=*" omit:"initial" help:"A variable to change, in place of a field."`
	By       bool            `when:"do=*" omit:"initial" help:"The value is added to what the field has."`
	Seconds  float64         `when:"do=*" omit:"initial" unit:"s" range:"0,1e6" help:"How long it takes."`
	Ease     Ease            `when:"do=*" omit:"initial" choices:"linear,smooth,in,out" help:"At one speed; or gently at both ends, at the start, or at the end."`
	Name     string          `when:"do=*" omit:"initial" help:"Of the message, or of the clip."`
	Prefab   string          `when:"do=*" omit:"initial" names:"prefab" help:"The prefab to spawn."`
	To       schema.EntityID `when:"do=*" omit:"initial" unset:"Itself" other:"The other" help:"The entity whose place it goes to."`
}

// Kind is how the actions of one verb work.
type Kind struct {
	Verb Verb
	Uses []string // the fields of Action that matter, in lower case
	// Title and Words are how the inspector reads it: "Send", then "{name} to {target}". By default they are the verb, and each of Uses.
	Title, Words string
	// Check, unless nil, says why an action would fail, and changes nothing. C is of the entity that has the action.
	Check func(a *Action, c scene.Context, target *scene.Entity) error
	// Names, unless nil, lists those that make sense for the action's Name. C is of its target.
	Names func(c scene.Context) []string
	// Run runs after a step's tasks, one action at a time. Its error is a warning to the designer.
	Run func(*Call) error
}

var kinds = map[Verb]*Kind{}

// Register adds a verb. Call it at start-up.
func Register(k Kind) {
	verbs.Add(string(k.Verb), k.Uses...)
	kinds[k.Verb] = &k
}

// KindOf returns nil for a verb that this program lacks. The caller must not change it.
func KindOf(verb Verb) *Kind { return kinds[verb] }

// Uses reports whether a field of the action, in lower case, matters for its verb.
func (a *Action) Uses(field string) bool {
	kind := kinds[a.Do]
	return kind != nil && slices.Contains(kind.Uses, field)
}

// SetsVariable returns the name of the one that it changes, or "".
func (a *Action) SetsVariable() string {
	if !a.Uses("variable") {
		return ""
	}
	return a.Variable
}

// NeedsOther reports whether it works only when somebody has set it off.
func (a *Action) NeedsOther() bool {
	return a.Uses("target") && a.Target == schema.Other || a.Uses("to") && a.To == schema.Other
}

// Check says why the action of an entity would fail, and changes nothing.
func (a *Action) Check(w *world.World, slot scene.Slot) error {
	kind, c := kinds[a.Do], w.Context(slot)
	if kind == nil {
		return a.unknownVerb()
	}
	if a.Uses("to") && a.To != schema.Other {
		if _, err := linked(w.Scene, a.To, c.Entity.ID); err != nil {
			return err
		}
	}
	if a.Uses("target") && a.Target == schema.Other {
		return a.checkForAnyone(c)
	}
	target, err := linked(w.Scene, a.target(), c.Entity.ID)
	switch {
	case err != nil:
		return err
	case a.SetsVariable() != "":
		return a.checkVariable(w, slot, target)
	case kind.Check == nil:
		return nil
	}
	return kind.Check(a, c, w.Scene.At(target))
}

// checkForAnyone tells what it can without knowing the target.
func (a *Action) checkForAnyone(c scene.Context) error {
	if !a.Uses("field") || a.SetsVariable() != "" {
		return nil
	}
	_, _, err := a.Assignment(c)
	return err
}

func (a *Action) unknownVerb() error {
	return fmt.Errorf("this program has no action %q; it may be a plugin's", a.Do)
}

func (a *Action) target() scene.ID {
	if !a.Uses("target") {
		return 0
	}
	return a.Target
}

// linked follows a link, which is to self if it is empty.
func linked(s *scene.Scene, id, self scene.ID) (scene.Slot, error) {
	if id == 0 {
		id = self
	}
	switch {
	case id == schema.NoTarget:
		return scene.Root, errors.New("it needs a target")
	case id == scene.SettingsID || s.Get(id) == nil:
		return scene.Root, errors.New("its target has been deleted")
	}
	return s.Slot(id), nil
}

// assetID matches one in an action's value. An entity's follows an @.
var assetID = regexp.MustCompile(`(^|")[0-9a-f]{16}("|$)`)

// FormatVersion returns the first version of the scene format that reads the action right.
func (a *Action) FormatVersion() int {
	released := slices.Contains([]Verb{Set, Show, Hide, Switch, "play", "stop"}, a.Do)
	if !released || a.Variable != "" || a.Target == schema.Other || assetID.MatchString(a.Value) {
		return 2
	}
	return 1
}

// Holder is a component that has actions, as a Trigger does.
type Holder interface {
	Actions() []Action
}

// Hearer is a component that can answer messages, and other events.
type Hearer interface {
	Hears(c scene.Context, message string) bool
}
