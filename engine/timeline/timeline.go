// Package timeline changes fields of entities by keys in time.
package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"plinth/engine/action"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Timeline is keys of any fields of any entities, and cues that run actions.
type Timeline struct {
	Playing bool           `help:"It runs from 0 when play starts, and holds its last keys. Turned off during play, it pauses."`
	Loop    bool           `help:"It starts again after its last key."`
	Keys    map[string]Key `show:"none" help:"By a key of their own, so that two people's keys merge."`
	Cues    map[string]Cue `help:"Keys that run actions."`
}

// Ease is how a value goes from one key to the next: as an [action.Ease], or one of these.
type Ease string

// The eases that only keys have.
const (
	Curve Ease = "curve" // runs smoothly through the keys, and never overshoots one
	Hold  Ease = "hold"
)

// Key is the value of one field at one time.
type Key struct {
	Target schema.EntityID `unset:"Itself" help:"The entity that has the field."`
	Field  string          `names:"field" help:"A component and its field, such as Transform.position."`
	Time   float64         `unit:"s" range:"0,1e5" help:"Since the timeline began."`
	Value  string          `names:"value" help:"As it is typed in the console."`
	Ease   Ease            `omit:"initial" choices:"curve,linear,smooth,in,out,hold" help:"On the way to the next key. A curve runs smoothly through all keys."`
}

// Cue runs actions at a time.
type Cue struct {
	Time float64         `unit:"s" range:"0,1e5" help:"Since the timeline began."`
	Do   []action.Action `help:"What happens, in order."`
}

// Type is the schema of [Timeline].
var Type = schema.Register(Timeline{Playing: true},
	schema.Info{Help: "Changes fields of any entities by keys in time. The Timeline panel edits it.", Icon: "timeline", Kind: true})

// The paths of its maps.
var (
	KeysPath = Type.Path().Member(Type.Path().Field.Member("keys"))
	CuesPath = Type.Path().Member(Type.Path().Field.Member("cues"))
)

// NewID returns the name of a new key or cue, which another branch will not make too. Of those at one time, the older come first.
func (t *Timeline) NewID() string { return schema.NewKey(4, maps.Keys(t.Keys), maps.Keys(t.Cues)) }

// Length returns the time of the last key or cue.
func (t *Timeline) Length() (seconds float64) {
	for _, k := range t.Keys {
		seconds = max(seconds, k.Time)
	}
	for _, c := range t.Cues {
		seconds = max(seconds, c.Time)
	}
	return seconds
}

// CueIDs lists the cues by time.
func (t *Timeline) CueIDs() []string {
	return slices.SortedFunc(maps.Keys(t.Cues), func(a, b string) int { return cmp.Or(cmp.Compare(t.Cues[a].Time, t.Cues[b].Time), cmp.Compare(a, b)) })
}

// Actions makes it an [action.Holder].
func (t *Timeline) Actions() (all []action.Action) {
	for _, id := range t.CueIDs() {
		all = append(all, t.Cues[id].Do...)
	}
	return all
}

// Check tells of a track that does nothing. A target that is missing is a broken link, as any other.
func (t *Timeline) Check(c scene.Context) error {
	for _, track := range t.Tracks(c) {
		if track.Err != nil && c.Scene.Get(track.Target) != nil {
			return fmt.Errorf("the track of %s: %w", track.Field, track.Err)
		}
	}
	return nil
}

// Put keys a field of an entity in the caller's own copy, in place of any key that it has at that time.
// Owner is the entity that has the timeline.
func (t *Timeline) Put(owner, target scene.ID, p schema.Path, v schema.Value, seconds float64) {
	id, key := t.NewID(), Key{Target: target, Field: p.String(), Time: seconds, Ease: Curve}
	if target == owner {
		key.Target = 0
	}
	for _, other := range slices.Sorted(maps.Keys(t.Keys)) {
		if old := t.Keys[other]; cmp.Or(old.Target, owner) == target && old.Field == key.Field && old.Time == seconds {
			id, key = other, old
		}
	}
	key.Value = action.Spell(v)
	if t.Keys == nil {
		t.Keys = map[string]Key{}
	}
	t.Keys[id] = key
}

// Has reports whether a field of an entity has any key.
func (t *Timeline) Has(owner, target scene.ID, p schema.Path) bool {
	for _, k := range t.Keys {
		if cmp.Or(k.Target, owner) == target && k.Field == p.String() {
			return true
		}
	}
	return false
}
