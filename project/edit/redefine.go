package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/schema"
	"plinth/project/internal/folder"
)

// redefinition is an unsaved change to the file of a definition or a shared material. The empty text stands for no file.
type redefinition struct{ text, base string }

// Definition returns the defined component of that name in any letter case, and the path of its file.
func (w *Workspace) Definition(name string) (c *content.Compiled, path string, err error) {
	for path, c := range w.Definitions().Files {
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
func (w *Workspace) Define(d component.Definition) error {
	if _, err := d.Type(); err != nil {
		return err
	}
	text, from := content.EncodeDefinition(&d), ""
	old, path, err := w.Definition(d.Name)
	switch {
	case err != nil:
		path = content.DefinitionPath(d.Name)
		err = cmp.Or(schema.CheckNameFree(d.Name), folder.CheckDefinitionName(d.Name), w.checkFileFree(path))
	case bytes.Equal(text, content.EncodeDefinition(&old.Definition)):
		return nil
	default:
		from = old.Text
	}
	if err == nil {
		_, err = content.DecodeDefinition(path, text) // it may be past the limits of a file
	}
	if err = cmp.Or(w.checkFileSound(path), err); err != nil {
		return err
	}
	if err = w.redefine("Define "+d.Name, path, from, string(text)); err == nil && old != nil && old.Comments {
		w.log.Warn(path + " has comments, which saving the changed definition will drop")
	}
	return err
}

func (w *Workspace) checkFileFree(path string) error {
	for taken, c := range w.Definitions().Files {
		if strings.EqualFold(taken, path) {
			return fmt.Errorf("%s holds the definition of %s; choose another name", taken, c.Name)
		}
	}
	return nil
}

// checkFileSound keeps a file that someone is in the middle of writing from being replaced.
func (w *Workspace) checkFileSound(path string) error {
	for broken, err := range w.Definitions().Troubles {
		if strings.EqualFold(broken, path) || broken == content.DefinitionFolder {
			return fmt.Errorf("mend or delete the file first: %w", err)
		}
	}
	return nil
}

// Undefine removes a definition, as an undo step. Entities keep the component, as an unknown one.
func (w *Workspace) Undefine(name string) error {
	old, path, err := w.Definition(name)
	if err = cmp.Or(err, w.checkFileSound(path)); err != nil {
		return err
	}
	return w.redefine("Delete definition · "+old.Name, path, old.Text, "")
}

func (w *Workspace) redefine(label, path, before, after string) error {
	return w.rewrite(label, func() string { return path }, before, after)
}

// rewrite changes the text that a file will be saved with, as an undo step.
func (w *Workspace) rewrite(label string, where func() string, before, after string) error {
	d, all := w.Current, &w.defined
	return w.record(step{label: label, outside: func(undo bool) error {
		path, r := where(), redefinition{after, before}
		if undo {
			r = redefinition{before, after}
		}
		if pending, ok := all.unsaved[path]; ok && pending.text != r.base {
			return fmt.Errorf("%s has been changed since, in another scene; undo that first", path)
		} else if ok {
			r.base = pending.base
		}
		all.unsaved[path], all.in = r, d
		w.applyDefinitions()
		return nil
	}})
}

// DefinitionConflicts lists the files of the definitions and materials that have unsaved changes and have changed on disk as well.
func (w *Workspace) DefinitionConflicts() (paths []string) {
	for path, r := range w.defined.unsaved {
		if w.textOnDisk(path) != r.base {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// ResolveDefinition lets the next save replace one of those files, or else takes it as it is, as an undo step.
func (w *Workspace) ResolveDefinition(path string, mine bool) error {
	r := w.defined.unsaved[path]
	if !slices.Contains(w.DefinitionConflicts(), path) {
		return fmt.Errorf("%s has no conflict; `problems` lists them", path)
	} else if !mine {
		return w.redefine("Take "+path+" from disk", path, r.text, r.base)
	} else if err := w.mayArrange(); err != nil {
		return err
	}
	w.defined.unsaved[path] = redefinition{r.text, w.textOnDisk(path)}
	w.applyDefinitions()
	w.noteAll()
	return nil
}

func (w *Workspace) saveDefinitions() error {
	all := &w.defined
	if len(all.unsaved) == 0 {
		return nil
	}
	var failures []error
	paths := slices.SortedFunc(maps.Keys(all.unsaved), func(a, b string) int { // removals first: two names may be one file
		return cmp.Or(cmp.Compare(len(all.unsaved[a].text), len(all.unsaved[b].text)), cmp.Compare(a, b))
	})
	for _, path := range paths {
		r := all.unsaved[path]
		err := w.folder.WriteDefinition(path, r.text, r.base)
		if errors.Is(err, folder.ErrChanged) {
			err = fmt.Errorf("%w, and saving would lose that; choose in Problems, or with `resolvedefinition`", err)
		} else if err == nil {
			delete(all.unsaved, path)
			if all.onDisk.Texts[path] = (content.DefinitionText{Text: r.text}); r.text == "" || content.KindOf(path) == asset.MaterialKind {
				delete(all.onDisk.Texts, path)
			}
		}
		failures = append(failures, err)
	}
	all.note = encodeRedefinitions(all.unsaved)
	w.Refresh() // before the materials' drafts go
	w.followDefinitions()
	return errors.Join(failures...)
}

// notedRedefinition holds bytes, since a file need not be UTF-8.
type notedRedefinition struct {
	Text []byte `json:"text"`
	Base []byte `json:"base"`
}

func encodeRedefinitions(unsaved map[string]redefinition) string {
	if len(unsaved) == 0 {
		return ""
	}
	noted := map[string]notedRedefinition{}
	for path, r := range unsaved {
		noted[strings.ToValidUTF8(path, "_")] = notedRedefinition{[]byte(r.text), []byte(r.base)}
	}
	text, _ := json.Marshal(noted, json.Deterministic(true)) // it is all valid text
	return string(text)
}

// redefinedText is the unsaved definitions for a document's journal, or "".
func (d *Document) redefinedText() string {
	if all := &d.workspace.defined; all.in == d {
		return all.note
	}
	return ""
}

func (w *Workspace) recoverDefinitions(text string) error {
	var noted map[string]notedRedefinition
	if text == "" {
		return nil
	} else if err := json.Unmarshal([]byte(text), &noted); err != nil {
		return err
	}
	var failures []error
	for _, path := range slices.Sorted(maps.Keys(noted)) {
		from := string(noted[path].Base)
		if pending, ok := w.defined.unsaved[path]; ok {
			from = pending.text
		}
		failures = append(failures, w.redefine("Recover "+path, path, from, string(noted[path].Text)))
	}
	return errors.Join(failures...)
}
