// Package action is what a level can be told to do without code, as by a Trigger. Any package may add a verb.
package action

import (
	"errors"
	"fmt"
	"slices"

	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Verb is a kind of action.
type Verb string

var verbs schema.Choices

// Choices makes it a [schema.OpenChoice].
func (Verb) Choices() *schema.Choices { return &verbs }

// Action is one thing to do.
type Action struct {
	Do     Verb            `help:"Set a field, show or hide an entity, switch to another scene, or play or stop an AudioSource."`
	Target schema.EntityID `when:"do=*" unset:"This trigger" help:"The entity to act on. With none, the trigger itself."`
	Field  string          `when:"do=*" names:"field" help:"A component and its field, such as Light.intensity."`
	Value  string          `when:"do=*" names:"value" help:"As it is typed in the console. An entity or an asset in it is followed like any link."`
	Scene  string          `when:"do=*" names:"scene" help:"The name of the scene to switch to."`
}

// Kind is how the actions of one verb work.
type Kind struct {
	Verb Verb
	Uses []string // the fields of Action that matter, in lower case
	// Check, unless nil, says why an action would fail, and changes nothing. C is of the entity that has the action.
	Check func(a *Action, c scene.Context, target *scene.Entity) error
	// Run runs in a task. Its error is a warning to the designer.
	Run func(*Call) error
}

var kinds = map[Verb]*Kind{}

// Register adds a verb. Call it at start-up.
func Register(k Kind) {
	verbs.Add(string(k.Verb), k.Uses...)
	kinds[k.Verb] = &k
}

// Call is one run of an action, for the entity that is the step's Subject.
type Call struct {
	*play.Step
	Action *Action
	Target scene.Slot // the Subject, if the action names none

	list   string
	number int
}

// ChangeTarget is [play.Step.Change] whose error names the action.
func (c *Call) ChangeTarget(change func(*scene.Entity) error) {
	c.Change(c.Target, func(e *scene.Entity) error { return c.about(change(e)) })
}

func (c *Call) about(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s.%d: %w", c.list, c.number, err)
}

// Check says why the action of c.Entity would fail, and changes nothing.
func (a *Action) Check(c scene.Context) error {
	kind, target, err := a.resolve(c)
	if err != nil || kind.Check == nil {
		return err
	}
	return kind.Check(a, c, target)
}

func (a *Action) resolve(c scene.Context) (*Kind, *scene.Entity, error) {
	switch kind, target := kinds[a.Do], c.Scene.Get(a.Target); {
	case kind == nil:
		return nil, nil, fmt.Errorf("this program has no action %q; it may be a plugin's", a.Do)
	case a.Target == 0 || !slices.Contains(kind.Uses, "target"):
		return kind, c.Entity, nil
	case a.Target == schema.NoTarget:
		return nil, nil, errors.New("it needs a target")
	case target == nil || a.Target == scene.SettingsID:
		return nil, nil, errors.New("its target has been deleted")
	default:
		return kind, target, nil
	}
}

// Run does the action for the step's Subject. A warning calls it by that number in the list of that name.
func (a *Action) Run(s *play.Step, list string, number int) {
	call := &Call{Step: s, Action: a, list: list, number: number}
	kind, target, err := a.resolve(s.World.Context(s.Subject))
	if err == nil {
		call.Target = s.World.Scene.Slot(target.ID)
		err = kind.Run(call)
	}
	if err != nil {
		s.Warn("%v", call.about(err))
	}
}

// Holder is a component that has actions, as a Trigger does.
type Holder interface {
	Actions() []Action
}
