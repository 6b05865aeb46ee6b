package build

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/internal/reference"
	"plinth/internal/spelling"
	"plinth/internal/textfile"
	"plinth/project/internal/disk"
)

// collection is the files of a game. It loads what the game can come to load, through itself, and takes each file that is read.
type collection struct {
	fs.FS
	assets *content.Assets
	wanted map[asset.ID]bool
	queue  []asset.ID
	used   int

	lock  sync.Mutex
	files map[string]disk.Fill // nil while the assets are being listed
}

// Open makes it a file system that takes note.
func (c *collection) Open(name string) (fs.File, error) {
	file, err := c.FS.Open(name)
	if err == nil {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			c.take(name, disk.Copy(c.FS, name))
		}
	}
	return file, err
}

// Stat keeps fs.Stat from opening a file.
func (c *collection) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.FS, name) }

// WriteCache makes it a [job.CacheFS], so that the game need not derive again what loading has.
func (c *collection) WriteCache(name string, data []byte) { c.take(name, disk.Bytes(data)) }

var _ job.CacheFS = (*collection)(nil)

func (c *collection) take(name string, fill disk.Fill) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.files != nil {
		c.files[name] = fill
	}
}

func collect(ctx context.Context, project fs.FS, documents []string, all bool) (*collection, error) {
	c := &collection{FS: project, wanted: map[asset.ID]bool{}}
	c.assets = content.OpenAssets(c, func(string) {}) // the check has told
	c.assets.WillBeDrawn()
	c.files = map[string]disk.Fill{}
	if _, err := content.ReadProject(c); err != nil {
		return nil, err
	}
	for _, d := range content.ReadDefinitions(c).Files {
		for id := range d.WithAssets(c.assets.Library).Assets {
			c.want(id)
		}
	}
	for _, name := range documents {
		if err := cmp.Or(ctx.Err(), c.addScene(name)); err != nil {
			return nil, err
		}
	}
	for i := 0; all && i < len(c.assets.Files()); i++ {
		c.want(c.assets.Files()[i].ID)
	}
	for i := 0; i < len(c.queue) && ctx.Err() == nil; i++ {
		c.addAsset(c.queue[i])
	}
	for _, e := range c.assets.Catalog().Entries {
		if c.files[e.Path] == nil {
			continue
		}
		if e.Kind() != "" {
			c.used++
		}
		if _, err := c.Stat(e.Path + content.MetaSuffix); err == nil {
			c.take(e.Path+content.MetaSuffix, disk.Copy(project, e.Path+content.MetaSuffix))
		}
	}
	return c, ctx.Err()
}

func (c *collection) want(id asset.ID) {
	if !c.wanted[id] {
		c.wanted[id], c.queue = true, append(c.queue, id)
	}
}

func (c *collection) addScene(name string) error {
	file, err := content.ReadScene(c, name)
	if err != nil {
		return err
	}
	for id, seen := range file.Assets {
		c.assets.Remember(id, seen)
	}
	plain := map[*scene.Component]bool{} // many entities share their components
	for _, slot := range append(file.Scene.Subtree(nil, scene.Root), scene.Root) {
		e := file.Scene.At(slot)
		if len(e.Components) > 0 && len(e.Unknown) == 0 {
			if plain[&e.Components[0]] {
				continue
			}
			plain[&e.Components[0]] = true
		}
		reference.Visit(e, file.Scene.Types(), func(r reference.Ref) {
			if r.Kind == reference.Asset && !r.Pinned() {
				id, _ := reference.Names{Assets: c.assets.Library}.FindAsset(r.Name, r.Field.Wants) // one that is missing, the check has told of
				c.want(id)
			} else if r.Kind == reference.Asset || r.Kind == reference.AnyID {
				c.want(asset.ID(r.Name))
			}
		})
		for _, own := range e.Components {
			if _, script := own.Data.(component.Defaulted); script {
				c.wantNamedIn(string(own.Type.Value(own.Data).AppendJSON(nil, nil)))
			}
		}
	}
	return nil
}

func (c *collection) addAsset(id asset.ID) {
	f, ok := c.assets.File(id)
	if !ok {
		return
	}
	c.take(f.Path, disk.Copy(c.FS, f.Path))
	for _, used := range content.DocumentUses(c.assets.Library, id) {
		c.want(used)
	}
	c.assets.Reader().Read(f, asset.Reading{})
	if strings.EqualFold(path.Ext(f.Path), ".lua") {
		source, _ := fs.ReadFile(c.FS, f.Path) // it is read again, to be packed
		c.wantNamedIn(string(textfile.UTF8(source)))
	}
}

// wantNamedIn takes each asset whose path has a part that begins with a text in a script, since "step" .. n may become any of them.
// It tries all that lies between two quotes of any kind, as code does not look like a path.
func (c *collection) wantNamedIn(source string) {
	var texts []string
	for _, between := range strings.FieldsFunc(source, func(r rune) bool { return strings.ContainsRune(`"'[]`, r) }) {
		if text, _, _ := strings.Cut(between, "%"); text != "" {
			texts = append(texts, "/"+spelling.Fold(text))
		}
	}
	for _, f := range c.assets.Files() {
		name := "/" + spelling.Fold(f.Path)
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(name, text) }) {
			c.want(f.ID)
		}
	}
}
