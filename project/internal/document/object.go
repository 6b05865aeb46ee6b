package document

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/merge"
)

// The members of an object's record, and of its file.
const (
	valueKey = "value"
	// ConflictsKey has a file's unresolved conflicts, by the paths of their records.
	ConflictsKey = "conflicts"
)

// object is the codec of a small JSON file. Each member is a record with that name, whose one key is the
// value, so that two people, or two steps of history, which change different members never meet.
type object struct {
	// known lists the members that Plinth writes in an order of its own. Any others keep theirs.
	known []string
	// groups names the members whose own members are records too, below their records.
	groups []string
	// keyOf is set if the groups are lists. It names an element, in any letter case.
	keyOf func(element jsontext.Value) string
	// derived names a member that rewrite makes from the others.
	derived string
	// cache names a member of text that is worked out again if it is empty, and so is never in conflict.
	cache string
	// whole names a member of which a part of one side's and a part of the other's make no sense.
	whole string
	// rewrite checks a file, and spells it as Plinth does.
	rewrite func(name string, text []byte, paths AssetPaths) (rewritten, error)
}

type rewritten struct {
	text     []byte
	comments bool
	assets   map[asset.ID]string
}

func noPaths(id asset.ID) string { return string(id) }

var firstOrder = scene.Between("", "")

// record returns one without a value, in a group or with "" in none. Its ID follows from its name, so that all versions of a file agree on it.
func (o *object) record(group, name string) *scene.Entity {
	e, key := scene.NewEntity(name), name
	if group != "" && o.keyOf != nil {
		key = strings.ToLower(name)
	}
	if group != "" {
		e.Parent = o.record("", group).ID
	}
	sum := fnv.New64a()
	_, _ = fmt.Fprint(sum, group, "/", key) // a hash does not fail
	e.ID, e.Order = scene.ID(sum.Sum64()>>1+1), firstOrder
	return e
}

func withValue(e *scene.Entity, value jsontext.Value) *scene.Entity {
	e = e.Copy()
	e.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), func(u schema.Unknown) bool { return u.Name == valueKey })
	e.Unknown = append(e.Unknown, schema.Unknown{Name: valueKey, JSON: string(value)})
	return e
}

// valueOf returns nil for a record that is not there, or that only holds a conflict.
func valueOf(e *scene.Entity) jsontext.Value {
	if e == nil {
		return nil
	}
	if i := slices.IndexFunc(e.Unknown, func(u schema.Unknown) bool { return u.Name == valueKey }); i >= 0 {
		return jsontext.Value(e.Unknown[i].JSON)
	}
	return nil
}

func (o *object) Decode(name string, text []byte) (*content.SceneFile, error) {
	read, err := o.rewrite(name, text, noPaths)
	if err != nil {
		return nil, err
	}
	records, err := o.split(read.text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	file, err := (&content.Records{Entities: slices.Collect(maps.Values(records)), Assets: read.assets}).Build(name)
	if err != nil {
		return nil, err
	}
	file.Comments = read.comments
	return file, nil
}

func (o *object) split(text jsontext.Value) (map[scene.ID]*scene.Entity, error) {
	var members map[string]jsontext.Value
	if err := cmp.Or(text.Compact(), json.Unmarshal(text, &members)); err != nil {
		return nil, err
	}
	records := map[scene.ID]*scene.Entity{}
	for _, group := range o.groups {
		if err := o.splitGroup(records, group, members[group]); err != nil {
			return nil, err
		}
	}
	var conflicts map[string][]merge.Conflict
	if json.Unmarshal(members[ConflictsKey], &conflicts) == nil { // or it is some other program's key
		delete(members, ConflictsKey)
	}
	order := firstOrder
	for _, name := range keysOf(text) {
		if members[name] == nil || name != "" && (slices.Contains(o.groups, name) || name == o.derived) {
			continue
		}
		e := withValue(o.record("", name), members[name])
		if name != "format" && name != "version" && !slices.Contains(o.known, name) {
			order = scene.Between(order, "")
			e.Order = order
		}
		records[e.ID] = e
	}
	for title, list := range conflicts {
		e := o.record("", title)
		if group, name, cut := strings.Cut(title, "/"); cut && slices.Contains(o.groups, group) {
			e = o.record(group, name)
		}
		records[e.ID] = merge.WithConflicts(cmp.Or(records[e.ID], e), list)
	}
	return records, nil
}

// keysOf lists those of a valid object, in their order.
func keysOf(object jsontext.Value) (keys []string) {
	in := jsontext.NewDecoder(bytes.NewReader(object))
	for _, _ = in.ReadToken(); in.PeekKind() == '"'; _ = in.SkipValue() {
		key, _ := in.ReadToken()
		keys = append(keys, key.String())
	}
	return keys
}

func (o *object) splitGroup(records map[scene.ID]*scene.Entity, title string, group jsontext.Value) error {
	holder := o.record("", title)
	records[holder.ID] = holder
	var elements []jsontext.Value
	var members map[string]jsontext.Value
	var err error
	if o.keyOf != nil {
		err = json.Unmarshal(group, &elements)
	} else if group != nil {
		err = json.Unmarshal(group, &members)
	}
	for name, value := range members {
		e := withValue(o.record(title, name), value)
		records[e.ID] = e
	}
	var order scene.Order
	for _, value := range elements {
		e := withValue(o.record(title, o.keyOf(value)), value)
		for records[e.ID] != nil { // two elements with one key, as only a hand can write
			e.ID++
		}
		order = scene.Between(order, "")
		e.Order, records[e.ID] = order, e
	}
	return err
}

func (o *object) Encode(name string, records scene.Snapshot, paths AssetPaths) (io.WriterTo, error) {
	joined, err := o.join(SceneOf(records))
	if err != nil {
		return nil, err
	}
	written, err := o.rewrite(name, joined, paths)
	return bytes.NewReader(written.text), err
}

func (o *object) join(s *scene.Scene) ([]byte, error) {
	var members []string
	inGroup := map[scene.ID][]string{}
	conflicts := map[string][]merge.Conflict{}
	for _, slot := range s.Subtree(nil, scene.Root) {
		e := s.At(slot)
		if list := merge.Conflicts(e); len(list) > 0 {
			conflicts[s.Path(slot)] = list
		}
		switch value := valueOf(e); {
		case value == nil:
		case e.Parent == 0:
			members = append(members, member(e.Name, string(value)))
		case o.keyOf == nil:
			inGroup[e.Parent] = append(inGroup[e.Parent], member(e.Name, string(value)))
		default:
			inGroup[e.Parent] = append(inGroup[e.Parent], string(value))
		}
	}
	for _, group := range o.groups {
		inner := strings.Join(inGroup[o.record("", group).ID], ",")
		if o.keyOf != nil {
			members = append(members, member(group, "["+inner+"]"))
		} else {
			members = append(members, member(group, "{"+inner+"}"))
		}
	}
	if len(conflicts) > 0 {
		text, err := json.Marshal(conflicts, json.Deterministic(true))
		if err != nil {
			return nil, err
		}
		members = append(members, member(ConflictsKey, string(text)))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func member(name, value string) string { return string(schema.AppendText(nil, name)) + ":" + value }
