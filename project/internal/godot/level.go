package godot

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/spelling"
	"plinth/project/internal/godot/tscn"
)

// level is one scene file: a scene, a prefab or a model.
type level struct {
	*exporter
	space
	title, file string
	world       *world.World
	shown       *world.World // the same with nothing hidden, for the geometry of what is; nil until that is needed
	root        *entity
	all         []*entity // in tree order
	byID        map[scene.ID]*entity
	earlier     tscn.Summary      // of its file in the last export
	keyed       map[scene.ID]bool // the entities that timelines move; nil until it is needed
	flat        *layering         // likewise
}

// templateKey is a prefab in a space: Godot's 2D and 3D nodes differ, and the former are measured in pixels.
type templateKey struct {
	name string
	space
}

// ownSpace stands for that of a prefab's own settings.
var ownSpace = space{-1}

func (x *exporter) newLevel(title, file string, s *scene.Scene, in space) *level {
	l := &level{exporter: x, space: in, title: title, file: file, world: world.New(s, x.Assets), byID: map[scene.ID]*entity{}, earlier: x.earlierScene(file, s)}
	l.world.Variables = x.Variables
	return l
}

// earlierScene returns what the last export made of a scene, also if that has been renamed since. It always has a UID.
func (x *exporter) earlierScene(file string, s *scene.Scene) tscn.Summary {
	first, found := s.At(s.FirstChild(scene.Root)).ID.String(), tscn.Summarize(x.out.earlier(file))
	for _, name := range slices.Sorted(maps.Keys(x.out.before.Files)) {
		if found.UID != "" {
			break
		} else if stem := strings.TrimSuffix(path.Base(name), ".tscn"); path.Dir(name) == path.Dir(file) && x.isGone(name, stem) {
			if old := tscn.Summarize(x.out.earlier(name)); old.Nodes[tscn.ID(first)].Name != "" {
				found, x.inherited[name] = old, true
			}
		}
	}
	found.UID = cmp.Or(found.UID, tscn.UID(file+first))
	return found
}

// isGone reports whether a file is that of a scene or a prefab whose name the project no longer has, and no other has come in its place.
func (x *exporter) isGone(file, name string) bool {
	has := func(each string) bool { return name == each || strings.HasPrefix(name, each+" (") }
	return !x.inherited[file] && (file == scenePath(name) && !slices.Contains(x.Scenes, name) || file == prefabPath(name) && !slices.ContainsFunc(x.Prefabs, has))
}

func (x *exporter) addScene(name string) {
	s, err := x.Load(name)
	if x.fail(err) {
		return
	}
	l := x.newLevel(name, scenePath(name), s, spaceOf(s))
	l.root = &entity{Entity: s.At(scene.Root), node: l.plainNode(), frame: geom.Identity(), stretch: geom.Identity()}
	l.root.node.Name = tscn.NodeName(name)
	l.addChildren(l.root)
	l.addSettings(l.root)
	l.finish()
}

// template returns a prefab's scene, as an instance at the origin has it; or nil if the export has failed.
func (x *exporter) template(name string, in space) *level {
	return cached(x.templates, templateKey{name, in}, func() *level {
		file := name
		if in == ownSpace {
			own, err := x.Load(content.PrefabPrefix + name)
			if x.fail(err) {
				return nil
			}
			in = spaceOf(own)
		} else if own := x.template(name, ownSpace); own == nil || own.space == in {
			return own
		} else {
			file += " (" + in.String() + ")"
		}
		t := x.Library.Get(scene.PrefabRef{Name: name}, "")
		if t.Err != nil {
			x.note("The prefab %s is left out: %v", name, t.Err)
			return nil
		}
		root := t.New()
		root.ID = root.Prefab.Source // so that the inner entities have the prefab's own IDs
		return x.addSingle(root, prefabPath(file), in)
	})
}

// model returns a reference to a scene that shows one.
func (x *exporter) model(id asset.ID) tscn.Value {
	return cached(x.models, id, func() tscn.Value {
		e := scene.NewEntity(path.Base(x.stem(id)))
		e.ID = 1
		e.Set(component.ModelType, &component.Model{Asset: id})
		file := spelling.Portable(folder + "/models/" + strings.TrimPrefix(x.Assets.Path(id), "assets/") + ".tscn")
		x.addSingle(e, file, space{})
		return tscn.External("PackedScene", file)
	})
}

// addSingle writes a scene whose root is one entity.
func (x *exporter) addSingle(root *scene.Entity, file string, in space) *level {
	s, _, err := scene.Assemble(nil, []*scene.Entity{root})
	if err == nil {
		s, err = x.Library.Resolve(s, "")
	}
	if x.fail(err) {
		return nil
	}
	l := x.newLevel(root.Name, file, s, in)
	l.root = l.add(s.Slot(root.ID), nil)
	l.root.node.Name = tscn.NodeName(root.Name)
	l.finish()
	return l
}

// finish adds what refers to other nodes, which must have their names by then.
func (l *level) finish() {
	for _, e := range l.all {
		l.nameChildren(e)
	}
	if l.root.slot == scene.Root { // a scene's root is no entity, and so not among those
		l.nameChildren(l.root)
		l.root.assemble()
	}
	for _, e := range l.all {
		l.addComponents(e)
		l.addHinge(e)
		l.addData(e)
		l.addPlayer(e)
		e.assemble()
	}
	for _, e := range l.all {
		l.addTimeline(e)
	}
	l.matchBases(l.root.node)
	if l.err == nil {
		l.out.add(l.file, l.root.node.File(l.earlier.UID))
	}
	l.world, l.shown = nil, nil
}

// worldOf returns the one in which an entity has its geometry.
func (l *level) worldOf(e *entity) *world.World {
	if !e.hidden {
		return l.world
	} else if l.shown == nil {
		s := l.world.Scene.Fork()
		for slot, record := range l.world.Scene.All() {
			if record.Hidden {
				visible := record.Copy()
				visible.Hidden = false
				s.Amend(slot, visible)
			}
		}
		l.shown = world.New(s, l.Assets)
	}
	return l.shown
}

// nameChildren gives each a name that no sibling has. The one that it had in the last export stays its own.
func (l *level) nameChildren(parent *entity) {
	taken := parent.inheritedNames()
	var unnamed []*entity
	for _, e := range parent.children {
		if old := l.earlier.Nodes[tscn.ID(e.node.Identity)].Name; e.node.Name == "" && !taken[old] && slices.Contains(e.names(), old) {
			e.node.Name, taken[old] = old, true
		} else if e.node.Name == "" {
			unnamed = append(unnamed, e)
		}
	}
	for _, e := range unnamed {
		names := e.names()
		e.node.Name = freeName(names[max(slices.IndexFunc(names, func(name string) bool { return !taken[name] }), 0)], taken)
	}
}

// freeName takes a name, with a number if it must.
func freeName(wanted string, taken map[string]bool) string {
	name := wanted
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(wanted, n)
	}
	taken[name] = true
	return name
}

const removedScript = `# A part of a prefab that one instance lacks.
extends Node


func _enter_tree() -> void:
	for node: Node in [self] + find_children("*", "", true, false):
		for group in node.get_groups():
			if not group.begins_with("_"):
				node.remove_from_group(group)
	queue_free()
`

// matchBases finds, below a node of an instance, what each one is in the prefab. Godot cannot leave a node
// out of an instance, so one that the instance lacks is switched off, and frees itself.
func (l *level) matchBases(n *tscn.Node) {
	for i := 0; n.Base != nil && i < len(n.Base.Children); i++ {
		base := n.Base.Children[i]
		if at := slices.IndexFunc(n.Children, func(c *tscn.Node) bool { return c.Name == base.Name }); at >= 0 {
			n.Children[at].Base = base
			continue
		}
		gone := &tscn.Node{Object: tscn.Object{Type: base.Type}, Name: base.Name, Key: removedKey, Base: base}
		gone.Set("script", l.text("Script", "removed.gd", removedScript)).Set("process_mode", tscn.Int(4)).Set("visible", tscn.False)
		for _, p := range base.Properties {
			if _, replaced := gone.Get(p.Name); !replaced {
				gone.Properties = append(gone.Properties, p)
			}
		}
		n.Children = append(n.Children, gone)
	}
	for _, child := range n.Children {
		if child.Key != removedKey {
			l.matchBases(child)
		}
	}
}

const removedKey = "removed"

// text returns a reference to a file that is always the same.
func (x *exporter) text(class, name, content string) tscn.Value {
	x.out.add(folder+"/"+name, []byte(content))
	return tscn.External(class, folder+"/"+name)
}

// where names an entity in a note.
func (l *level) where(e *entity) string { return l.title + ": " + cmp.Or(e.Name, "Entity") }
