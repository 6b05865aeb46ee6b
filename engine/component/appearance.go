package component

import (
	"fmt"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Appearance changes some of how the entity's geometry looks, and keeps the rest.
type Appearance struct {
	Tint    geom.Color          `help:"Multiplies every colour of it. Its alpha does not count."`
	Shadows bool                `help:"It casts shadows. Without this they still fall on it."`
	Slots   map[string]asset.ID `asset:"material" help:"Material assets that take the place of the model's own, by their names in it."`
}

// AppearanceType is the schema of [Appearance].
var AppearanceType = schema.Register(Appearance{Tint: geom.RGB(0xffffff), Shadows: true}, schema.Info{
	Help: "Tints a model, replaces some of its materials or turns its shadow off, and keeps the rest of its look.",
	Icon: "material",
})

// Tinted multiplies a colour in linear light.
func (a *Appearance) Tinted(c geom.Color) geom.Color {
	own, tint := c.Light(), a.Tint.Light()
	return geom.Linear(own[0]*tint[0], own[1]*tint[1], own[2]*tint[2], float64(c[3])/255)
}

// SlotsOf lists the names of the materials that an entity's Model shows, sorted.
func SlotsOf(c scene.Context) (names []string) {
	shown := scene.Get[Model](c.Entity)
	if shown == nil || shown.Asset == "" {
		return nil
	}
	model, err := c.Assets.Model(shown.Asset)
	if err != nil || model.Placeholder() {
		return nil
	}
	submeshes, _ := model.Submeshes(shown.ShownPart(model, c.Entity)) // a part that is missing has none
	for _, s := range submeshes {
		names = append(names, s.Material.Slot())
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SetDefaults makes it a [Defaulter]: a new one lists the model's materials.
func (a *Appearance) SetDefaults(c scene.Context) {
	for _, name := range SlotsOf(c) {
		if a.Slots == nil {
			a.Slots = map[string]asset.ID{}
		}
		a.Slots[name] = ""
	}
}

// Check makes it [Checked]. It goes by the whole model, since the parts of an unpacked one share their Appearance.
func (a *Appearance) Check(c scene.Context) error {
	shown := scene.Get[Model](c.Entity)
	if shown == nil || len(a.Slots) == 0 {
		return nil
	}
	whole := c.Entity.Copy()
	whole.Set(ModelType, &Model{Asset: shown.Asset})
	own := SlotsOf(c)
	c.Entity = whole
	all := append(own, SlotsOf(c)...)
	for _, name := range slices.Sorted(maps.Keys(a.Slots)) {
		if all != nil && a.Slots[name] != "" && !slices.Contains(all, name) {
			return fmt.Errorf("its model has no material %q to replace", name)
		}
	}
	return nil
}
