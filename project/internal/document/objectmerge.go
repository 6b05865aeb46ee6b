package document

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/merge"
)

func (o *object) Merge(name string, base, mine, theirs *scene.Scene, _ ...merge.Option) (merge.Result, error) {
	if o.whole != "" {
		id := o.record("", o.whole).ID
		was, own, other := valueOf(base.Get(id)), valueOf(mine.Get(id)), valueOf(theirs.Get(id))
		if !bytes.Equal(was, own) && !bytes.Equal(was, other) && !bytes.Equal(own, other) {
			return o.finish(name, o.conflictOnAll(base, mine, theirs))
		}
	}
	result, err := merge.Scenes(base, mine, theirs)
	if err == nil {
		result, err = o.finish(name, result)
	}
	if err != nil { // such as a min from one side above a max from the other
		return o.finish(name, o.conflictOnAll(base, mine, theirs))
	}
	return result, nil
}

// finish checks a merge, and gives it the records that its file would.
func (o *object) finish(name string, result merge.Result) (merge.Result, error) {
	records := content.RecordsOf(result.Scene.Snapshot())
	for i, e := range records.Entities {
		if conflicts := merge.Conflicts(e); e.Name == o.cache && e.Parent == 0 && len(conflicts) > 0 {
			records.Entities[i] = withValue(merge.WithConflicts(e, nil), jsontext.Value(`""`))
			result.Conflicts -= len(conflicts)
		}
	}
	file, err := records.Build(name)
	if err != nil {
		return result, err
	}
	text, err := o.join(file.Scene)
	if err != nil {
		return result, err
	}
	if file, err = o.Decode(name, text); err != nil {
		return result, err
	}
	result.Scene = file.Scene
	return result, nil
}

// conflictOnAll keeps my side, which is valid, and makes a conflict of each change of theirs.
func (o *object) conflictOnAll(base, mine, theirs *scene.Scene) (result merge.Result) {
	records := content.RecordsOf(mine.Snapshot()).Entities
	for _, id := range merge.Differing(base, theirs) {
		own, other := valueOf(mine.Get(id)), valueOf(theirs.Get(id))
		if bytes.Equal(own, other) || bytes.Equal(valueOf(base.Get(id)), other) {
			continue
		}
		e := mine.Get(id)
		if e == nil {
			e = o.record(theirs.Path(theirs.Parent(theirs.Slot(id))), theirs.Get(id).Name)
			e.Order = theirs.Get(id).Order
		}
		records = slices.DeleteFunc(records, func(each *scene.Entity) bool { return each.ID == e.ID })
		conflict := merge.Conflict{Field: "/" + valueKey, Mine: own, Theirs: other}
		records = append(records, merge.WithConflicts(e, append(merge.Conflicts(e), conflict)))
		result.Conflicts++
	}
	result.Scene, _ = scene.Load(nil, records) // every record has its parent
	return result
}

func (o *object) Diff(before, after *scene.Scene, paths AssetPaths) (lines []string) {
	names := merge.NamesIn(paths)
	for _, id := range merge.Differing(before, after) {
		old, now := before.Get(id), after.Get(id)
		in := after
		if now == nil {
			in = before
		}
		title := merge.Title(in, in.Slot(id))
		switch was, is := valueOf(old), valueOf(now); {
		case was == nil && is == nil:
		case was == nil:
			lines = append(lines, "+ "+title+": "+names.Show(string(is)))
		case is == nil:
			lines = append(lines, "- "+title+": "+names.Show(string(was)))
		default:
			for _, text := range DescribeMember(old, now, names) {
				lines = append(lines, "~ "+title+text)
			}
		}
	}
	return lines
}

// DescribeMember tells how two records of an object's member differ, in texts that follow its name: ": 1 -> 2", or ".max: 1 -> 2".
func DescribeMember(before, after *scene.Entity, names merge.Names) (texts []string) {
	moved := before.Copy()
	moved.Name, moved.Order = after.Name, after.Order // which follows from what comes before it
	for _, edit := range merge.Edits(moved, after) {
		text := edit.Text(names)
		if edit.Name() == ConflictsKey {
			text = "  " + text
		} else {
			text = text[len(valueKey):]
		}
		texts = append(texts, text)
	}
	return texts
}
