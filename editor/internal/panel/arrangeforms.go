package panel

import (
	"errors"
	"fmt"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// ArrangeForm is the fields of one arranging command.
type ArrangeForm struct {
	Name, Title, Icon string

	fields *schema.Type
}

// commandForm is a form's values, which spell a command line.
type commandForm interface{ line() (string, error) }

// formWith2DDefaults is a form's values that begin otherwise in a 2D scene.
type formWith2DDefaults interface{ flatten() }

func newForm[T any](name, title, icon string, defaults T) *ArrangeForm {
	return &ArrangeForm{name, title, icon, schema.Describe(name, defaults)}
}

// ArrangeForms is in the order of the Arrange menu.
var ArrangeForms = []*ArrangeForm{
	newForm("align", "Align", "align", alignForm{Axis: "x", To: "center"}),
	newForm("distribute", "Distribute", "distribute", distributeForm{Axis: "x"}),
	newForm("mirror", "Mirror", "mirror", mirrorForm{Axis: "x", At: "center"}),
	newForm("array", "Array", "array", arrayForm{
		Shape: "line", Copies: 5, Step: geom.Vec3{2, 0, 0}, Cells: geom.Vec3{3, 1, 3}, Spacing: geom.Vec3{2, 2, 2}, Center: geom.Vec3{0, 0, -4}, Axis: "y", Arc: 360, Turn: true,
	}),
	newForm("scatter", "Scatter", "scatter", scatterForm{Count: 20, Spacing: 0.5, Slope: 45, Turn: 180, Scale: geom.Vec2{0.8, 1.2}, Rest: true, Seed: 1}),
	newForm("randomize", "Randomize", "dice", randomizeForm{Turn: geom.Vec3{0, 180, 0}, Scale: geom.Vec2{1, 1}, Seed: 1}),
	newForm("replace", "Replace", "replace", replaceForm{}),
	newForm("rename", "Rename by pattern", "rename", renameForm{Pattern: "* ##", Start: 1}),
}

var errNoPiece = errors.New("choose a piece, or drop one on its field from Assets")

func spaced(numbers []float64) string {
	text := fmt.Sprint(numbers)
	return text[1 : len(text)-1]
}

func flag(name string, on bool) string {
	if !on {
		return ""
	}
	return " " + name
}

type alignForm struct {
	Axis string `choices:"x,y,z" help:"Of the world."`
	To   string `choices:"min,center,max" help:"The side of the selection's combined bounds."`
}

func (f alignForm) line() (string, error) { return "align " + f.Axis + " " + f.To, nil }

type distributeForm struct {
	Axis string `choices:"x,y,z" help:"Along which the gaps become equal."`
}

func (f distributeForm) line() (string, error) { return "distribute " + f.Axis, nil }

type mirrorForm struct {
	Axis   string  `choices:"x,y,z" help:"That is reversed."`
	At     string  `choices:"min,center,max" help:"Where in the selection's bounds the mirror stands."`
	Offset float64 `unit:"m" step:"0.05" help:"Of the mirror from there."`
	Copy   bool    `help:"Leaves the selection as it is, and mirrors a copy."`
}

func (f mirrorForm) line() (string, error) {
	return fmt.Sprintf("mirror %s %s --offset %v%s", f.Axis, f.At, f.Offset, flag("--copy", f.Copy)), nil
}

type arrayForm struct {
	Shape   string          `choices:"line,grid,circle,path" help:"That the copies make."`
	Path    schema.EntityID `when:"shape=path" help:"An entity with a Path."`
	Copies  int             `range:"1," when:"shape=line,circle,path" help:"How many more."`
	Step    geom.Vec3       `step:"0.05" when:"shape=line" help:"Metres from each to the next."`
	Cells   geom.Vec3       `range:"1," step:"0.1" when:"shape=grid" help:"How many along X, Y and Z, the selection included."`
	Spacing geom.Vec3       `step:"0.05" when:"shape=grid" help:"Metres from each to the next."`
	Center  geom.Vec3       `step:"0.05" when:"shape=circle" help:"Metres from the selection."`
	Axis    string          `choices:"x,y,z" when:"shape=circle" help:"That they go round."`
	Arc     float64         `range:"-360,360" unit:"°" step:"1" when:"shape=circle" help:"From the selection to the last copy; 360 closes the ring."`
	Turn    bool            `when:"shape=circle,path" help:"The copies turn as they go."`
}

func (f *arrayForm) flatten() {
	f.Cells, f.Center, f.Axis = geom.Vec3{3, 3, 1}, geom.Vec3{0, -4, 0}, "z"
}

func (f *arrayForm) line() (string, error) {
	switch fixed := flag("--fixed", !f.Turn); {
	case f.Shape == "line":
		return fmt.Sprintf("array %d %s", f.Copies, spaced(f.Step[:])), nil
	case f.Shape == "grid":
		return fmt.Sprintf("arraygrid %.0f %.0f %.0f %s", f.Cells[0], f.Cells[1], f.Cells[2], spaced(f.Spacing[:])), nil
	case f.Shape == "circle":
		return fmt.Sprintf("arraycircle %d %s --axis %s --arc %v%s", f.Copies, spaced(f.Center[:]), f.Axis, f.Arc, fixed), nil
	case f.Path == 0:
		return "", errors.New("choose a path; the Add menu makes one")
	default:
		return fmt.Sprintf("arraypath %d @%s%s", f.Copies, f.Path, fixed), nil
	}
}

type scatterForm struct {
	Piece   string    `asset:"piece" help:"A model or a prefab."`
	Count   int       `range:"1," step:"0.5" help:"How many."`
	Spacing float64   `range:"0," unit:"m" step:"0.01" help:"The least distance between two of them."`
	Slope   float64   `range:"0,90" unit:"°" step:"0.5" help:"Steeper surfaces stay bare."`
	Turn    float64   `range:"0,180" unit:"°" step:"1" help:"Each is turned by up to so much either way."`
	Scale   geom.Vec2 `range:"0.001,1000" step:"0.005" help:"The least and the most."`
	Lean    bool      `help:"Pieces stand square to the surface, and not upright."`
	Rest    bool      `help:"A piece's lowest point is on the surface, and not its origin."`
	Seed    int       `help:"The same seed gives the same result."`
}

func (f *scatterForm) flatten() { f.Turn, f.Rest = 0, false }

func (f *scatterForm) line() (string, error) {
	if f.Piece == "" {
		return "", errNoPiece
	}
	return fmt.Sprintf("scatter %s %d --seed %d --spacing %v --slope %v --turn %v --scale %s%s%s",
		command.Quote(f.Piece), f.Count, f.Seed, f.Spacing, f.Slope, f.Turn, spaced(f.Scale[:]), flag("--lean", f.Lean), flag("--rest", f.Rest)), nil
}

type randomizeForm struct {
	Move  geom.Vec3 `range:"0," step:"0.01" help:"Metres either way, at most."`
	Turn  geom.Vec3 `range:"0,180" step:"1" help:"Degrees either way, at most."`
	Scale geom.Vec2 `range:"0.001,1000" step:"0.005" help:"The least and the most factor."`
	Seed  int       `help:"The same seed gives the same result."`
}

func (f *randomizeForm) flatten() { f.Turn = geom.Vec3{0, 0, 180} }

func (f *randomizeForm) line() (string, error) {
	return fmt.Sprintf("randomize --move %s --turn %s --scale %s --seed %d", spaced(f.Move[:]), spaced(f.Turn[:]), spaced(f.Scale[:]), f.Seed), nil
}

type replaceForm struct {
	Piece string `asset:"piece" help:"The model or prefab that takes the place of each one's own."`
}

func (f replaceForm) line() (string, error) {
	if f.Piece == "" {
		return "", errNoPiece
	}
	return "replace " + command.Quote(f.Piece), nil
}

type renameForm struct {
	Pattern string `help:"## is a number of two digits, and * the old name."`
	Find    string `help:"If this is set, the pattern takes the place of this text alone."`
	Start   int    `range:"0," help:"The first number."`
}

func (f renameForm) line() (string, error) {
	return fmt.Sprintf("renameall %s --find %s --start %d", command.Quote(f.Pattern), command.Quote(f.Find), f.Start), nil
}
