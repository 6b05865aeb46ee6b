package reference

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Tree is the entities that names are looked up in.
type Tree interface {
	Get(scene.ID) *scene.Entity
	// Called lists the entities of exactly that name.
	Called(name string) []*scene.Entity
}

// Names reads what an action's value names: an entity by @ID, name or path, and an asset as the console does.
type Names struct {
	Tree   Tree           // nil to find no entity
	Assets *asset.Library // nil to find no asset
}

// NamesIn looks in a scene as it is at the time of each call.
func NamesIn(s *scene.Scene, assets *asset.Library) Names { return Names{sceneTree{s}, assets} }

type sceneTree struct{ *scene.Scene }

func (t sceneTree) Called(name string) (found []*scene.Entity) {
	for _, slot := range t.Named(name) {
		found = append(found, t.At(slot))
	}
	return found
}

// EntityName returns the text that stands for an entity whatever it is called.
func (Names) EntityName(id scene.ID) string { return "@" + id.String() }

// AssetName returns the text that stands for an asset wherever it is moved.
func (Names) AssetName(id asset.ID) string { return string(id) }

// FindAsset also finds one that has been moved or renamed since the name was typed, if its ID tells.
func (n Names) FindAsset(name, kind string) (asset.ID, error) {
	if n.Assets == nil {
		return "", fmt.Errorf("there is no asset %q", name)
	}
	if schema.IsID(name) && n.Assets.Path(asset.ID(name)) != name {
		return asset.ID(name), nil
	}
	id, err := n.Assets.Locate(name, asset.Kind(kind))
	if err == nil {
		return id, nil
	}
	for _, suffix := range n.suffixes() {
		if moved, ok := n.Assets.File(n.Assets.Reader().Trace("assets/" + name + suffix)); ok && (kind == "" || moved.Kind == asset.Kind(kind)) {
			return moved.ID, nil
		}
	}
	return "", err
}

// suffixes lists what may have been left off a file's name.
func (n Names) suffixes() []string {
	all := []string{""}
	for _, f := range n.Assets.Files() {
		if extension := path.Ext(f.Path); !slices.Contains(all, extension) {
			all = append(all, extension)
		}
	}
	return all
}

// FindEntity fails unless exactly one has the name or path.
func (n Names) FindEntity(name string) (scene.ID, error) {
	id, isID := pinnedEntity(name)
	switch {
	case isID && id == schema.NoTarget:
		return 0, errors.New("it needs a target")
	case n.Tree == nil:
		return 0, fmt.Errorf("there is no entity %q", name)
	case isID && id != scene.SettingsID && n.Tree.Get(id) != nil:
		return id, nil
	}
	found := n.Tree.Called(name)
	if len(found) == 0 {
		found = n.atPath(name)
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("no entity has the name or path %q", name)
	case 1:
		return found[0].ID, nil
	}
	return 0, fmt.Errorf("%q matches %d entities, and one is needed; give a path or an @ID", name, len(found))
}

func (n Names) atPath(path string) (found []*scene.Entity) {
	for i := range len(path) { // a name may hold slashes, so any of them may be the last of the path
		if path[i] != '/' {
			continue
		}
		for _, e := range n.Tree.Called(path[i+1:]) {
			if n.pathOf(e) == path {
				found = append(found, e)
			}
		}
	}
	return found
}

func (n Names) pathOf(e *scene.Entity) string {
	if parent := n.Tree.Get(e.Parent); parent != nil {
		return n.pathOf(parent) + "/" + e.Name
	}
	return e.Name
}

// pinnedEntity reads @ID.
func pinnedEntity(name string) (scene.ID, bool) {
	digits, marked := strings.CutPrefix(name, "@")
	if !marked {
		return 0, false
	}
	id, err := schema.ParseEntityID(digits)
	return id, err == nil
}
