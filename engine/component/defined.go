package component

import (
	"cmp"
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Definition is a component that a designer has described, in place of a Go struct.
type Definition struct {
	Name, Help string
	Fields     []schema.FieldSpec

	// How the editor shows an entity that has it. All may be left empty.
	Icon   string
	Color  geom.Color
	Arrow  bool   // along the entity's -Z
	Model  string // the path of a model in the project, or a primitive; it is no part of the level
	Box    string // the vec3 field that is the size of a box round the entity
	Radius string // the number field that is the radius of a sphere round it

	// Assets has the IDs of the assets that Model and the defaults name, each with the path that they use for it. It may lack some.
	Assets map[asset.ID]string

	Unknown []schema.Unknown // what its file holds that this build does not know
}

// Defined is the data of a component that has a Definition.
type Defined struct {
	schema.Values
	Definition *Definition
}

// ShapeError is a Box or a Radius that names no field of the right type.
type ShapeError struct {
	Shape string // "box" or "radius"
	error
}

// Type makes a new type, or says why the definition cannot work.
func (d Definition) Type() (*schema.Type, error) {
	t, err := schema.Define(d.Name, schema.Info{Help: d.Help, Icon: cmp.Or(d.Icon, "component")}, d.Fields,
		func(v schema.Values) schema.Data { return &Defined{v, &d} })
	if err != nil {
		return nil, err
	}
	fresh := t.New().(*Defined)
	if v, ok := fresh.Field(d.Box); d.Box != "" && (!ok || v.Field.Kind != schema.Vector || len(v.Field.Fields) != 3) {
		return nil, &ShapeError{"box", fmt.Errorf("the box is %.60q; expected the name of a vec3 field of %s", d.Box, d.Name)}
	}
	if v, ok := fresh.Field(d.Radius); d.Radius != "" && (!ok || v.Field.Kind != schema.Number) {
		return nil, &ShapeError{"radius", fmt.Errorf("the radius is %.60q; expected the name of a number field of %s", d.Radius, d.Name)}
	}
	return t, nil
}

// DefinedOn returns an entity's defined component of that name, or nil.
func DefinedOn(e *scene.Entity, name string) *Defined {
	for _, c := range e.Components {
		if d, ok := c.Data.(*Defined); ok && c.Type.Name == name {
			return d
		}
	}
	return nil
}

// Color returns the first colour that a definition gives to an entity.
func Color(e *scene.Entity) (geom.Color, bool) {
	for _, c := range e.Components {
		if d, ok := c.Data.(*Defined); ok && d.Definition.Color != (geom.Color{}) {
			return d.Definition.Color, true
		}
	}
	return geom.Color{}, false
}
