// Package quake imports the .map files of Quake's editors, standard and Valve 220, as solids.
package quake

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/internal/brep"
	"plinth/internal/textfile"
	"plinth/project/workspace"
)

const (
	usualUnits = 32
	maxBytes   = 256 << 20
	reach      = 50_000 // metres, from a brush's first point to any of its vertices
)

func init() {
	workspace.RegisterSceneImporter(workspace.SceneImporter{Extensions: []string{".map"}, Read: read})
}

func read(ctx context.Context, i *workspace.SceneImport) error {
	data, err := workspace.ReadImportFile(i.File, maxBytes)
	if err != nil {
		return err
	}
	all, err := parse(string(textfile.UTF8(data)))
	if err != nil {
		return fmt.Errorf("%s:%w", i.File, err)
	} else if len(all) == 0 {
		return fmt.Errorf("%s has no entities, so it is no Quake map", i.File)
	}
	m := importer{SceneImport: i, units: cmp.Or(i.Units, usualUnits), classes: classesOf(all, i.Types), groups: map[string]*mapEntity{}, made: map[*mapEntity]*placed{}}
	m.textures = newTextures(i, all[0].value("wad"))
	for n := range all {
		if id := all[n].value("_tb_id"); id != "" {
			m.groups[id] = &all[n]
		}
	}
	for n := range all {
		m.entity(&all[n])
	}
	for n := range all {
		if err := cmp.Or(ctx.Err(), m.brushes(&all[n])); err != nil {
			return err
		}
	}
	i.Definitions = m.classes.definitions()
	i.Scenes = []workspace.ImportedScene{{Name: strings.TrimSuffix(filepath.Base(i.File), filepath.Ext(i.File)), Entities: m.entities}}
	m.report(all)
	return nil
}

type importer struct {
	*workspace.SceneImport
	units    float64
	classes  classes
	textures *textures
	groups   map[string]*mapEntity // TrenchBroom's, with its layers, by their IDs
	made     map[*mapEntity]*placed
	entities []*scene.Entity
	solids   int
	flat     []string // the lines of the brushes that have no volume
}

// placed is an entity with its origin in the world. Only those without brushes are turned.
type placed struct {
	id     scene.ID // 0 for the top level
	origin geom.Vec3
}

// turned takes a direction from the map's axes to Plinth's.
func turned(v geom.Vec3) geom.Vec3 { return geom.Vec3{v[0], v[2], -v[1]} }

func (m *importer) point(v geom.Vec3) geom.Vec3 { return turned(v).Mul(1 / m.units) }

func (m *importer) add(e *scene.Entity, parent *placed, origin geom.Vec3) {
	e.Parent, e.Transform.Position = parent.id, geom.RoundVec(origin.Sub(parent.origin))
	m.entities = append(m.entities, e)
}

func isWorld(e *mapEntity) bool { return strings.EqualFold(e.value("classname"), "worldspawn") }

// entity adds one, after the group that holds it. The world is the top level.
func (m *importer) entity(source *mapEntity) *placed {
	if p := m.made[source]; p != nil {
		return p
	}
	p, parent := new(placed), new(placed)
	m.made[source] = p // so that groups which hold each other end
	if isWorld(source) {
		return p
	}
	if group := m.groups[cmp.Or(source.value("_tb_group"), source.value("_tb_layer"))]; group != nil {
		parent = new(*m.entity(group))
	}
	e := scene.NewEntity(cmp.Or(strings.TrimSpace(source.value("_tb_name")), strings.TrimSpace(source.value("targetname")), classOf(source)))
	p.id, p.origin = e.ID, m.originOf(source)
	switch {
	case source.value("_tb_type") == "_tb_layer":
		e.Set(component.LayerType, &component.Layer{Name: e.Name})
	case len(source.brushes) > 0 || source.value("_tb_type") != "":
		e.Set(component.GroupType, component.GroupType.New())
	default:
		e.Transform.Rotation = rotationOf(source)
		m.light(e, source)
	}
	m.classes.attach(e, source)
	m.add(e, parent, p.origin)
	return p
}

// originOf is, for an entity that does not tell, the lowest corner of the box round its brushes.
func (m *importer) originOf(e *mapEntity) geom.Vec3 {
	if origin, ok := numbers(e.value("origin"), 3); ok {
		return m.point(geom.Vec3(origin))
	}
	b := geom.EmptyBox()
	for _, each := range e.brushes {
		if body, origin, ok := m.body(&each); ok {
			b.Add(origin.Add(body.Bounds().Min))
		}
	}
	if b.Empty() {
		return geom.Vec3{}
	}
	return geom.RoundVec(b.Min)
}

func wholeMetres(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{geom.Snap(v[0], 1), geom.Snap(v[1], 1), geom.Snap(v[2], 1)}
}

func numbers(text string, count int) (all []float64, ok bool) {
	for word := range strings.FieldsSeq(text) {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || !(x > -1e9 && x < 1e9) {
			return nil, false
		}
		all = append(all, x)
	}
	return all, len(all) == count
}

// rotationOf turns -Z the way that an entity faces. The map's angles begin at +X, and its pitch is downward.
func rotationOf(e *mapEntity) geom.Vec3 {
	if angles, ok := numbers(e.value("angles"), 3); ok {
		return geom.Vec3{-angles[0], angles[1] - 90, -angles[2]}
	}
	switch angle, _ := numbers(e.value("angle"), 1); append(angle, 0)[0] {
	case -1:
		return geom.Vec3{90, 0, 0}
	case -2:
		return geom.Vec3{-90, 0, 0}
	default:
		return geom.Vec3{0, append(angle, 0)[0] - 90, 0}
	}
}

// light makes one of the map's shine. Its brightness is the units that it reaches.
func (m *importer) light(e *scene.Entity, source *mapEntity) {
	if class := strings.ToLower(classOf(source)); class != "light" && !strings.HasPrefix(class, "light_") || m.Types.Shadows(component.LightType) {
		return
	}
	l := component.LightType.New().(*component.Light)
	brightness, _ := numbers(source.value("light"), 1)
	l.Range = geom.Round(max(append(brightness, 300)[0], 0) / m.units)
	if color, ok := numbers(cmp.Or(source.value("_color"), source.value("color")), 3); ok && slices.Max(color) > 0 {
		for i, x := range color {
			l.Color[i] = uint8(255 * max(x, 0) / slices.Max(color))
		}
	}
	e.Set(component.LightType, l)
}

// body returns a brush round an origin near its middle, with its faces' numbers as tags. It is false if that has no volume.
func (m *importer) body(b *brush) (body *brep.Polyhedron, origin geom.Vec3, ok bool) {
	if len(b.faces) < 4 {
		return nil, origin, false
	}
	within := func(reach float64) bool {
		var planes []geom.Plane
		var numbers []int
		for i, f := range b.faces {
			if normal := turned(f.normal()); normal != (geom.Vec3{}) {
				planes, numbers = append(planes, geom.Plane{Normal: normal, Offset: -normal.Dot(m.point(f.points[0]).Sub(origin))}), append(numbers, i)
			}
		}
		body, ok = brep.Convex(planes, reach)
		ok = ok && len(body.Faces) >= 4
		if ok {
			body = body.Retagged(func(tag int) int { return numbers[tag] })
		}
		return ok
	}
	origin = wholeMetres(m.point(b.faces[0].points[0]))
	if !within(reach) {
		return nil, origin, false
	}
	bounds := body.Bounds()
	origin = wholeMetres(origin.Add(bounds.Center()))
	ok = within(2*bounds.Size().Len() + 2) // again, more precisely
	return body, origin, ok
}

func (m *importer) brushes(source *mapEntity) error {
	for _, b := range source.brushes {
		polyhedron, origin, ok := m.body(&b)
		if !ok {
			m.flat = append(m.flat, strconv.Itoa(b.line))
			continue
		}
		body := blockout.Body{Polyhedron: polyhedron}
		for _, f := range b.faces {
			var frame blockout.Mapping
			for i, axis := range f.axes {
				slope := turned(axis.Normal).Mul(m.units)
				frame[i] = geom.Plane{Normal: slope.Mul(1.0 / texelsPerMetre), Offset: (axis.Offset + slope.Dot(origin)) / texelsPerMetre}
			}
			body.Sides = append(body.Sides, blockout.Side{Surface: blockout.Surface{Material: m.textures.material(f.texture)}, Frame: &frame})
		}
		solid, err := blockout.NewSolid(body)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", m.File, b.line, err)
		}
		m.solids++
		e := scene.NewEntity("Brush " + strconv.Itoa(m.solids))
		e.Set(blockout.SolidType, solid)
		if isPassable(source, &b) {
			m.letThrough(e)
		}
		m.add(e, m.made[source], origin)
	}
	return nil
}

// isPassable is true of triggers, of what is only for show, and of liquids.
func isPassable(e *mapEntity, b *brush) bool {
	class := strings.ToLower(classOf(e))
	return strings.HasPrefix(class, "trigger") || strings.HasSuffix(class, "illusionary") ||
		slices.ContainsFunc(b.faces, func(f mapFace) bool {
			return strings.HasPrefix(f.texture, "*") || strings.HasPrefix(toolName(f.texture), "hint")
		})
}

// letThrough does nothing in a project that has no such component, or its own of that name.
func (m *importer) letThrough(e *scene.Entity) {
	if p, err := m.Types.ParsePath("Collider.shape"); err == nil && !p.Type.Defined() {
		data := p.Type.New()
		if none, err := p.Parse("none", nil); err == nil && p.Set(data, none) == nil {
			e.Set(p.Type, data)
		}
	}
}

// report names all that has not come in.
func (m *importer) report(all []mapEntity) {
	warn := func(format string, names []string) {
		if len(names) > 12 {
			names = append(names[:10:10], fmt.Sprint("and ", len(names)-10, " more"))
		}
		if len(names) > 0 {
			m.Warnings = append(m.Warnings, fmt.Sprintf(format, strings.Join(names, ", ")))
		}
	}
	var patched, settings []string
	for i := range all {
		if all[i].patches > 0 {
			patched = append(patched, strconv.Itoa(all[i].line))
		}
		for _, pair := range all[i].pairs {
			if isWorld(&all[i]) && isField(pair[0]) && pair[0] != "wad" && pair[0] != "mapversion" {
				settings = append(settings, pair[0])
			}
		}
	}
	warn("the brushes at these lines have no volume, and are left out: %s", m.flat)
	warn("the curved patches of the entities at these lines are left out: %s", patched)
	warn("these settings of its worldspawn are left out: %s", settings)
	warn("these textures were not found, so their materials have a plain colour until you give them an image: %s", m.textures.missing)
	m.Warnings = append(m.Warnings, m.textures.warnings...)
}
