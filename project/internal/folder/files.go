package folder

import (
	"io"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// stagingFolder is where the files of a save wait until all of them are on disk.
const stagingFolder = userFolder + "/staging"

// Commit changes the files that stage names, all or none. Done is as in [disk.Commit.Apply]. It may run on another goroutine.
func (p *Folder) Commit(stage func(*disk.Commit) error, done func()) error {
	if err := makeUserFolder(p.disk); err != nil {
		return err
	}
	c, err := disk.Begin(p.disk, stagingFolder)
	if err != nil {
		return err
	}
	defer c.Drop()
	if err := stage(c); err != nil {
		return err
	}
	return c.Apply(done)
}

// SceneNames lists the scenes on disk, and then the prefabs with their prefix.
func (p *Folder) SceneNames() ([]string, error) {
	names, err := content.SceneNames(p.disk)
	prefabs, _ := content.PrefabNames(p.disk) // then their instances say that they are missing
	for _, name := range prefabs {
		names = append(names, content.PrefabPrefix+name)
	}
	return names, err
}

// PeekAssets is [content.PeekAssets].
func (p *Folder) PeekAssets(name string) []asset.ID { return content.PeekAssets(p.disk, name) }

// Read returns a document's text, on any goroutine. With an error it still returns what it can tell of the file.
func (p *Folder) Read(path string) (text []byte, s disk.Stamp, err error) {
	fsys := p.Disk()
	s.Info, _ = fsys.Stat(path) // reading reports the same
	text, err = content.ReadText(fsys, path)
	if err == nil {
		s.Content, err = disk.Sum(disk.Bytes(text), io.Discard)
	}
	return text, s, err
}

func (p *Folder) lacks(name string) bool {
	there, err := disk.Exists(p.disk, name)
	return !there && err == nil
}
