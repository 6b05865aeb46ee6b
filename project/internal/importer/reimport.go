package importer

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"plinth/internal/spelling"
	"plinth/project/internal/disk"
)

// Replacement is one file that a reimport writes.
type Replacement struct {
	Path     string // in the project
	Replaces bool   // a file that is there
	Fill     disk.Fill
}

// Reimport plans how a newer file takes an asset's place, with the files that it uses. Places is where the asset
// has those now, by their paths from it. What is unchanged is left out. It writes nothing and may run on any goroutine.
func Reimport(ctx context.Context, projectDir, source, assetPath string, places map[string]string) (all []Replacement, warnings []string, err error) {
	p, done, err := newPlanner(ctx, projectDir)
	if err != nil {
		return nil, nil, err
	}
	defer done()
	s, err := p.findSource(source)
	if err != nil {
		return nil, nil, err
	}
	if s.folder || kindOf(s.given) != kindOf(assetPath) {
		return nil, nil, fmt.Errorf("%s is no %s, as %s is", source, kindOf(assetPath), assetPath)
	}
	if err := p.convert(s.models()); err != nil {
		return nil, nil, err
	}
	it, err := p.readItem(s, s.files[0])
	if err != nil {
		return nil, nil, err
	}
	add := func(f file, name string, own bool) error {
		there := p.tree.find(name)
		switch {
		case there != nil && p.tree.digest(ctx, there).Same(f.digest) && !there.digest.Pointer():
		case there != nil && !own:
			return fmt.Errorf("%s would replace %s, which %s does not use; rename or move one of the two", f.from, there.path, assetPath)
		default:
			all = append(all, Replacement{name, there != nil, write{from: f.from, hash: f.hash}.fill})
		}
		return nil
	}
	for _, f := range it.uses {
		name, own := places[f.name]
		if !own {
			name = beside(assetPath, f.name)
		}
		if err := add(f, name, own); err != nil {
			return nil, nil, err
		}
	}
	for name, data := range p.plan.conversions.files {
		all = append(all, Replacement{Path: name, Fill: disk.Bytes(data)})
	}
	name := Reimported(assetPath, it.main.name)
	err = add(it.main, name, name == assetPath)
	return all, it.warnings, err
}

// Reimported returns the path that an asset has once a file has replaced it: its own, with that file's extension.
func Reimported(assetPath, source string) string {
	if extension := filepath.Ext(source); !strings.EqualFold(extension, path.Ext(assetPath)) {
		return strings.TrimSuffix(assetPath, path.Ext(assetPath)) + extension
	}
	return assetPath
}

// beside returns where a model looks for a file that it names. For a path that leads out of the assets, that is its own folder.
func beside(model, name string) string {
	place := path.Join(path.Dir(model), spelling.Portable(name))
	if !strings.HasPrefix(place, assetsFolder+"/") {
		return path.Join(path.Dir(model), path.Base(place))
	}
	return place
}
