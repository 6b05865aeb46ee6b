package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
	"plinth/internal/reference"
	"plinth/internal/spelling"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// Find returns the defined component of that name in any letter case, and the path of its file.
func (defs *Definitions) Find(name string) (c *content.Compiled, path string, err error) {
	for path, c := range defs.All().Files {
		if strings.EqualFold(c.Name, name) {
			return c, path, nil
		}
	}
	if t := schema.Find(name); t != nil {
		return nil, "", fmt.Errorf("%s is built in, so it has no definition", t.Name)
	}
	return nil, "", fmt.Errorf("the project defines no component %q; make one with `define`", name)
}

// Define makes a component, or changes the one of that name, as an undo step. No entity loses a value by it.
func (defs *Definitions) Define(d component.Definition) error {
	if _, err := d.Type(); err != nil {
		return err
	}
	return defs.w.record("Define "+d.Name, func(b *store.Batch) error {
		if old, path, err := defs.Find(d.Name); err == nil {
			return defs.redefine(b, path, old, &d)
		}
		return defs.defineNew(b, &d)
	})
}

func (defs *Definitions) defineNew(b *store.Batch, d *component.Definition) error {
	path := content.DefinitionPath(d.Name)
	if err := cmp.Or(schema.CheckNameFree(d.Name), defs.checkFileSound(path), folder.CheckDefinitionName(d.Name), defs.checkFileFree(path)); err != nil {
		return err
	}
	file, err := document.Definition.Decode(path, content.EncodeDefinition(d)) // it may be past the limits of a file
	if err != nil {
		return err
	}
	stored, err := defs.w.store.Prepare(document.Definition, path, file.Scene)
	if err != nil {
		return err
	}
	b.Add(defs.w.references().providesField(d.Name))
	return b.Do(store.Create(stored))
}

func (defs *Definitions) redefine(b *store.Batch, path string, old *content.Compiled, d *component.Definition) error {
	text := content.EncodeDefinition(d)
	if bytes.Equal(text, content.EncodeDefinition(&old.Definition)) {
		return nil
	}
	stored, err := defs.open(path)
	if err != nil {
		return err
	}
	if old.Comments {
		defs.w.log.Warn(path + " has comments, which saving the changed definition will drop")
	}
	defs.warnOfReusedNames(&old.Definition, d)
	if err := defs.renameValues(b, &old.Definition, d); err != nil {
		return err
	}
	return b.Revise(stored, []byte(old.Text), text)
}

func (defs *Definitions) open(path string) (*store.Document, error) {
	if err := defs.checkFileSound(path); err != nil {
		return nil, err
	}
	return defs.w.store.Open(path)
}

func (defs *Definitions) checkFileFree(path string) error {
	for taken, c := range defs.All().Files {
		if spelling.Same(taken, path) {
			return fmt.Errorf("%s holds the definition of %s; choose another name", taken, c.Name)
		}
	}
	return nil
}

// checkFileSound keeps a file that someone is in the middle of writing from being replaced.
func (defs *Definitions) checkFileSound(path string) error {
	for broken, err := range defs.All().Problems {
		if spelling.Same(broken, path) || broken == content.DefinitionFolder {
			return fmt.Errorf("fix or delete the file first: %w", err)
		}
	}
	return nil
}

// Undefine removes a definition, as an undo step. Entities keep the component, as an unknown one.
func (defs *Definitions) Undefine(name string) error {
	old, path, err := defs.Find(name)
	if err != nil {
		return err
	}
	if err := defs.checkBuiltinStaysAway(old.Name); err != nil {
		return err
	}
	return defs.w.record("Delete definition · "+old.Name, func(b *store.Batch) error {
		stored, err := defs.open(path)
		if err != nil {
			return err
		}
		return b.Do(store.Delete(stored))
	})
}

// checkBuiltinStaysAway refuses to let a built-in component take over the values of the project's own of that name.
func (defs *Definitions) checkBuiltinStaysAway(name string) error {
	if schema.Find(name) == nil {
		return nil
	}
	t := defs.All().Types.Find(name)
	users, err := defs.w.references().documentsWith(func(_ *scene.Scene, e *scene.Entity) bool {
		overrides := func(o scene.Override) bool { return prefab.Within(strings.ToLower(o.Field), strings.ToLower(name)) }
		return e.Component(t) != nil || e.Prefab != nil && slices.ContainsFunc(e.Prefab.Overrides, overrides)
	})
	if err == nil && len(users) > 0 {
		err = fmt.Errorf("without its definition, %s would be read as the built-in component of that name; first detach it in %s", name, strings.Join(users, ", "))
	}
	return err
}

// RenameField renames a field of a defined component, with its values in all scenes and prefabs, as one undo step.
func (defs *Definitions) RenameField(component, old, name string) error {
	definition, path, err := defs.Find(component)
	if err != nil {
		return err
	}
	renamed, err := definition.RenameField(old, name)
	if err != nil {
		return err
	}
	return defs.w.record("Rename field · "+definition.Name+"."+name, func(b *store.Batch) error { return defs.redefine(b, path, definition, &renamed) })
}

// renameValues follows the fields that have got other names between two versions of a definition.
func (defs *Definitions) renameValues(b *store.Batch, old, next *component.Definition) error {
	for _, f := range next.Fields {
		i := slices.IndexFunc(old.Fields, func(before schema.FieldSpec) bool { return strings.EqualFold(before.Name, f.Name) })
		if i < 0 && len(f.Was) > 0 {
			i = slices.IndexFunc(old.Fields, func(before schema.FieldSpec) bool { return strings.EqualFold(before.Name, f.Was[len(f.Was)-1]) })
		}
		if i < 0 || old.Fields[i].Name == f.Name {
			continue
		}
		from := old.Fields[i].Name
		b.Add(defs.w.references().providesField(old.Name + "." + f.Name))
		err := defs.w.references().rewriteRecords(b, rewriting{
			record: func(s *scene.Scene, e *scene.Entity) *scene.Entity {
				return reference.RenameField(e, s.Types(), old.Name, from, f.Name)
			},
			alsoNotes: defs.instancesWith(old.Name),
			changeSettings: func(settings *scene.Entity) *scene.Entity {
				return reference.WithRename(settings, old.Name, from, f.Name)
			},
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// instancesWith returns a test for the instances whose prefabs have a defined component anywhere in them.
func (defs *Definitions) instancesWith(component string) func(*scene.Entity) bool {
	t, known := defs.All().Types.Find(component), map[scene.PrefabRef]bool{}
	return func(e *scene.Entity) bool {
		if !e.IsInstance() {
			return false
		}
		ref := e.Prefab.PrefabRef
		if _, asked := known[ref]; !asked {
			known[ref] = slices.ContainsFunc(defs.w.Prefabs.library.Get(ref, "").Entities(), func(part *scene.Entity) bool { return part.Component(t) != nil })
		}
		return known[ref]
	}
}

// warnOfReusedNames tells of each field that takes a name which another one has had.
func (defs *Definitions) warnOfReusedNames(old, next *component.Definition) {
	for _, before := range old.Fields {
		for _, name := range before.FormerNames(old.Fields) {
			i := slices.IndexFunc(next.Fields, func(f schema.FieldSpec) bool { return strings.EqualFold(f.Name, name) })
			if i >= 0 && !slices.Contains(next.Fields[i].Was, before.Name) {
				defs.w.log.Warn(fmt.Sprintf("%s.%s was once called %s; values that an unmerged branch has under that name may be read as this field's", old.Name, before.Name, name))
			}
		}
	}
}
