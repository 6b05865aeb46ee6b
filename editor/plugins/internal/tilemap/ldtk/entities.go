package ldtk

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

func (m *importer) addEntities(l *layer, group *scene.Entity) {
	seen := map[string]bool{}
	for _, source := range l.Entities {
		size := geom.Vec2{source.Width, source.Height}
		e := m.level.Add(source.Name, group, source.At.Add(geom.Vec2{l.OffsetX + (0.5-source.Pivot[0])*size[0], l.OffsetY + (0.5-source.Pivot[1])*size[1]}))
		if source.ID != "" && !seen[source.ID] {
			e.ID, seen[source.ID] = m.ids[source.ID], true
		}
		m.Classify(e, source.Name, flatmap.Color(source.Color), m.level.Metres(size), m.fields(source.Fields, l.Grid))
		if t := source.Tile; t != nil {
			if s := m.sheet(t.Tileset, l.Grid); s != nil && s.Image.ID != "" {
				m.level.Sprite(e, flatmap.Picture{Image: s.Image, Corner: geom.Vec2{t.X, t.Y}, Region: geom.Vec2{t.W, t.H}, Size: size, Pivot: geom.Vec2{0.5, 0.5}})
			}
		}
	}
}

var types = map[string]string{"Int": "int", "Float": "number", "Bool": "bool", "Color": "color", "Point": "vec2", "EntityRef": "entity"}

// unset is the choice that stands for an enum without a value.
const unset = "none"

// fields gives a point as the middle of its cell, in the world.
func (m *importer) fields(all []field, grid float64) (fields []flatmap.Field) {
	for _, source := range all {
		kind, list := strings.CutPrefix(strings.TrimSuffix(source.Type, ">"), "Array<")
		f, values := flatmap.Field{Name: source.Name, Type: cmp.Or(types[kind], "text"), List: list, Choices: m.choices(kind)}, []jsontext.Value{source.Value}
		if f.Choices != nil {
			f.Type = "choice"
		}
		if list {
			values = nil
			_ = json.Unmarshal(source.Value, &values) // what is no list is an empty one
		}
		var texts []string
		for _, v := range values {
			texts = append(texts, m.value(f, v, grid))
		}
		f.JSON = strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ",")
		if list {
			f.JSON = "[" + f.JSON + "]"
		}
		fields = append(fields, f)
	}
	return fields
}

func (m *importer) choices(kind string) (choices []string) {
	_, name, _ := strings.Cut(kind, "Enum.")
	for _, def := range slices.Concat(m.source.Defs.Enums, m.source.Defs.ExternalEnums) {
		for i := 0; def.Name == name && i < len(def.Values); i++ {
			choices = append(choices, def.Values[i].Name)
		}
	}
	if choices != nil && !slices.ContainsFunc(choices, func(c string) bool { return strings.EqualFold(c, unset) }) {
		return append([]string{unset}, choices...)
	}
	return choices
}

// value is "" for none.
func (m *importer) value(f flatmap.Field, v jsontext.Value, grid float64) string {
	var object struct {
		X      float64 `json:"cx"`
		Y      float64 `json:"cy"`
		Entity string  `json:"entityIid"`
	}
	_ = v.Compact() // it is valid
	switch {
	case len(v) == 0 || v.Kind() == 'n':
		return ""
	case v.Kind() != '{' || json.Unmarshal(v, &object) != nil:
		return string(v)
	case f.Type == "vec2":
		at := m.level.Point(geom.Vec2{object.X + 0.5, object.Y + 0.5}.Mul(grid))
		return flatmap.Vector(at[:]...)
	case f.Type != "entity":
		return flatmap.Text(string(v))
	case m.ids[object.Entity] == 0:
		m.Warn("links in the field %s to entities of other levels are left out", f.Name)
		return ""
	}
	return flatmap.Link(m.ids[object.Entity])
}

// What the name of an IntGrid layer or value says of it.
var solidName, openName = regexp.MustCompile(`(?i)colli|solid|^walls?$`), regexp.MustCompile(`(?i)ladder|water|lava|spike|bg|back`)

// addValues makes a box of each rectangle of one IntGrid value, and a wall of that where the names say so.
func (m *importer) addValues(l *layer, def layerDef) {
	left, columns := slices.Clone(l.Values), max(l.Columns, 1)
	var group *scene.Entity
	for i, value := range left {
		if value == 0 {
			continue
		}
		same := func(from, count int) bool {
			return from+count <= len(left) && !slices.ContainsFunc(left[from:from+count], func(other int) bool { return other != value })
		}
		width, height := 1, 1
		for i%columns+width < columns && same(i+width, 1) {
			width++
		}
		for same(i+height*columns, width) {
			height++
		}
		for row := range height {
			clear(left[i+row*columns:][:width])
		}
		name, tint := fmt.Sprint("Value ", value), geom.Color{}
		for _, v := range def.Values {
			if v.Value == value {
				name, tint = cmp.Or(v.Name, name), flatmap.Color(v.Color)
			}
		}
		if group == nil {
			group = m.level.Group(l.Name+" values", nil)
		}
		size := geom.Vec2{float64(width), float64(height)}.Mul(l.Grid)
		e := m.level.Add(name, group, geom.Vec2{float64(i % columns), float64(i / columns)}.Mul(l.Grid).Add(size.Mul(0.5)).Add(geom.Vec2{l.OffsetX, l.OffsetY}))
		if (solidName.MatchString(l.Name) || solidName.MatchString(name)) && !openName.MatchString(name) {
			m.level.Wall(e, size)
		} else {
			m.Classify(e, "IntGrid", tint, m.level.Metres(size), []flatmap.Field{{Name: "value", Type: "int", JSON: fmt.Sprint(value)}})
		}
	}
}
