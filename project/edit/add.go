package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Kind is something that can be added to a scene.
type Kind struct {
	Name    string // in the console: pointlight
	Title   string // in menus: Point light
	Icon    string
	Defined *schema.Type // nil if it is built in
	Group   string       // the submenu that it is in, or empty
	fill    func(*scene.Entity)
}

// Kinds lists what can be added, in the order of the Add menu: what is built in, then an entity for each defined component.
func Kinds(defined ...*schema.Type) []Kind {
	kinds := slices.Clone(builtinKinds())
	for _, t := range defined {
		name := t.Name
		if schema.Find(name) != nil { // it takes the built-in one's place here too
			kinds = slices.DeleteFunc(kinds, func(k Kind) bool { return strings.EqualFold(k.Name, name) })
		}
		if slices.ContainsFunc(kinds, func(k Kind) bool { return strings.EqualFold(k.Name, name) }) {
			name = "has:" + name
		}
		kinds = append(kinds, Kind{Name: name, Title: t.Name, Icon: t.Icon, Defined: t, fill: func(e *scene.Entity) {
			e.Name = t.Name
			e.Set(t, t.New())
		}})
	}
	return kinds
}

// builtinKinds is first called after start-up, when plugins have added their components.
var builtinKinds = sync.OnceValue(func() []Kind {
	kinds := []Kind{{"empty", "Empty", "empty", nil, "", func(*scene.Entity) {}}}
	for _, name := range mesh.Primitives() {
		kinds = append(kinds, Kind{name, strings.ToUpper(name[:1]) + name[1:], name, nil, "", func(e *scene.Entity) {
			e.Set(component.ModelType, &component.Model{Asset: asset.Primitive(name)})
			e.Set(component.MaterialType, component.MaterialType.New())
		}})
	}
	light := func(kind component.LightKind) func(*scene.Entity) {
		return func(e *scene.Entity) {
			l := component.LightType.New().(*component.Light)
			l.Kind, l.Shadows = kind, kind == component.Sun
			e.Set(component.LightType, l)
		}
	}
	kinds = append(kinds,
		Kind{"sun", "Sun", "sun", nil, "", light(component.Sun)},
		Kind{"pointlight", "Point light", "pointlight", nil, "", light(component.PointLight)},
		Kind{"spotlight", "Spot light", "spotlight", nil, "", light(component.SpotLight)},
		Kind{"camera", "Camera", "camera", nil, "", func(e *scene.Entity) { e.Set(component.CameraType, component.CameraType.New()) }},
		Kind{"path", "Path", "path", nil, "", func(e *scene.Entity) { e.Set(component.PathType, component.PathType.New()) }},
	)
	for _, t := range schema.Types() {
		if t.Kind {
			kinds = append(kinds, Kind{strings.ToLower(t.Name), t.Path().Label(), t.Icon, nil, t.Group, func(e *scene.Entity) {
				e.Name = t.Name
				e.Set(t, t.New())
			}})
		}
	}
	return append(kinds, presetKinds()...)
})

// presetKinds lists the components with the most presets first.
func presetKinds() []Kind {
	var lists [][]Kind
	for _, t := range schema.Types() {
		if presetter, ok := t.New().(component.Presetter); ok {
			var list []Kind
			group, presets := presetter.Presets()
			for _, p := range presets {
				list = append(list, Kind{strings.ToLower(p.Title), p.Title, p.Icon, nil, group, func(e *scene.Entity) {
					e.Set(t, t.Clone(p.Data))
					for _, c := range p.Others {
						e.Set(c.Type, c.Type.Clone(c.Data))
					}
				}})
			}
			lists = append(lists, list)
		}
	}
	slices.SortStableFunc(lists, func(a, b []Kind) int { return len(b) - len(a) })
	return slices.Concat(lists...)
}

// NewEntity returns an entity of one of the Kinds, named for its kind if name is empty.
func NewEntity(kind, name string, defined ...*schema.Type) (*scene.Entity, error) {
	var names []string
	for _, k := range Kinds(defined...) {
		if strings.EqualFold(k.Name, kind) {
			e := scene.NewEntity(strings.ToUpper(k.Name[:1]) + k.Name[1:])
			k.fill(e)
			if schema.NewSet(defined...).Shadows(component.MaterialType) { // a shape shows without one
				e.Remove(component.MaterialType)
			}
			e.Name = cmp.Or(name, e.Name)
			return e, nil
		}
		names = append(names, k.Name)
	}
	return nil, fmt.Errorf("there is no kind %q; there are %s", kind, strings.Join(names, ", "))
}

// NewModel returns an entity that shows a whole model, named for its file if name is empty.
func NewModel(assets *asset.Library, id asset.ID, name string) (*scene.Entity, error) {
	if _, err := assets.Model(id); err != nil {
		return nil, err
	}
	e := scene.NewEntity(cmp.Or(name, asset.Stem(assets.Path(id))))
	e.Set(component.ModelType, &component.Model{Asset: id})
	return e, nil
}

// Add puts a new entity last in the top level, and selects it.
func Add(entity *scene.Entity, position geom.Vec3) Op {
	return Op{"Add", func(e *Edit) error {
		return AddUnder(entity, position, scene.Root, e.Scene.LastChild(scene.Root)).Run(e)
	}}
}

// AddUnder puts a new entity among the children of parent, directly after the
// child after, or first if that is scene.Root. Position is in the parent's space.
func AddUnder(entity *scene.Entity, position geom.Vec3, parent, after scene.Slot) Op {
	return Op{"Add", func(e *Edit) error {
		if err := e.checkPlace(parent, after); err != nil {
			return err
		}
		gap, added := e.Gap(parent, after), entity.Copy()
		added.Parent, added.Order, added.Transform.Position = e.idOf(parent), gap.Next(), geom.RoundVec(position)
		slot, err := e.Add(added)
		e.Select(slot)
		return err
	}}
}
