// Package edittest is what the tests of editing share: small documents, random edits, and checks against slow, plain answers.
package edittest

import (
	"log/slog"
	"math"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// Door is a component with entity links, which no built-in one has.
type Door struct {
	Key    schema.EntityID
	Others []schema.EntityID
}

var doorType = schema.Register(Door{}, schema.Info{})

var Quiet = slog.New(slog.DiscardHandler)

// Tester is what testing.T and rapid.T share.
type Tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func Check(t Tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

const tower asset.ID = "00000000000000aa"

// Library has one model, tower: a cube with a mirrored wedge on it, and a light.
func Library() *asset.Library {
	l := asset.NewLibrary(func(string) (*asset.Model, error) {
		m := &asset.Model{Scenes: []asset.Scene{{Roots: []int{0, 2}}}}
		for _, name := range []string{"cube", "wedge"} {
			m.Shapes = append(m.Shapes, asset.Shape{Key: name, Surfaces: []asset.Surface{{Mesh: mesh.Primitive(name), Material: asset.Plain(geom.RGB(0x808080))}}})
		}
		roof := geom.Transform{Position: geom.Vec3{0, 1, 0}, Scale: geom.Vec3{-1, 1, 1}}
		m.Nodes = []asset.Node{
			{Name: "Base", Matrix: geom.Identity(), Shape: &m.Shapes[0], Children: []int{1}},
			{Name: "Roof", Matrix: roof.Matrix(), Shape: &m.Shapes[1]},
			{Name: "Lamp", Matrix: geom.Identity(), Light: &asset.Light{Kind: "point", Intensity: 1}},
		}
		return m, nil
	})
	l.SetFiles([]asset.File{{ID: tower, Path: "assets/tower.glb", Kind: asset.ModelKind}})
	return l
}

func EmptyDocument() *edit.Document { return edit.NewDocument("main", scene.New(), Library(), Quiet) }

func Add(t Tester, d *edit.Document, kind, name string, at geom.Vec3) scene.Slot {
	t.Helper()
	e, err := edit.NewEntity(kind, name)
	Check(t, err)
	Check(t, d.Do(edit.Add(e, at)))
	return d.Selection().Active
}

func Field(t Tester, name string) schema.Path {
	t.Helper()
	p, err := schema.ParsePath(name)
	Check(t, err)
	return p
}

func Move(x, y, z float64) edit.Op {
	return edit.Motion{Kind: scene.Move, Offset: geom.Vec3{x, y, z}}.Op()
}

func Near(a, b geom.Vec3) bool { return math.Abs(a.Sub(b).Len()) < 1e-4 }
