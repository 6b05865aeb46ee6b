package edit

import (
	"regexp"
	"sort"
	"strconv"

	"plinth/engine/scene"
)

// maxNumbered is the most new entities that Numbered renames. Nobody tells more apart by name.
const maxNumbered = 1000

var nameNumber = regexp.MustCompile(` [1-9]\d{0,8}$`)

// Numbered is an op, after which each entity that it has made and selected gets a number if another has its name.
func Numbered(op Op) Op {
	return Op{op.Label, func(e *Edit) error {
		if err := op.Run(e); err != nil || len(e.created) > maxNumbered || e.handles != nil {
			return err
		}
		var slots []scene.Slot
		names, given := map[scene.ID]string{}, map[string]bool{} // all are found first, since a rename in a large edit drops the index of names
		for _, slot := range e.created {
			if entity := e.Scene.At(slot); len(e.Scene.Named(entity.Name)) > 1 {
				name := freeName(entity.Name, func(name string) bool { return given[name] || e.Scene.Named(name) != nil })
				slots, names[entity.ID], given[name] = append(slots, slot), name, true
			}
		}
		if slots == nil {
			return nil
		}
		return e.Change(slots, func(entity *scene.Entity) error {
			entity.Name = names[entity.ID]
			return nil
		})
	}}
}

// FreeName returns a name with a number that no entity has with it.
func FreeName(s *scene.Scene, name string) string {
	return freeName(name, func(name string) bool { return s.Named(name) != nil })
}

// freeName bisects, so it costs little among thousands of one name, and may pass over a gap.
func freeName(name string, taken func(string) bool) string {
	stem := nameNumber.ReplaceAllString(name, "")
	numbered := func(n int) string { return stem + " " + strconv.Itoa(n) }
	high := 2
	for taken(numbered(high)) {
		high *= 2
	}
	low := high/2 + 1
	return numbered(low + sort.Search(high-low, func(i int) bool { return !taken(numbered(low + i)) }))
}
