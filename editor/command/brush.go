package command

import (
	"errors"
	"slices"
	"strings"

	"plinth/editor/command/internal/arrange"
	"plinth/editor/command/internal/tools"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/viewport"
)

type brushOptions struct {
	Piece   string    `asset:"piece" help:"The model, prefab or image that is strewn, and the only one that is erased."`
	Radius  float64   `range:"0.01,1000" unit:"m" step:"0.02" help:"Of the brush."`
	Density float64   `range:"0.0001,10000" unit:"/m²" step:"0.01" help:"Pieces to a square metre, where the spacing allows."`
	Spacing float64   `range:"0,1000" unit:"m" step:"0.01" help:"The least distance between two of them."`
	Slope   float64   `range:"0,90" unit:"°" step:"0.5" help:"Steeper surfaces stay bare."`
	Turn    float64   `range:"0,180" unit:"°" step:"1" help:"Each is turned by up to so much either way."`
	Scale   geom.Vec2 `range:"0.001,1000" step:"0.005" help:"The least and the most."`
	Seed    int       `help:"The same seed gives the same result. Another adds more where you have painted."`
	Lean    bool      `help:"Pieces stand square to the surface, and not upright."`
	Rest    bool      `help:"A piece's lowest point is on the surface, and not its origin."`
	Erase   bool      `help:"Takes the piece away. Shift does the opposite."`
}

func init() {
	RegisterTool(Tool{Name: "scatter", Title: "Scatter brush", Icon: "brush", Key: "G", Help: "Drag to strew a piece over surfaces; with Shift, to erase it.", Order: 40},
		brushOptions{Radius: 2, Density: 0.5, Spacing: 0.75, Slope: 45, Turn: 180, Scale: geom.Vec2{0.8, 1.2}, Seed: 1, Rest: true}, takeBrush)
	Register(Command{
		Name: "brush", Usage: "X Y Z...", Needs: NeedsScene, countsItself: true, Run: brushStroke,
		Help: "Draws the scatter brush through points of a surface, as `option scatter` has set it up.",
	})
}

// SetDefaults keeps sprites upright.
func (o *brushOptions) SetDefaults(c scene.Context) {
	if component.Scene2DOf(c.Scene).Enabled {
		o.Turn, o.Rest = 0, false
	}
}

func (o *brushOptions) brush(piece *scene.Entity) arrange.Brush {
	return arrange.Brush{Radius: o.Radius, Density: o.Density, Erase: o.Erase, Scattering: arrange.Scattering{
		Piece: piece, Seed: uint64(o.Seed), Up: 1, Spacing: o.Spacing, Slope: o.Slope, Turn: o.Turn, Scale: o.Scale, Lean: o.Lean, Rest: o.Rest,
	}}
}

func (o *brushOptions) newPiece(s *Session) (*scene.Entity, error) {
	if o.Piece == "" {
		return nil, errors.New("the brush has no piece; choose one above the viewport, or with `option scatter piece ASSET`")
	}
	return s.newPiece(o.Piece, "")
}

func takeBrush(c *Call, o *brushOptions) (viewport.Tool, error) {
	if name := c.pieceToTake(); name != "" {
		if _, err := c.newPiece(name, ""); err != nil {
			return nil, err
		}
		o.Piece = name
	}
	named := o.Piece
	piece, err := o.newPiece(c.Session)
	return &tools.ScatterBrush{Settings: func() (arrange.Brush, error) {
		if named != o.Piece {
			named = o.Piece
			piece, err = o.newPiece(c.Session)
		}
		return o.brush(piece), err
	}}, nil
}

func brushStroke(c *Call) error {
	numbers, err := c.Numbers(0, max(schema.CountNumbers(strings.Join(c.Args, " "))+2, 3)/3*3)
	if err != nil {
		return err
	}
	tool, _ := FindTool("scatter") // it is registered above
	o := c.Options(tool).(*brushOptions)
	piece, err := o.newPiece(c.Session)
	if err != nil {
		return err
	}
	brush := o.brush(piece)
	brush.Up, brush.OnGrid = c.Doc.Up(), c.Doc.World.Is2D()
	stroke, err := arrange.BeginStroke(c.Doc, brush)
	if err != nil {
		return err
	}
	defer stroke.Cancel()
	for point := range slices.Chunk(numbers, 3) {
		if err := stroke.To(geom.Vec3(point)); err != nil {
			return err
		}
	}
	stroke.End()
	return nil
}
