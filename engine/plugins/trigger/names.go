package trigger

import (
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// names reads the links in an action's value: an entity by @ID, name or path, and an asset as the console does.
type names struct{ scene.Context }

func (n names) EntityName(id scene.ID) string { return "@" + id.String() }
func (n names) AssetName(id asset.ID) string  { return n.Assets.Path(id) }

func (n names) FindAsset(name, kind string) (asset.ID, error) {
	return n.Assets.Find(name, asset.Kind(kind))
}

func (n names) FindEntity(name string) (scene.ID, error) {
	s := n.Scene
	if digits, ok := strings.CutPrefix(name, "@"); ok {
		if id, err := schema.ParseEntityID(digits); err == nil && id != scene.SettingsID && s.Get(id) != nil {
			return id, nil
		}
	}
	found := s.Named(name)
	if len(found) == 0 {
		for _, slot := range s.Named(name[strings.LastIndex(name, "/")+1:]) {
			if s.Path(slot) == name {
				found = append(found, slot)
			}
		}
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("no entity has the name or path %q", name)
	case 1:
		return s.At(found[0]).ID, nil
	}
	return 0, fmt.Errorf("%q matches %d entities, and one is needed; give a path or an @ID", name, len(found))
}
