// Package command is the one registry of commands.
// Menus, keys, the palette, scripts and the console all run these. It touches
// neither ImGui nor OpenGL.
package command

import (
	"slices"
	"strings"

	"plinth/internal/console"
)

// Needs is what must be there for a command to run.
type Needs uint8

// The needs. Each of the first three includes those before it.
const (
	NeedsProject Needs = 1 << iota
	needsScene
	needsSelection
	NeedsWindow

	NeedsScene     = NeedsProject | needsScene
	NeedsSelection = NeedsScene | needsSelection
)

// Command is one word of the console.
type Command struct {
	Name string
	// Usage shows the arguments. Their number is checked against it: a word in
	// square brackets may be left out, and one that ends in dots may repeat.
	Usage string
	Help  string
	Needs Needs
	Run   func(*Call) error
	// Ready, if set, says why the command cannot run now, for a menu to show.
	Ready func(*Session) error
	// Useful is like Ready, but only greys the command out: from a script it still runs.
	Useful func(*Session) error
	// Complete, if set, offers values for the argument that follows args.
	Complete func(s *Session, args []string, typed string) []string
	// Actions are the uses of the command that menus and the palette offer.
	Actions []Action

	countsItself bool            // its arguments may hold spaces, so Usage cannot count them
	moreActions  func() []Action // those that depend on what plugins have registered
}

// Action is a command line with a title.
type Action struct {
	Title string
	Args  string
	Icon  string
}

// Registry is a set of commands.
type Registry struct{ console.Table[*Command] }

var builtin Registry

// Register adds a command to every session made afterwards. Call it at start-up.
func Register(c Command) { builtin.Add(c) }

// Add panics if the name is taken.
func (r *Registry) Add(c Command) {
	if r.Put(c.spec(), &c) {
		panic("command: " + c.Name + " is registered twice")
	}
}

// registered returns the commands as start-up has left them.
func registered() Registry {
	all := builtin
	for _, c := range builtin.All() {
		if c.moreActions != nil {
			own := *c
			own.Actions = slices.Concat(c.Actions, c.moreActions())
			all.Put(own.spec(), &own)
		}
	}
	return all
}

func (c *Command) spec() console.Spec {
	return console.Spec{Name: c.Name, Usage: c.Usage, Help: c.Help}
}

// Line returns the command line of one of c's actions.
func (c *Command) Line(a Action) string { return strings.TrimSpace(c.Name + " " + a.Args) }

func (c *Command) usageError() error { return c.spec().UsageError() }
