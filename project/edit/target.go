package edit

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

// Match returns the entities that a target names, in tree order. A target is,
// in the order tried: @ID, has:Component, a name at any depth, a path from the
// top level, either of those with *, and then the same in any letter case and Unicode form.
// Only the first two kinds of name cost less than reading the whole scene.
func (d *Document) Match(target string) ([]scene.Slot, error) {
	s := d.Scene
	if found := (matcher{d.Scene}).matchExactly(target); len(found) > 0 {
		return s.Sort(found), nil
	}
	for pass, fold := range []func(string) string{func(s string) string { return s }, spelling.Fold} {
		literal, pattern := glob{fold(target)}, glob(strings.Split(fold(target), "*"))
		for _, g := range []glob{literal, pattern}[1-pass : min(len(pattern), 2)] {
			if found := (matcher{d.Scene}).filter(func(e *scene.Entity) bool { return g.matches(fold(e.Name)) }); len(found) > 0 {
				return found, nil
			}
			if found := (matcher{d.Scene}).matchPath(nil, scene.Root, fold(target), len(g) > 1, fold); len(found) > 0 {
				return s.Sort(found), nil
			}
		}
	}
	if name, ok := cutFold(target, "has:"); ok {
		if _, err := s.Types().ParsePath(name); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("no entity matches %q", target)
}

// MatchOne is Match where several entities are an error too.
func (d *Document) MatchOne(target string) (scene.Slot, error) {
	found, err := d.Match(target)
	if err != nil {
		return scene.Root, err
	}
	if len(found) > 1 {
		return scene.Root, fmt.Errorf("%q matches %d entities, and one is needed; give a path or an ID, such as %s",
			target, len(found), (matcher{d.Scene}).target(found[0]))
	}
	return found[0], nil
}

// matcher finds a scene's entities by name and path.
type matcher struct{ Scene *scene.Scene }

// target returns the path of an entity, or @ID if the path names anything else as well.
func (m matcher) target(slot scene.Slot) string {
	path := m.Scene.Path(slot)
	if found := m.matchExactly(path); path != "" && len(found) == 1 && found[0] == slot {
		return path
	}
	return "@" + m.Scene.At(slot).ID.String()
}

func cutFold(text, prefix string) (string, bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}

func (m matcher) matchExactly(target string) []scene.Slot {
	s := m.Scene
	if digits, ok := strings.CutPrefix(target, "@"); ok {
		if id, err := schema.ParseEntityID(digits); err == nil && id != scene.SettingsID && s.Get(id) != nil {
			return []scene.Slot{s.Slot(id)}
		}
	}
	if name, ok := cutFold(target, "has:"); ok {
		if t := s.Types().Find(name); t != nil {
			if found := m.filter(func(e *scene.Entity) bool { return e.Component(t) != nil }); len(found) > 0 {
				return found
			}
		}
	}
	named := s.Named
	if strings.Contains(target, "*") { // most likely a pattern, which reads the whole scene anyway and needs no index
		named = func(name string) []scene.Slot { return m.filter(func(e *scene.Entity) bool { return e.Name == name }) }
	}
	found := named(target)
	if len(found) > 0 {
		return found
	}
	for i := range len(target) { // a name may hold slashes, so any of them may be the last of the path
		if target[i] == '/' {
			found = append(found, slices.DeleteFunc(named(target[i+1:]), func(slot scene.Slot) bool { return s.Path(slot) != target })...)
		}
	}
	return found
}

// filter returns entities in tree order.
func (m matcher) filter(keep func(*scene.Entity) bool) (found []scene.Slot) {
	for slot, e := range m.Scene.All() {
		if keep(e) {
			found = append(found, slot)
		}
	}
	return m.Scene.Sort(found)
}

// matchPath appends the entities that a path names below parent. A * stays within one name.
func (m matcher) matchPath(found []scene.Slot, parent scene.Slot, path string, wild bool, fold func(string) string) []scene.Slot {
	for end := range len(path) + 1 {
		if end < len(path) && path[end] != '/' {
			continue
		}
		g := glob{path[:end]}
		if wild {
			g = strings.Split(path[:end], "*")
		}
		for child := range m.Scene.Children(parent) {
			switch {
			case !g.matches(fold(m.Scene.At(child).Name)):
			case end == len(path):
				found = append(found, child)
			default:
				found = m.matchPath(found, child, path[end+1:], wild, fold)
			}
		}
	}
	return found
}

// glob is the text between the stars of a pattern.
type glob []string

func (g glob) matches(name string) bool {
	if len(g) == 1 {
		return name == g[0]
	}
	name, ok := strings.CutPrefix(name, g[0])
	for _, part := range g[1 : len(g)-1] {
		if ok {
			_, name, ok = strings.Cut(name, part)
		}
	}
	return ok && strings.HasSuffix(name, g[len(g)-1])
}

// Names returns the paths by which people read and type the document's links.
func (d *Document) Names() schema.Names { return names{d} }

type names struct{ d *Document }

func (n names) EntityName(id scene.ID) string {
	if n.d.Scene.Get(id) == nil {
		return ""
	}
	return matcher{n.d.Scene}.target(n.d.Scene.Slot(id))
}

func (n names) FindEntity(name string) (scene.ID, error) {
	slot, err := n.d.MatchOne(name)
	return n.d.Scene.At(slot).ID, err
}

func (n names) AssetName(id asset.ID) string { return n.d.World.Assets.Path(id) }

func (n names) FindAsset(name, kind string) (asset.ID, error) {
	return n.d.World.Assets.Find(name, asset.Kind(kind))
}

// FindName returns the one of names that is name, or else is in another letter case or Unicode form. Kind says what they are names of.
func FindName(kind, name string, names []string) (string, error) {
	if slices.Contains(names, name) {
		return name, nil
	} else if i := slices.IndexFunc(names, func(other string) bool { return spelling.Same(other, name) }); i >= 0 {
		return names[i], nil
	} else if len(names) == 0 {
		return "", fmt.Errorf("there is no %s %q; this scene has none", kind, name)
	}
	return "", fmt.Errorf("there is no %s %q; did you mean %q?", kind, name, spelling.Nearest(name, names))
}
