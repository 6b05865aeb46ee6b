package command

import (
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/console"
	"plinth/project/edit"
)

const maxCompletions = 50

// Complete returns what could stand in place of the last word of a line, ready
// to be typed, and the byte at which that word begins.
func (s *Session) Complete(line string) (start int, options []string) {
	words, rest, err := console.Cut(line)
	for ; rest != ""; words, rest, err = console.Cut(rest) {
		start = len(line) - len(rest)
	}
	typed := ""
	if n := len(words); strings.HasSuffix(line, ";") && err == nil {
		start, words = len(line), nil
	} else if n > 0 && (err != nil || !strings.HasSuffix(line, " ")) {
		start, typed, words = start+words[n-1].Start, words[n-1].Text, words[:n-1]
	} else {
		start = len(line)
	}
	var args []string
	for _, w := range words {
		args = append(args, w.Text)
	}
	options = s.offer(args, typed)
	options = slices.Concat( // those that begin so, then those that hold it
		slices.DeleteFunc(slices.Clone(options), func(o string) bool { return indexFold(o, typed) != 0 }),
		slices.DeleteFunc(options, func(o string) bool { return indexFold(o, typed) <= 0 }))
	options = options[:min(len(options), maxCompletions)]
	for i := range options {
		options[i] = Quote(options[i])
	}
	return start, options
}

func indexFold(text, part string) int {
	return strings.Index(strings.ToLower(text), strings.ToLower(part))
}

func (s *Session) offer(words []string, typed string) []string {
	if len(words) == 0 {
		return s.Commands.Names()
	}
	c, err := s.Commands.Find(words[0])
	if err != nil || c.Needs&NeedsProject != 0 && s.Workspace == nil || c.Needs&needsScene != 0 && s.Document() == nil {
		return nil
	}
	if c.Complete != nil {
		return slices.Clone(c.Complete(s, words[1:], typed)) // it may be the command's own list
	}
	if usage := strings.Fields(c.Usage); len(words) <= len(usage) && strings.Contains(usage[len(words)-1], "|") {
		return strings.Split(strings.Trim(usage[len(words)-1], "[]"), "|")
	}
	return nil
}

// first completes only a command's first argument.
func first(options func(*Session) []string) func(*Session, []string, string) []string {
	return func(s *Session, args []string, _ string) []string {
		if len(args) > 0 {
			return nil
		}
		return options(s)
	}
}

func sceneNames(s *Session) []string { return s.Workspace.Scenes.Names() }

func componentNames(s *Session) (names []string) {
	for _, t := range s.Types().Types() {
		names = append(names, t.Name)
	}
	return names
}

func kindNames(s *Session) (names []string) {
	for _, k := range edit.Kinds(s.Types().Defined()...) {
		names = append(names, k.Name)
	}
	return names
}

func assetPaths(s *Session) (paths []string) {
	for _, f := range s.Workspace.Project.Assets.Files() {
		paths = append(paths, f.Path)
	}
	return paths
}

func completeTargets(s *Session, _ []string, typed string) (names []string) {
	tree := s.Document().Scene
	if slash := strings.LastIndex(typed, "/"); slash > 0 {
		if parent, err := s.Document().MatchOne(typed[:slash]); err == nil {
			for child := range tree.Children(parent) {
				if path := tree.Path(child); indexFold(path, typed) >= 0 && len(names) < maxCompletions {
					names = append(names, path)
				}
			}
		}
	}
	for _, e := range tree.All() {
		if len(names) == maxCompletions {
			break
		}
		if indexFold(e.Name, typed) >= 0 && !slices.Contains(names, e.Name) {
			names = append(names, e.Name)
		}
	}
	slices.Sort(names)
	for _, name := range componentNames(s) {
		if indexFold("has:"+name, typed) == 0 {
			names = append(names, "has:"+name)
		}
	}
	return slices.Compact(names)
}

// completeFields offers the fields of the active entity, or of every component, and then a field's values.
func completeFields(s *Session, args []string, typed string) []string {
	if len(args) > 0 {
		return completeValues(s, args, typed)
	}
	types, names := s.Types().Types(), []string{}
	if active := s.Document().Selection().Active; active != scene.Root {
		types = slices.DeleteFunc(slices.Clone(types), func(t *schema.Type) bool { return !t.Setting && s.Document().Scene.At(active).Component(t) == nil })
	}
	for _, f := range entityFields {
		names = append(names, f.name)
	}
	for _, t := range types {
		for _, f := range t.Fields() {
			p := t.Path().Member(f)
			names = append(names, p.String())
			for _, member := range f.Fields {
				if indexFold(typed, p.String()) == 0 {
					names = append(names, p.Member(member).String())
				}
			}
		}
	}
	return names
}

func completeValues(s *Session, args []string, typed string) []string {
	p, err := s.Types().ParsePath(args[0])
	switch {
	case len(args) > 1:
	case strings.EqualFold(args[0], "visible") || strings.EqualFold(args[0], "locked") || err == nil && p.Field.Kind == schema.Bool:
		return []string{"true", "false"}
	case err != nil:
	case p.Field.Kind == schema.Entity:
		return completeTargets(s, nil, typed)
	case p.Field.Kind == schema.Asset:
		return assetPaths(s)
	default:
		return slices.Clone(p.Field.Choices)
	}
	return nil
}
