package content

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
)

// A prefab's file is its name between these. It has a scene's format.
const (
	PrefabPrefix = "prefabs/"
	PrefabSuffix = ".prefab.json"
)

// PrefabNames lists a project's prefabs, sorted.
func PrefabNames(fsys fs.FS) ([]string, error) {
	return namesIn(fsys, path.Dir(PrefabPrefix), PrefabSuffix)
}

// PrefabName returns the prefab that the name of a scene stands for, or "".
func PrefabName(sceneName string) string {
	if name, ok := strings.CutPrefix(sceneName, PrefabPrefix); ok {
		return name
	}
	return ""
}

// ReadPrefabs returns a project's prefabs, each of which is read when it is first needed and then handed to seen, unless that is nil.
func ReadPrefabs(fsys fs.FS, types *schema.Set, seen func(*SceneFile)) *prefab.Library {
	names := sync.OnceValue(func() []string {
		names, _ := PrefabNames(fsys) // then each is reported as missing
		return names
	})
	prefabs := prefab.NewLibrary(func(name string) (*scene.Scene, error) {
		if !slices.Contains(names(), name) { // so that no name is ever taken as a path
			return nil, fs.ErrNotExist
		}
		at := ScenePath(PrefabPrefix + name)
		data, err := ReadText(fsys, at)
		if err != nil {
			return nil, err
		}
		read, err := DecodeProjectScene(types, at, data)
		if err != nil {
			return nil, err
		}
		if seen != nil {
			seen(read)
		}
		return read.Scene, nil
	}, names)
	prefabs.SetTypes(types)
	return prefabs
}

// resolve expands the instances, and adds their assets to the file's.
func (file *SceneFile) resolve(fsys fs.FS, name string, types *schema.Set) (err error) {
	prefabs := ReadPrefabs(fsys, types, func(read *SceneFile) {
		maps.Copy(read.Assets, file.Assets)
		file.Assets = read.Assets
	})
	if file.Scene, err = prefabs.Resolve(file.Scene, PrefabName(name)); err == nil {
		file.Warnings = append(file.Warnings, prefabs.Problems()...)
	}
	return err
}

func (r *sceneReader) prefabMember(e *scene.Entity, key string) (err error) {
	if r.in.PeekKind() == 'n' {
		return r.in.SkipValue()
	}
	if e.Prefab == nil {
		e.Prefab = new(scene.Prefab)
	}
	p := e.Prefab
	if key == "overrides" {
		return r.object(key, func(key []byte) error { return r.override(p, string(key)) })
	}
	text, err := r.string(key)
	switch {
	case err != nil:
	case key == "prefab":
		p.Name = text
	case key == "source":
		p.Source, err = schema.ParseEntityID(text)
	default:
		p.Under, err = schema.ParseEntityID(text)
	}
	return err
}

// override reads FIELD, ID/FIELD or ID/. A field may have slashes of its own, but only after a dot.
func (r *sceneReader) override(p *scene.Prefab, key string) error {
	o := scene.Override{Field: key}
	if text, field, cut := strings.Cut(key, "/"); cut && !strings.Contains(text, ".") {
		id, err := schema.ParseEntityID(text)
		if err != nil {
			return fmt.Errorf("the override %.60q: %w", key, err)
		}
		o.Entity, o.Field = id, field
	}
	value, err := schema.ReadUnknown(r.in, "overrides", key)
	o.JSON = value.JSON
	p.Overrides = append(p.Overrides, o)
	return err
}

// finishEntity puts what has been read in order.
func finishEntity(e *scene.Entity) {
	sortUnknown(e)
	if e.Prefab == nil {
		return
	}
	p := *e.Prefab
	for i, o := range p.Overrides {
		if o.Entity == p.Source {
			p.Overrides[i].Entity = 0
		}
	}
	slices.SortStableFunc(p.Overrides, scene.CompareOverrides)
	p.Overrides = slices.CompactFunc(p.Overrides, func(a, b scene.Override) bool { return scene.CompareOverrides(a, b) == 0 })
	e.SetPrefab(p)
}

func appendPrefab(b []byte, p *scene.Prefab) []byte {
	if p == nil {
		return b
	}
	if p.Under != 0 {
		b = append(p.Under.AppendTo(append(b, `,"under":"`...)), '"')
	}
	if p.Name != "" {
		b = schema.AppendText(append(b, `,"prefab":`...), p.Name)
	}
	if p.Source != 0 {
		b = append(p.Source.AppendTo(append(b, `,"source":"`...)), '"')
	}
	return b
}

func appendOverrides(b []byte, overrides []scene.Override, newline, colon, end string) []byte {
	b = append(b, `,"overrides":{`...)
	for i, o := range overrides {
		if i > 0 {
			b = append(b, ',')
		}
		key := o.Field
		if o.Entity != 0 {
			key = o.Entity.String() + "/" + key
		}
		b = append(append(schema.AppendText(append(b, newline...), key), colon...), o.JSON...)
	}
	return append(append(b, end...), '}')
}
