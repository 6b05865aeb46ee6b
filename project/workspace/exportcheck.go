package workspace

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
	"plinth/internal/reference"
	"plinth/project/internal/merge"
)

// maxReasons is how many reasons a refused export gives.
const maxReasons = 10

// exportCheck collects why an export would not hold what a scene and its prefabs store.
type exportCheck struct {
	w         *Workspace
	conflicts []FileConflict
	reasons   []string
	prefabs   []string              // that are used, in the order in which they were met
	defined   map[*schema.Type]bool // that are used
	assets    map[asset.ID]bool     // likewise
	copied    []string              // the unknown components that go out as they are
}

// checkExport refuses an export that would drop or change a stored value, or that meets a conflict. It reads all of the scene.
func checkExport(w *Workspace, name string, s *scene.Scene, instances *prefab.Instances) error {
	c := exportCheck{w: w, conflicts: w.FileConflicts(), defined: map[*schema.Type]bool{}, assets: map[asset.ID]bool{}}
	c.scene(name, s, instances, c.values)
	for i := 0; i < len(c.prefabs); i++ {
		if err := c.prefab(c.prefabs[i]); err != nil {
			return err
		}
	}
	c.otherFiles()
	if len(c.reasons) == 0 {
		for _, name := range c.copied {
			w.log.Warn(fmt.Sprintf("%s has no definition, so it is exported just as the scene has it", name))
		}
		return nil
	}
	shown := c.reasons[:min(len(c.reasons), maxReasons)]
	if more := len(c.reasons) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("%s is not exported, since the file would differ from what is stored: %s. Fix that in Problems, which `plinth check` lists", name, strings.Join(shown, "; "))
}

// scene looks for conflicts and at instances, and hands each record to also.
func (c *exportCheck) scene(name string, s *scene.Scene, instances *prefab.Instances, also func(*scene.Entity) []string) {
	names := merge.NamesIn(c.w.Project.Assets.Path, s)
	for _, slot := range s.Subtree([]scene.Slot{scene.Root}, scene.Root) {
		e := s.At(slot)
		found := also(e)
		for _, q := range merge.Questions(e, names) {
			found = append(found, "it has a merge "+q.Topic)
		}
		if e.IsInstance() && !e.Inner() {
			found = append(found, c.instance(s, instances, slot)...)
		}
		for _, reason := range found {
			c.reasons = append(c.reasons, content.ScenePath(name)+": "+merge.Title(s, slot)+": "+reason)
		}
	}
}

func (c *exportCheck) instance(s *scene.Scene, instances *prefab.Instances, slot scene.Slot) (reasons []string) {
	t := instances.Template(s.At(slot))
	if t.Err != nil {
		return []string{t.Err.Error()}
	}
	if !slices.Contains(c.prefabs, t.Name) {
		c.prefabs = append(c.prefabs, t.Name)
	}
	if len(s.At(slot).Prefab.Overrides) == 0 {
		return nil
	}
	changes, _ := instances.Changes(s, slot, "") // an instance has them
	for _, change := range changes {
		if change.Unused {
			o := change.Override
			reasons = append(reasons, fmt.Sprintf("its override %s = %.60s of %s fits nothing in the prefab %s", o.Field, o.JSON, change.Entity, t.Name))
		}
	}
	return reasons
}

// prefab finds what does not show in its instances: its own conflicts, and the problem of the instances inside it.
func (c *exportCheck) prefab(name string) error {
	document := content.PrefabPrefix + name
	s, err := c.w.Scenes.resolved(document)
	if err == nil {
		c.scene(document, s, c.w.Prefabs.library.Track(s, name), func(*scene.Entity) []string { return nil })
	}
	return err
}

// values tells of those in an exported record that the file has no place for.
func (c *exportCheck) values(e *scene.Entity) (reasons []string) {
	for _, each := range e.Components {
		if each.Type.Defined() {
			c.defined[each.Type] = true
		}
		if c.conflicts != nil {
			each.Type.Assets(each.Data, c.use)
		}
		for _, kept := range each.Type.Kept(each.Data) {
			reasons = append(reasons, each.Type.Explain(kept))
		}
	}
	for _, u := range e.Unknown {
		switch {
		case u.In == "":
		case u.In != scene.InComponents:
			reasons = append(reasons, fmt.Sprintf("%s has no field %q in this Plinth", u.In, u.Name))
		case c.needsDefinition(u):
			reasons = append(reasons, fmt.Sprintf("the definition of its %s is missing or broken", u.Name))
		case !slices.Contains(c.copied, u.Name):
			c.copied = append(c.copied, u.Name)
		}
	}
	return reasons
}

// needsDefinition is false for an unknown component that an export can copy as it is.
// That would leave an asset's ID where its path belongs, and a broken file shows that the component is the project's own.
func (c *exportCheck) needsDefinition(u schema.Unknown) bool {
	for file := range c.w.Definitions.All().Problems {
		if strings.EqualFold(file, content.DefinitionPath(u.Name)) || file == content.DefinitionFolder {
			return true
		}
	}
	namesAsset := false
	reference.Visit(&scene.Entity{Unknown: []schema.Unknown{u}}, nil, func(r reference.Ref) {
		namesAsset = namesAsset || r.Kind == reference.AnyID && c.w.Project.Assets.Path(asset.ID(r.Name)) != r.Name
	})
	return namesAsset
}

func (c *exportCheck) use(id asset.ID) {
	if c.assets[id] {
		return
	}
	c.assets[id] = true
	for _, used := range content.DocumentUses(c.w.Project.Assets, id) {
		c.use(used)
	}
}

// otherFiles tells of the conflicts in the definitions, materials and import settings that are used.
func (c *exportCheck) otherFiles() {
	all := c.w.Definitions.All()
	for _, conflict := range c.conflicts {
		d, entry := all.Files[conflict.Path], c.w.Project.Catalog().At(strings.TrimSuffix(conflict.Path, content.MetaSuffix))
		if d != nil && c.defined[all.Types.Find(d.Name)] || entry != nil && c.assets[entry.Meta.ID] {
			c.reasons = append(c.reasons, conflict.Path+": it has a merge conflict in "+conflict.Field)
		}
	}
}
