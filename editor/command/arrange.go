package command

import (
	"cmp"
	"math"
	"slices"

	"plinth/editor/command/internal/arrange"
	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/project/edit"
)

func init() {
	for _, each := range []struct {
		name, usage, help string
		least, most       int // arguments, without the options
		plan              func(*options) edit.Op
		complete          func(*Session, []string, string) []string
	}{
		{"align", "x|y|z min|center|max", "Lines the selection up with its combined bounds. Bounds are of geometry, with descendants; without any, the origin.", 2, 2,
			func(o *options) edit.Op { return arrange.Align(o.axis(o.Arg(0)), o.share(o.Arg(1))) }, nil},
		{"distribute", "x|y|z", "Leaves equal gaps between the selected entities. The outermost two stay.", 1, 1,
			func(o *options) edit.Op { return arrange.Distribute(o.axis(o.Arg(0))) }, nil},
		{"mirror", "x|y|z [min|center|max] [--offset M] [--copy]", "Reflects the selection, or a copy of it, in a plane at the center or a side of its bounds, and M metres on.", 1, 2,
			func(o *options) edit.Op {
				return arrange.Mirror(o.axis(o.Arg(0)), o.share(cmp.Or(o.Arg(1), "center")), o.number("--offset", -schema.Limit, schema.Limit, 0), o.Flag("--copy"))
			}, nil},
		{"array", "COUNT X Y Z", "Makes COUNT more copies of the selection, each that far from the one before.", 2, math.MaxInt,
			func(o *options) edit.Op { return arrange.Array(o.count("COUNT", 0), o.vector(1)) }, nil},
		{"arraygrid", "NX NY NZ X Y Z", "Fills a grid of NX by NY by NZ cells, X, Y and Z metres apart, with the selection and its copies.", 4, math.MaxInt,
			func(o *options) edit.Op {
				return arrange.ArrayGrid([3]int{o.count("NX", 0), o.count("NY", 1), o.count("NZ", 2)}, o.vector(3))
			}, nil},
		{"arraycircle", "COUNT X Y Z [--axis x|y|z] [--arc DEGREES] [--fixed]", "Makes COUNT more copies round a center that lies X Y Z from the selection. They turn as they go, unless fixed.", 2, math.MaxInt,
			func(o *options) edit.Op {
				return arrange.ArrayCircle(o.count("COUNT", 0), arrange.Circle{
					Center: o.vector(1), Axis: o.axis(cmp.Or(o.values["--axis"], "xyz"[o.Doc.Up():][:1])), Arc: o.number("--arc", -360, 360, 360), Fixed: o.Flag("--fixed"),
				})
			}, nil},
		{"arraypath", "COUNT TARGET [--fixed]", "Puts COUNT copies of the selection evenly along the Path of an entity. They face along it, unless fixed.", 2, 2,
			func(o *options) edit.Op {
				path, err := o.Doc.MatchOne(o.Arg(1))
				o.fail(err)
				return arrange.ArrayPath(o.count("COUNT", 0), path, o.Flag("--fixed"))
			}, completeTargets},
		{"randomize", "[--move X Y Z] [--turn X Y Z] [--scale MIN MAX] [--seed N]", "Moves and turns each selected entity by up to so much either way, and scales it. With none of the three, it turns them about Y, or in a 2D scene Z.", 0, 0,
			randomize, nil},
		{"renameall", "PATTERN [--find TEXT] [--start N]", "Names the selection in tree order: `##` is a number of two digits, and `*` the old name. With --find, the pattern takes the place of that text.", 1, 1,
			func(o *options) edit.Op {
				return arrange.RenameAll(o.Arg(0), o.values["--find"], o.whole("--start", 0, 1))
			}, nil},
		{"scatter", "ASSET COUNT [--seed N] [--spacing M] " + scatterUsage, "Strews a model or a prefab over the upward surfaces of the selection; in a 2D scene, over its face. The same seed gives the same result.", 2, 2,
			func(o *options) edit.Op {
				count := o.count("COUNT", 1)
				return arrange.Scatter(o.scattering(), count)
			}, first(pieceNames)},
	} {
		Register(Command{
			Name: each.name, Usage: each.usage, Help: each.help, Needs: NeedsSelection, Complete: each.complete, countsItself: true,
			Run: func(c *Call) error {
				c.Doc.CancelGesture()
				o := c.options(each.least, each.most)
				op := each.plan(o)
				if o.err != nil {
					return o.err
				}
				return c.do(op)
			},
		})
	}
}

// share reads a place in some bounds.
func (o *options) share(text string) float64 {
	return float64(o.choice(text, "min", "center", "max")) / 2
}

func randomize(o *options) edit.Op {
	j := arrange.Jitter{
		Seed: o.seed(), Scale: o.factors(),
		Move: geom.Vec3(o.numbers("--move", 0, schema.Limit, 0, 0, 0)), Turn: geom.Vec3(o.numbers("--turn", 0, 360, 0, 0, 0)),
	}
	if !slices.ContainsFunc([]string{"--move", "--turn", "--scale"}, func(name string) bool { return o.values[name] != "" }) {
		j.Turn[o.Doc.Up()] = 180
	}
	return arrange.Randomize(j)
}

const scatterUsage = "[--slope DEGREES] [--turn DEGREES] [--scale MIN MAX] [--lean] [--rest]"

// scattering reads what scatter and the brush share. The first argument is the piece, which is loaded only if all else is in order.
func (o *options) scattering() arrange.Scattering {
	s := arrange.Scattering{
		Seed: o.seed(), Up: o.Doc.Up(), Spacing: o.number("--spacing", 0, schema.Limit, 0), Slope: o.number("--slope", 0, 90, 89),
		Turn: o.number("--turn", 0, 360, 0), Scale: o.factors(), Lean: o.Flag("--lean"), Rest: o.Flag("--rest"),
	}
	if o.err == nil {
		s.Piece, o.err = o.newPiece(o.Arg(0), "")
	}
	return s
}
