package inspector

import (
	"cmp"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/rules"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// Word is a part of a sentence: text, the cells of one value with any text as their label, or a menu that shows the text.
type Word struct {
	Text  string
	Cells []Cell
	Menu  *Menu
}

// Menu is a list of edits to choose from.
type Menu struct {
	Name  string // of its widget
	Short bool   // it needs no search
	Adds  bool   // it is a button that adds something
	// Items may offer more for a search. The caller picks those that match it.
	Items func(search string) []MenuItem
}

// MenuItem is an edit, and a command that must run before it, or "".
type MenuItem struct {
	Title, Detail, Icon string
	Op                  edit.Op
	Command             string
}

// events are how rules read, in the order of their menu.
var events = []struct {
	kind  action.EventKind
	title string
}{
	{action.Use, "the player uses it"}, {action.Enter, "something enters"}, {action.Leave, "something leaves"}, {action.Start, "play starts"},
	{action.Message, "it gets the message"}, {action.Timer, "a timer rings, every"}, {action.When, "this turns true"},
	{action.See, "its Agent sees the target"}, {action.Lose, "its Agent loses the target"}, {action.Arrive, "its Agent arrives, or its Goal is reached"},
}

// NameOf is a widget's name within its component's scope: position.x.
func NameOf(p schema.Path) string { return strings.TrimPrefix(p.String(), p.Type.Name+".") }

func member(p schema.Path, name string) schema.Path { return p.Member(p.Field.Member(name)) }

// sentences adds the rows of a map of rules, or of a list of actions. It reports false for any other value, and where the selection differs.
func (b *builder) sentences(row Row, v schema.Value) bool {
	_, isActions := schema.As[[]action.Action](v)
	all, isRules := schema.As[map[string]rules.Rule](v)
	switch {
	case !isActions && !isRules:
		return false
	case !b.each(row.Path, v.Equal):
		b.rows = append(b.rows, Row{Path: row.Path, Depth: row.Depth, Words: []Word{{Text: row.Label + ": they differ; select one entity"}}})
	case isActions:
		b.rows = append(b.rows, row)
		b.rows[len(b.rows)-1].Heads = true
		b.actions(row.Path, v, row.Depth+1)
	default:
		for _, key := range (&rules.Rules{Rules: all}).Keys() {
			b.rule(row.Path.Entry(key), all[key])
		}
	}
	if isRules {
		menu := &Menu{Name: "add", Adds: true, Items: eventItems(rules.Rule{}, edit.AddRule)}
		b.rows = append(b.rows, Row{Path: row.Path, Words: []Word{{Text: "Rule", Menu: menu}}})
	}
	return true
}

func eventItems(rule rules.Rule, apply func(rules.Rule) edit.Op) func(string) []MenuItem {
	return func(string) (items []MenuItem) {
		for _, e := range events {
			next := rules.Rule{On: e.kind, If: rule.If, Once: rule.Once, Do: rule.Do}
			if e.kind == action.Timer {
				next.Seconds = cmp.Or(rule.Seconds, 1)
			}
			if e.kind == action.Message {
				next.Name = rule.Name
			}
			items = append(items, MenuItem{Title: "When " + e.title, Op: apply(next)})
		}
		return items
	}
}

func (b *builder) word(p schema.Path, name, hint string) Word {
	p = member(p, name)
	v, _ := p.Get(b.all[0]) // the path was made from its own values
	c := b.cell(p, v)
	c.Hint = hint
	return Word{Cells: []Cell{c}}
}

func (b *builder) rule(p schema.Path, rule rules.Rule) {
	words := []Word{{Text: "When"}, {Menu: &Menu{
		Name: NameOf(member(p, "on")), Items: eventItems(rule, func(r rules.Rule) edit.Op {
			return edit.Op{Label: "Change a rule", Run: edit.Set(p, p.Field.Of(r)).Run}
		}),
	}}}
	for _, e := range events {
		if e.kind == rule.On {
			words[1].Text = e.title
		}
	}
	if rule.On == action.Timer {
		words = append(words, b.word(p, "seconds", ""))
	}
	if rule.On == action.Message {
		words = append(words, b.word(p, "name", "its name"))
	}
	once := b.word(p, "once", "")
	once.Text = "once"
	if rule.On == action.When {
		words = append(words, b.word(p, "if", "such as left and right"), once)
	} else {
		words = append(words, Word{Text: "if"}, b.word(p, "if", "always; or keys >= 3"), once)
	}
	b.rows = append(b.rows, Row{Path: p, Words: words, Heads: true, Problem: rule.Check(b.world, b.selection.Active)})
	list := member(p, "do")
	b.actions(list, list.Field.Of(rule.Do), 1)
}

func (b *builder) actions(list schema.Path, v schema.Value, depth int) {
	all, _ := schema.As[[]action.Action](v)
	replace := func(label string, i, j int, with ...action.Action) edit.Op {
		return edit.Op{Label: label, Run: edit.Set(list, list.Field.Of(slices.Concat(all[:i], with, all[j:]))).Run}
	}
	for i := range all[:min(len(all), maxElements)] {
		p, a := list.Index(i), &all[i]
		verb := &Menu{Name: NameOf(member(p, "do")), Items: func(string) []MenuItem {
			items := b.verbItems(list, a, func(next action.Action) edit.Op { return replace("Change an action", i, i+1, next) })
			if i > 0 {
				items = append(items, MenuItem{Title: "Move up", Icon: "up", Op: replace("Move an action", i-1, i+1, *a, all[i-1])})
			}
			return items
		}}
		words := append([]Word{{Text: titleOf(a.Do), Menu: verb}}, b.actionWords(p, a)...)
		b.rows = append(b.rows, Row{Path: p, Depth: depth, List: &list, Index: i, Words: words, Problem: a.Check(b.world, b.selection.Active)})
	}
	add := &Menu{Name: NameOf(list) + "/add", Adds: true, Items: func(string) []MenuItem {
		return b.verbItems(list, &action.Action{}, func(next action.Action) edit.Op { return replace("Add an action", len(all), len(all), next) })
	}}
	b.rows = append(b.rows, Row{Path: list, Depth: depth, Words: []Word{{Text: "Action", Menu: add}}})
}

func titleOf(verb action.Verb) string {
	if kind := action.KindOf(verb); kind != nil && kind.Title != "" {
		return kind.Title
	}
	return capitalized(string(verb))
}

// verbItems offers each verb, with the target of the action that it replaces, and values to begin from.
func (b *builder) verbItems(list schema.Path, old *action.Action, apply func(action.Action) edit.Op) (items []MenuItem) {
	for _, verb := range list.Field.Element.Member("do").Choices {
		a := action.Action{Do: action.Verb(verb), Ease: action.Linear}
		if a.Uses("target") {
			a.Target = old.Target
		}
		if a.Uses("seconds") {
			a.Seconds = 1
		}
		switch a.Do {
		case old.Do:
			a = *old
		case action.Add:
			a.Value = "1"
		case action.Tween:
			a.Field, a.By, a.Value, a.Ease = "Transform.position", true, "0 1 0", action.Smooth
		default:
		}
		detail := strings.NewReplacer("{to}", "an entity", " {by}", " to", " {ease}", "", "{", "", "}", "").Replace(wordsOf(action.KindOf(a.Do)))
		items = append(items, MenuItem{Title: titleOf(a.Do), Detail: detail, Op: apply(a)})
	}
	return items
}

func wordsOf(kind *action.Kind) string {
	if kind.Words != "" || len(kind.Uses) == 0 {
		return kind.Words
	}
	return "{" + strings.Join(kind.Uses, "} {") + "}"
}
