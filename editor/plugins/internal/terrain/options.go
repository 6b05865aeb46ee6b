package terrain

import (
	"fmt"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/plugins/terrain"
	"plinth/engine/schema"
)

// level is the tool's mode that flattens to a height which is typed in.
const level terrain.Mode = "level"

type brushOptions struct {
	Mode     terrain.Mode `choices:"raise,lower,smooth,flatten,level,paint,erase" help:"Flatten goes to the height where the stroke begins, and level to the one that you give. Erase takes paint away."`
	Layer    int          `range:"0,15" when:"mode=paint" help:"Its number in the inspector."`
	Radius   float64      `range:"0.01,10000" unit:"m" step:"0.05" help:"Of the brush. [ and ] change it."`
	Amount   float64      `range:"0,1000" unit:"m" step:"0.01" when:"mode=raise,lower" help:"How far a click, or one pass, moves the ground."`
	Strength float64      `range:"0,1" step:"0.005" when:"mode=smooth,flatten,level,paint,erase" help:"The share of the way that a click goes."`
	Height   float64      `range:"-100000,100000" unit:"m" step:"0.05" when:"mode=level" help:"In the world."`
	Hardness float64      `range:"0,1" step:"0.005" help:"The share of the radius that has the full effect."`
}

var defaultOptions = brushOptions{Mode: terrain.Raise, Layer: 1, Radius: 6, Amount: 1, Strength: 1, Hardness: 0.25}

func (o *brushOptions) brush() terrain.Brush {
	b := terrain.Brush{Mode: o.Mode, Radius: o.Radius, Hardness: o.Hardness, Amount: o.Amount, Strength: o.Strength, Layer: o.Layer}
	if o.Mode == level {
		b.Mode = terrain.Flatten
	}
	return b
}

// withFlags returns the tool's options as flags such as --radius 3 change them, and the other arguments.
func withFlags(s *command.Session, args []string) (o brushOptions, rest []string, err error) {
	tool, _ := command.FindTool(toolName) // this package registers it
	o = *s.Options(tool).(*brushOptions)
	for ; len(args) > 0; args = args[1:] {
		name, isFlag := strings.CutPrefix(strings.ToLower(args[0]), "--")
		if !isFlag {
			rest = append(rest, args[0])
			continue
		} else if !slices.Contains([]string{"layer", "radius", "amount", "strength", "hardness"}, name) {
			return o, nil, fmt.Errorf("there is no flag %s; there are --layer, --radius, --amount, --strength and --hardness", args[0])
		} else if len(args) < 2 {
			return o, nil, fmt.Errorf("%s needs a number", args[0])
		}
		args = args[1:]
		p, _ := schema.NewSet(tool.Options()).ParsePath(toolName + "." + name) // it is one of the fields
		x, err := p.Parse(args[0], nil)
		if err == nil {
			err = p.Set(&o, x)
		}
		if err != nil {
			return o, nil, err
		}
	}
	return o, rest, nil
}
