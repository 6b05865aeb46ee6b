package inspector

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// Stock has the kinds of field that no built-in component has.
type Stock struct {
	Count  int `range:"0,9"`
	Prices map[string]float64
}

var stockType = schema.Register(Stock{}, schema.Info{})

func do(t *testing.T, d *edit.Document, op edit.Op) {
	t.Helper()
	if err := d.Do(op); err != nil {
		t.Fatal(err)
	}
}

// pair selects two entities, at 1 0 5 and 2 3 5, in the slots 1 and 2. The second is active.
func pair(t *testing.T, first, second string) *edit.Document {
	d := edit.NewDocument("main", scene.New(), asset.NewLibrary(nil), slog.New(slog.DiscardHandler))
	for i, kind := range []string{first, second} {
		e, _ := edit.NewEntity(kind, "")
		do(t, d, edit.Add(e, []geom.Vec3{{1, 0, 5}, {2, 3, 5}}[i]))
	}
	d.Select(1, 2)
	return d
}

func find(d *edit.Document, path string) (Row, bool) {
	for _, section := range Inspect(d).Sections {
		if i := slices.IndexFunc(section.Rows, func(r Row) bool { return r.Path.String() == path }); i >= 0 {
			return section.Rows[i], true
		}
	}
	return Row{}, false
}

func row(t *testing.T, d *edit.Document, path string) Row {
	t.Helper()
	r, ok := find(d, path)
	if !ok {
		t.Fatalf("there is no row %s", path)
	}
	return r
}

func typeInto(t *testing.T, d *edit.Document, path string, cell int, text string) error {
	op, err := row(t, d, path).Cells[cell].Typed(text)
	if err != nil {
		return err
	}
	return d.Do(op)
}

func TestSeveralEntitiesShowWhatTheyShareAndWhereTheyDiffer(t *testing.T) {
	d := pair(t, "cube", "sun")
	sheet, position := Inspect(d), row(t, d, "Transform.position")
	if len(sheet.Sections) != 1 || len(sheet.Partial) != 3 || sheet.Name != (Shared[string]{"Sun", true}) || sheet.Visible != (Shared[bool]{true, false}) {
		t.Errorf("got %+v", sheet)
	}
	if c := position.Cells; !c[0].Mixed || !c[1].Mixed || c[2].Mixed || c[0].Value.Number() != 2 || !position.Modified || row(t, d, "Transform.scale").Modified {
		t.Errorf("got %+v", position)
	}
}

func TestAFieldShowsIfItMattersToAnyOfThem(t *testing.T) {
	d := pair(t, "pointlight", "sun")
	_, hasRange := find(d, "Light.range")
	if _, hasAngle := find(d, "Light.angle"); !hasRange || hasAngle || !row(t, d, "Light.kind").Cells[0].Mixed {
		t.Errorf("range shows: %v; angle shows: %v", hasRange, hasAngle)
	}
}

func TestTypingIntoOneAxisLeavesTheOthers(t *testing.T) {
	for text, want := range map[string][2]float64{
		"4": {4, 4}, "1,5": {1.5, 1.5}, "2*3 m": {6, 6}, "-2": {-2, -2}, "+=2": {2, 5}, " -= 0,1": {-0.1, 2.9}, "*=0.1": {0, 0.3}, "/=2": {0, 1.5},
	} {
		d := pair(t, "cube", "cube")
		err := typeInto(t, d, "Transform.position", 1, text)
		a, b := d.Scene.At(1).Transform.Position, d.Scene.At(2).Transform.Position
		if err != nil || a != (geom.Vec3{1, want[0], 5}) || b != (geom.Vec3{2, want[1], 5}) {
			t.Errorf("%q gives %v and %v (%v), want y = %v", text, a, b, err, want)
		}
	}
}

func TestBadTypingChangesNothingAndSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"1,000": "two things", "+=1,000": "two things", "/=0": "zero", "far": "not a number", "": "not a number", "*=1e308": "must lie between",
	} {
		d := pair(t, "cube", "cube")
		err := typeInto(t, d, "Transform.position", 1, text)
		if steps, _ := d.History(); err == nil || !strings.Contains(err.Error(), want) || steps != 2 {
			t.Errorf("%q gives %v and %d steps, want %q", text, err, steps, want)
		}
	}
}

func TestADragMovesEachValueUpToTheLimit(t *testing.T) {
	d := pair(t, "camera", "camera")
	do(t, d, row(t, d, "Transform.position").Cells[0].Dragged(50))
	do(t, d, row(t, d, "Camera.fov").Cells[0].Dragged(1e6))
	do(t, d, edit.Attach(stockType))
	do(t, d, row(t, d, "Stock.count").Cells[0].Dragged(27))
	for slot, e := range d.Scene.All() {
		if x, fov, count := e.Transform.Position[0], scene.Get[component.Camera](e).FOV, scene.Get[Stock](e).Count; x != float64(slot+1) || fov != 179 || count != 3 {
			t.Errorf("x = %g, fov = %g, count = %d", x, fov, count)
		}
	}
}

func TestADragThatEndsWhereItBeganKeepsATypedValue(t *testing.T) {
	d := pair(t, "cube", "cube")
	if err := typeInto(t, d, "Transform.scale", 0, "0.1234567891234"); err != nil {
		t.Fatal(err)
	}
	do(t, d, row(t, d, "Transform.scale").Cells[0].Dragged(0))
	if d.Scene.At(1).Transform.Scale[0] != 0.1234567891234 {
		t.Errorf("the scale is %v", d.Scene.At(1).Transform.Scale)
	}
}

func TestAPathGrowsAsItWasHeadingAndShrinksByElement(t *testing.T) {
	d := pair(t, "path", "path")
	d.Select(1)
	do(t, d, row(t, d, "Path.points").Append())
	do(t, d, row(t, d, "Path.points.0").Remove())
	do(t, d, row(t, d, "Path.points").Append())
	if got := scene.Get[component.Path](d.Scene.At(1)).Points; !slices.Equal(got, []geom.Vec3{{2, 0, 0}, {4, 0, 0}, {6, 0, 0}}) || !row(t, d, "Path.points.2").Handle {
		t.Errorf("the points are %v", got)
	}
	d.Select(1, 2)
	if _, shown := find(d, "Path.points.0"); shown || !row(t, d, "Path.points").Length.Mixed {
		t.Error("lists of different lengths show their elements")
	}
}

func TestAnEntryThatAnotherEntityLacksIsMixed(t *testing.T) {
	d := pair(t, "empty", "empty")
	do(t, d, edit.Attach(stockType))
	d.Select(2)
	p, _ := schema.ParsePath("Stock.prices.ale")
	do(t, d, edit.Set(p, p.Field.Of(2.0)))
	d.Select(1, 2)
	if !row(t, d, "Stock.prices.ale").Cells[0].Mixed {
		t.Error("it shows as shared")
	}
}
