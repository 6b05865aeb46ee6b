// Package console is what the editor's console and a game's have in common: the syntax, the table of commands with
// its help, scripts, and the lines that are shown. It draws nothing.
package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/internal/spelling"
)

// Spec describes a command.
type Spec struct {
	Name string
	// Usage shows the arguments: a word in square brackets may be left out, and one that ends in dots may repeat.
	Usage string
	Help  string
}

// Synopsis returns the name with the arguments.
func (s Spec) Synopsis() string { return strings.TrimSpace(s.Name + " " + s.Usage) }

// UsageError says how the command is typed.
func (s Spec) UsageError() error { return errors.New("usage: " + s.Synopsis()) }

// CheckCount holds a number of arguments against the Usage. If loose, they may hold spaces, so that only a lack of all of them is an error.
func (s Spec) CheckCount(n int, loose bool) error {
	least, most, depth := 0, 0, 0
	for word := range strings.FieldsSeq(s.Usage) {
		depth += strings.Count(word, "[")
		if depth == 0 {
			least++
		}
		most++
		depth -= strings.Count(word, "]")
		if strings.Contains(word, "...") {
			most = n + least
		}
	}
	switch {
	case loose && (n > 0 || least == 0):
		return nil
	case n > most && n > 1:
		return fmt.Errorf("too many arguments (put a name with spaces in double quotes); %w", s.UsageError())
	case n < least || n > most:
		return s.UsageError()
	}
	return nil
}

// Table is commands by name. A copy of it is a table of its own. The zero Table is empty.
type Table[C any] struct {
	specs    []Spec // sorted by name
	commands []C
}

// Put adds a command, and reports whether it has taken the place of another.
func (t *Table[C]) Put(spec Spec, c C) (replaced bool) {
	i, replaced := slices.BinarySearchFunc(t.specs, spec.Name, func(s Spec, name string) int { return strings.Compare(s.Name, name) })
	end := i
	if replaced {
		end++
	}
	t.specs, t.commands = slices.Concat(t.specs[:i], []Spec{spec}, t.specs[end:]), slices.Concat(t.commands[:i], []C{c}, t.commands[end:])
	return replaced
}

// All returns the commands, sorted by name. The caller must not change them.
func (t *Table[C]) All() []C { return t.commands }

// Names lists those of the commands, sorted.
func (t *Table[C]) Names() (names []string) {
	for _, s := range t.specs {
		names = append(names, s.Name)
	}
	return names
}

// Find looks a command up in any letter case, and suggests the nearest if there is none.
func (t *Table[C]) Find(name string) (c C, err error) {
	i, err := t.index(name)
	if err != nil {
		return c, err
	}
	return t.commands[i], nil
}

func (t *Table[C]) index(name string) (int, error) {
	if i := slices.IndexFunc(t.specs, func(s Spec) bool { return strings.EqualFold(s.Name, name) }); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("there is no command %q; did you mean %q? `help` lists them all", name, spelling.Nearest(name, t.Names()))
}

// Help explains one command, or with "" lists them all.
func (t *Table[C]) Help(name string) (string, error) {
	if name != "" {
		i, err := t.index(strings.TrimPrefix(name, `\`))
		if err != nil {
			return "", err
		}
		return t.specs[i].Synopsis() + "\n    " + t.specs[i].Help, nil
	}
	var lines []string
	for _, s := range t.specs {
		summary, _, _ := strings.Cut(s.Help, ". ")
		lines = append(lines, s.Synopsis()+"  -  "+strings.TrimSuffix(summary, ".")+".")
	}
	return strings.Join(lines, "\n"), nil
}
