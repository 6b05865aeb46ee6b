package merge

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
)

// Question is a conflict as people read it, with what choosing each side leaves.
type Question struct {
	Topic, Mine, Theirs string
	Field               string // the name of the conflict's field; empty if it is about the whole record
}

// Text tells of the conflict and both sides on one line.
func (q Question) Text() string { return q.Topic + ": mine is " + q.Mine + "; theirs is " + q.Theirs }

// Questions has one for each of [Conflicts]. My side is the entity as it stands now.
func Questions(e *scene.Entity, names Names) (questions []Question) {
	conflicts := Conflicts(e)
	if len(conflicts) == 0 {
		return nil
	}
	const kept = "kept, with changes in or below it"
	const rivals = "conflict between two prefabs of this name"
	mine := jsonOf(e).finder()
	for _, c := range conflicts {
		q := Question{Topic: "conflict in " + c.Name(), Field: c.Name()}
		switch {
		case c.Rival && c.DeletedBy == Mine:
			q = Question{Topic: rivals, Mine: "the other one", Theirs: "this one"}
		case c.Rival:
			q = Question{Topic: rivals, Mine: "this one", Theirs: "the other one"}
		case c.DeletedBy == Mine:
			q = Question{Topic: "conflict", Mine: "deleted", Theirs: kept}
		case c.DeletedBy == Theirs:
			q = Question{Topic: "conflict", Mine: kept, Theirs: "deleted"}
		case c.Field == parentField:
			q.Mine, q.Theirs = names.under(parentOf(e)), names.under(value(c.Theirs))
			if p, ok := c.Places[e.ID.String()]; ok {
				differing := appendFields(nil, "", mine(transformField), value(p.Transform))
				q.Mine += with(differing, func(f field) string { return f.Old })
				q.Theirs += with(differing, func(f field) string { return f.New })
			}
		default:
			q.Mine, q.Theirs = names.orRemoved(c.Field, mine(c.Field)), names.orRemoved(c.Field, value(c.Theirs))
		}
		questions = append(questions, q)
	}
	return questions
}

func (names Names) under(parent value) string {
	if parent == "null" {
		return "at the top level"
	}
	return "under " + names.Show(string(parent))
}

func (names Names) orRemoved(path jsontext.Pointer, v value) string {
	if v == "" {
		return "removed"
	}
	return abridged(names.Show(brief(path, string(v))))
}

// abridged cuts a value that nobody would read through, such as a terrain's chunk.
func abridged(text string) string {
	if n := utf8.RuneCountInString(text); n > 400 {
		return fmt.Sprintf("%.40s… (%d characters)", text, n)
	}
	return text
}

func with(fields []field, side func(field) string) string {
	var text strings.Builder
	for _, f := range fields {
		text.WriteString(", " + fieldName(f.Path) + " " + side(f))
	}
	return text.String()
}
