package folder

import (
	"io/fs"
	"time"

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
	stat := func(name string) {
		info, err := p.disk.Stat(name) // reading reports the same
		files.infos[name], files.fresh = info, files.fresh || err == nil && time.Since(info.ModTime()).Abs() < tick
	}
	stat(content.DefinitionFolder)
	paths, _ := content.DefinitionPaths(p.disk)
	for _, name := range paths {
		stat(name)
	}
	files.Texts = content.ReadDefinitionTexts(p.disk)
	return files
}

// DefinitionsTouched reports whether they may have changed. It looks at the date of their folder and of each file.
func (p *Folder) DefinitionsTouched(files DefinitionFiles) bool {
	for name, info := range files.infos {
		if (disk.Stamp{Info: info}).Touched(p.disk, name) {
			return true
		}
	}
	return files.fresh
}

// NextDefinitions is [content.Definitions.Next].
func (p *Folder) NextDefinitions(d *content.Definitions, texts map[string]content.DefinitionText) *content.Definitions {
	return d.Next(p.disk, texts)
}
