package prefab

import (
	"maps"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// RecordApplied records in a scene the added children among changes that are about to go into their prefabs. Without
// that, its file could not tell a merge whether they were applied or deleted. One that saved lacks is on no other branch.
func RecordApplied(tx *scene.Tx, changes []Change, saved scene.Snapshot) error {
	s := tx.Scene
	applied := map[string]string{}
	for _, c := range changes {
		if c.Child != scene.Root && saved.At(c.Child) != nil {
			applied[s.At(c.Child).ID.String()] = s.At(c.Root).ID.String()
		}
	}
	if len(applied) == 0 {
		return nil
	}
	all := map[string]string{}
	maps.Copy(all, member[map[string]string](s, appliedKey))
	maps.Copy(all, applied)
	return setMember(tx, appliedKey, all)
}

// Applied returns the instance from which each child has been applied.
func Applied(s *scene.Scene) map[scene.ID]scene.ID {
	applied := map[scene.ID]scene.ID{}
	for child, root := range member[map[string]string](s, appliedKey) {
		childID, childErr := schema.ParseEntityID(child)
		rootID, rootErr := schema.ParseEntityID(root)
		if childErr == nil && rootErr == nil {
			applied[childID] = rootID
		}
	}
	return applied
}
