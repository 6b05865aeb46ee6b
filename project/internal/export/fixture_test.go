package export

import (
	"bytes"
	"math"
	"testing"

	"github.com/qmuntal/gltf"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// modelID is the one model in a test's project.
const modelID asset.ID = "00000000000000aa"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func near(t testing.TB, what string, got []float64, want ...float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) < 1e-6) {
			t.Fatalf("%s: got %v, want %v", what, got, want)
		}
	}
}

func showing(name string, id asset.ID) *scene.Entity {
	e := scene.NewEntity(name)
	e.Set(component.ModelType, &component.Model{Asset: id})
	return e
}

func cube(name string) *scene.Entity { return showing(name, asset.Primitive("cube")) }

// with gives an entity a component whose defaults change has changed.
func with[T any](e *scene.Entity, t *schema.Type, change func(*T)) *scene.Entity {
	data := t.New().(*T)
	change(data)
	e.Set(t, data)
	return e
}

func painted(name string, color geom.Color) *scene.Entity {
	return with(cube(name), component.MaterialType, func(m *component.Material) { m.Color = color })
}

// modelOf has one node for each matrix, all with the same surfaces.
func modelOf(surfaces []asset.Surface, matrices ...geom.Affine) *asset.Model {
	m := &asset.Model{Shapes: []asset.Shape{{Key: "Shape", Surfaces: surfaces}}, Scenes: []asset.Scene{{}}}
	for i, matrix := range matrices {
		m.Nodes = append(m.Nodes, asset.Node{Name: "Part " + string(rune('A'+i)), Matrix: matrix, Shape: &m.Shapes[0]})
		m.Scenes[0].Roots = append(m.Scenes[0].Roots, i)
	}
	return m
}

func worldOf(model *asset.Model, entities ...*scene.Entity) *world.World {
	assets := asset.NewLibrary(func(string) (*asset.Model, error) { return model, nil })
	assets.SetFiles([]asset.File{{ID: modelID, Path: "assets/model.glb", Kind: asset.ModelKind}})
	s, _ := scene.Load(nil, entities)
	return world.New(s, assets)
}

func exported(t testing.TB, w *world.World) *gltf.Document {
	t.Helper()
	parts, err := Take("main", w).encode(t.Context(), func(int, int) {})
	check(t, err)
	doc := new(gltf.Document)
	check(t, gltf.NewDecoder(bytes.NewReader(bytes.Join(parts, nil))).Decode(doc))
	return doc
}

func primitiveOf(doc *gltf.Document, node int) *gltf.Primitive {
	return doc.Meshes[*doc.Nodes[node].Mesh].Primitives[0]
}

func materialOf(doc *gltf.Document, node int) *gltf.Material {
	return doc.Materials[*primitiveOf(doc, node).Material]
}
