package terrain

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Where is the ground that a layer covers.
type Where string

// The choices.
const (
	Above      Where = "above"
	Below      Where = "below"
	Steep      Where = "steep"
	Everywhere Where = "everywhere"
	Painted    Where = "painted" // and nowhere else
)

// MaxLayers is the most that count. The tag repeats it.
const MaxLayers = 16

// Layer is one kind of ground. Heights and slopes are in the entity's space.
type Layer struct {
	Where   Where      `choices:"above,below,steep,everywhere,painted" help:"Above or below a height, where it is steeper than a slope, everywhere, or only where you paint it."`
	Height  float64    `unit:"m" range:"-100000,100000" step:"0.05" when:"where=above,below" help:"Of its border, from the origin."`
	Slope   float64    `unit:"°" range:"0,90" step:"0.2" when:"where=steep" help:"At its border."`
	Blend   float64    `range:"0,10000" step:"0.05" when:"where=above,below,steep" help:"The width of its border, in metres of height or degrees of slope."`
	Color   geom.Color `when:"texture=" help:"Its alpha has no effect."`
	Texture asset.ID   `asset:"image" help:"Takes the place of the colour. It is laid on from above."`
	Tile    float64    `unit:"m" range:"0,100000" help:"The size of one repeat of the texture. 0 stretches it over the whole terrain."`
	ID      int        `show:"none" omit:"initial" range:"0," help:"What its paint is stored under. 0 has none."`
}

// cover is from 0 to 1. Shift moves the border by that share of its width.
func (l *Layer) cover(height, slope, shift float64) float64 {
	var past float64
	switch l.Where {
	case Everywhere:
		return 1
	case Painted:
		return 0
	case Above:
		past = height - l.Height
	case Below:
		past = l.Height - height
	case Steep:
		past = slope - l.Slope
	}
	return ramp(past+(0.5+shift)*l.Blend, l.Blend)
}
