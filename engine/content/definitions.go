package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/schema"
)

// DefinitionFolder holds the components that a project's designers define.
const DefinitionFolder = "components"

const definitionSuffix = ".json"

// DefinitionPath returns where a new definition of that name goes.
func DefinitionPath(name string) string { return DefinitionFolder + "/" + name + definitionSuffix }

// definitionName undoes DefinitionPath.
func definitionName(file string) string { return strings.TrimSuffix(path.Base(file), definitionSuffix) }

// DefinitionText is a definition's file, or why it cannot be read.
type DefinitionText struct {
	Text string
	err  error
}

// DefinitionPaths lists a project's definition files, sorted.
func DefinitionPaths(fsys fs.FS) (paths []string, err error) {
	if info, err := fs.Stat(fsys, DefinitionFolder); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.IsDir() { // opening a pipe would wait for ever
		return nil, fmt.Errorf("%s: not a folder", DefinitionFolder)
	}
	entries, err := fs.ReadDir(fsys, DefinitionFolder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, definitionSuffix) && name[0] != '.' {
			paths = append(paths, DefinitionFolder+"/"+name)
		}
	}
	return paths, err
}

// ReadDefinitionTexts reads a project's definition files, by path. If their folder cannot be listed, that is the one path.
func ReadDefinitionTexts(fsys fs.FS) map[string]DefinitionText {
	paths, err := DefinitionPaths(fsys)
	if err != nil {
		return map[string]DefinitionText{DefinitionFolder: {err: err}}
	}
	texts := map[string]DefinitionText{}
	for _, path := range paths {
		data, err := definitionFormat.load(fsys, path)
		texts[path] = DefinitionText{string(data), err}
	}
	return texts
}

// Definitions is the components that a project defines. It never changes.
type Definitions struct {
	Types    *schema.Set
	Files    map[string]*Compiled // by path: those in Types
	Problems map[string]error     // by path; each begins with that
}

// Compiled is a definition with its type.
type Compiled struct {
	DefinitionFile
	Text     string
	compiled *schema.Type
	Assets   map[asset.ID]string // the IDs of those that it names, with the paths that it has for them
	Preview  string              // its model's ID if the file has noted that, and otherwise its Model
}

// ReadDefinitions reads all of a project's definitions. One that is broken is among the Problems.
func ReadDefinitions(fsys fs.FS) *Definitions {
	return new(Definitions).Next(fsys, ReadDefinitionTexts(fsys))
}

// Next returns the definitions that texts hold. One whose text is the same keeps
// its type, and so does one whose file is now broken, as when it is half written.
func (d *Definitions) Next(fsys fs.FS, texts map[string]DefinitionText) *Definitions {
	next := &Definitions{Files: map[string]*Compiled{}, Problems: map[string]error{}}
	for path, file := range texts {
		c, err := d.Files[path], file.err
		if err == nil && (c == nil || c.Text != file.Text) {
			var fresh *Compiled
			fresh, err = compile(fsys, path, file.Text)
			c = cmp.Or(fresh, c)
		}
		if c != nil {
			next.Files[path] = c
		}
		if err != nil {
			next.Problems[path] = err
		}
	}
	next.resolveNames()
	return next
}

// resolveNames gives a name that several files want to the one that is named for it, or else to the first.
func (d *Definitions) resolveNames() {
	var types []*schema.Type
	var owners []string
	for _, namedForIt := range []bool{true, false} {
		for _, path := range slices.Sorted(maps.Keys(d.Files)) {
			c := d.Files[path]
			if (path == DefinitionPath(c.Name)) != namedForIt {
				continue
			}
			if i := slices.IndexFunc(types, func(t *schema.Type) bool { return strings.EqualFold(t.Name, c.Name) }); i >= 0 {
				d.Problems[path] = fmt.Errorf("%s: %s already defines %s; give one of the two another name", path, owners[i], types[i].Name)
				delete(d.Files, path)
			} else {
				types, owners = append(types, c.compiled), append(owners, path)
			}
		}
	}
	d.Types = schema.NewSet(types...)
	for file := range d.Problems {
		if d.Files[file] == nil { // its components are kept as unknown ones until it is fixed
			d.Types = d.Types.Shadowing(definitionName(file))
		}
	}
}

// Warnings returns the Problems, sorted.
func (d *Definitions) Warnings() (warnings []string) {
	for _, path := range slices.Sorted(maps.Keys(d.Problems)) {
		warnings = append(warnings, d.Problems[path].Error())
	}
	return warnings
}

func compile(fsys fs.FS, path, text string) (*Compiled, error) {
	file, err := DecodeDefinition(path, []byte(text))
	if err != nil {
		return nil, err
	}
	c := &Compiled{DefinitionFile: file, Text: text, Assets: map[asset.ID]string{}}
	withIDs := file.MapAssets(func(name string, isPreview bool) string {
		id := file.AssetAt(name)
		if id == "" && (isPreview || !strings.HasPrefix(name, AssetFolder+"/")) { // the World looks for a preview by its name
			return name
		}
		if id == "" {
			meta, _ := ReadMeta(fsys, name) // a file without one has an ID made from its path
			id = cmp.Or(meta.ID, AssetID(name, ""))
		}
		c.Assets[id] = name
		return string(id)
	})
	c.Preview = withIDs.Model
	c.compiled, err = withIDs.Type()
	return c, err
}
