// Package command is the one registry of commands, and the console's parser.
// Menus, keys, the palette, scripts and the console all run these. It touches
// neither ImGui nor OpenGL.
package command

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/spelling"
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

	countsItself bool // its arguments may hold spaces, so Usage cannot count them
}

// Action is a command line with a title.
type Action struct {
	Title string
	Args  string
	Icon  string
}

// Registry is a set of commands.
type Registry struct{ commands []*Command } // sorted by name

var builtin Registry

// Register adds a command to every session made afterwards. Call it at start-up.
func Register(c Command) { builtin.Add(c) }

// Add panics if the name is taken.
func (r *Registry) Add(c Command) { r.insert(&c) }

func (r *Registry) insert(c *Command) {
	i, taken := slices.BinarySearchFunc(r.commands, c.Name, func(c *Command, name string) int { return strings.Compare(c.Name, name) })
	if taken {
		panic("command: " + c.Name + " is registered twice")
	}
	r.commands = slices.Insert(slices.Clone(r.commands), i, c)
}

// All returns the commands, sorted by name. The caller must not change them.
func (r *Registry) All() []*Command { return r.commands }

// Find looks a command up in any letter case, and suggests the nearest if there is none.
func (r *Registry) Find(name string) (*Command, error) {
	for _, c := range r.commands {
		if strings.EqualFold(c.Name, name) {
			return c, nil
		}
	}
	return nil, fmt.Errorf("there is no command %q; did you mean %q? `help` lists them all", name, spelling.Nearest(name, r.names()))
}

func (r *Registry) names() (names []string) {
	for _, c := range r.commands {
		names = append(names, c.Name)
	}
	return names
}

// Line returns the command line of one of c's actions.
func (c *Command) Line(a Action) string { return strings.TrimSpace(c.Name + " " + a.Args) }

func (c *Command) usageError() error {
	return fmt.Errorf("usage: %s", c.Line(Action{Args: c.Usage}))
}

func (c *Command) checkCount(n int) error {
	least, most, depth := 0, 0, 0
	for word := range strings.FieldsSeq(c.Usage) {
		if depth += strings.Count(word, "["); depth == 0 {
			least++
		}
		if most, depth = most+1, depth-strings.Count(word, "]"); strings.Contains(word, "...") {
			most = n + least
		}
	}
	if n > most && n > 1 && !c.countsItself {
		return fmt.Errorf("too many arguments (put a name with spaces in double quotes); %w", c.usageError())
	} else if n < least && (!c.countsItself || n == 0) || n > most && !c.countsItself {
		return c.usageError()
	}
	return nil
}
