package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"time"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// tick is how long after a change a file can change again and keep its date.
const tick = 50 * time.Millisecond

// DefinitionFiles is the project's definitions as they were on disk at one time.
type DefinitionFiles struct {
	Texts map[string]content.DefinitionText // by path

	infos map[string]fs.FileInfo // of those and their folder; nil for what was not there
	fresh bool                   // one had only just changed
}

// ReadDefinitions reads every definition's file.
func (p *Folder) ReadDefinitions() DefinitionFiles {
	files := DefinitionFiles{infos: map[string]fs.FileInfo{}}
	look := func(name string) {
		info, err := p.root.Stat(name) // reading reports the same
		files.infos[name], files.fresh = info, files.fresh || err == nil && time.Since(info.ModTime()).Abs() < tick
	}
	look(content.DefinitionFolder)
	paths, _ := content.DefinitionPaths(p.root.FS())
	for _, name := range paths {
		look(name)
	}
	files.Texts = content.ReadDefinitionTexts(p.root.FS())
	return files
}

// DefinitionsTouched is like Touched. It looks at the date of their folder and of each file.
func (p *Folder) DefinitionsTouched(files DefinitionFiles) bool {
	for name, info := range files.infos {
		if p.touched(name, info) {
			return true
		}
	}
	return files.fresh
}

// NextDefinitions is [content.Definitions.Next]. From then on, scenes are read with its types.
func (p *Folder) NextDefinitions(d *content.Definitions, texts map[string]content.DefinitionText) *content.Definitions {
	next := d.Next(p.root.FS(), texts)
	p.types.Store(next.Types)
	return next
}

// CheckDefinitionName refuses a name that is not a file name on every system.
func CheckDefinitionName(name string) error { return checkFileName("component", name) }

// WriteDefinition replaces the file of a definition or a material, or with no text moves it to the
// user's trash. It fails with [ErrChanged] unless the file still holds what was read.
func (p *Folder) WriteDefinition(name, text, read string) error {
	if path.Dir(name) != content.DefinitionFolder && content.KindOf(name) != asset.MaterialKind {
		return fmt.Errorf("%s is not a definition's file", name)
	}
	switch now, err := content.ReadText(p.root.FS(), name); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case string(now) != read:
		return fmt.Errorf("%s %w", name, ErrChanged)
	case text != "":
		return disk.Write(p.root, name, []byte(text))
	}
	to := trashFolder + now() + "/" + name
	if err := cmp.Or(makeUserFolder(p.root), p.root.MkdirAll(path.Dir(to), 0o777), p.root.Rename(name, to)); err != nil {
		return fmt.Errorf("cannot move %s to the trash: %w", name, err)
	}
	return nil
}

// ReadText returns a small file as [Folder.WriteDefinition] compares it.
func (p *Folder) ReadText(name string) (string, error) {
	text, err := content.ReadText(p.root.FS(), name)
	return string(text), err
}
