package inspector

import (
	"math"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// shaderRows gives a row to each input that the active entity's shader was found to have, in place of the maps that hold them.
func (b *builder) shaderRows(inputs schema.Path, shaded component.Shaded) {
	id, _ := shaded.ShaderInputs()
	shader, err := b.context.Assets.Shader(id)
	b.problem = err
	if shader == nil {
		return
	}
	b.problem = shader.Err
	if !shader.Tried {
		b.untried = append(b.untried, shader)
	}
	for i := range shader.Inputs {
		in := &shader.Inputs[i]
		values := inputs.Member(inputs.Field.Fields[in.Kind]) // which are in the order of the kinds
		row := Row{Label: strings.TrimPrefix(strings.TrimPrefix(in.Name, "u_"), "in_"), Depth: 1, Path: values.Entry(in.Name)}
		switch element := row.Path.Field; in.Kind {
		case asset.NumberInput:
			for axis := range in.Axes {
				row.Cells = append(row.Cells, b.entry(values.Entry(in.Key(axis)), element.Of(math.Round(1e6*float64(in.Default[axis]))/1e6)))
			}
		case asset.ColorInput:
			var c geom.Color
			for channel, x := range in.Default {
				c[channel] = uint8(math.Round(255 * float64(min(max(x, 0), 1))))
			}
			row.Cells = []Cell{b.entry(row.Path, element.Of(c))}
		case asset.TextureInput:
			row.Cells = []Cell{b.entry(row.Path, element.Zero())}
		}
		for _, c := range row.Cells {
			row.Modified = row.Modified || !b.each(c.Path, func(schema.Value) bool { return false })
		}
		b.rows = append(b.rows, row)
	}
}

// entry is the cell of a map's entry, which reads as otherwise where it is left out.
func (b *builder) entry(p schema.Path, otherwise schema.Value) Cell {
	c := Cell{Path: p, otherwise: &otherwise}
	for i, data := range b.all {
		v, err := p.Get(data)
		if err != nil {
			v = otherwise
		}
		if i == 0 {
			c.Value = v
		}
		c.Mixed = c.Mixed || !v.Equal(c.Value)
	}
	return c
}
