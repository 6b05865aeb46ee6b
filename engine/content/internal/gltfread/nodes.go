package gltfread

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

func (r *reader) readNodes(model *asset.Model) error {
	lights, err := readAll(r.doc.Extensions.Punctual.Lights, "light", readLight)
	if err != nil {
		return err
	}
	cameras, err := readAll(r.doc.Cameras, "camera", readCamera)
	if err != nil {
		return err
	}
	model.Nodes, err = readAll(r.doc.Nodes, "node", func(from *nodeJSON) (n asset.Node, err error) {
		n.Matrix, n.Rest = from.place()
		n.Children = ints(from.Children)
		if n.Shape, err = optional(model.Shapes, from.Mesh, "mesh"); err != nil {
			return n, err
		}
		if err := r.spendOnNode(n.Shape); err != nil {
			return n, err
		}
		if n.Light, err = optional(lights, from.Extensions.Punctual.Light, "light"); err != nil {
			return n, err
		}
		if n.Light != nil {
			if own, ok := r.ownLight(from); ok {
				n.Light = new(*n.Light)
				n.Light.Intensity, n.Light.Range = own[0], own[1]
			}
		}
		if r.doc.Asset.Generator != "Plinth" { // its extras are of entities that are no more
			n.Extras = r.extras(from.Extras)
		}
		n.Camera, err = optional(cameras, from.Camera, "camera")
		n.Name, n.Weights = r.nodeName(from, &n), r.restWeights(from, n.Shape)
		if err != nil {
			return n, err
		}
		return n, r.budget.spend(len(n.Weights), 4)
	})
	if err != nil {
		return err
	}
	for i, key := range r.shapeKeys() {
		model.Shapes[i].Key = key
	}
	return nil
}

// spendOnNode keeps many nodes that share a mesh of many surfaces from multiplying without bound.
func (r *reader) spendOnNode(shape *asset.Shape) error {
	if shape == nil {
		return nil
	}
	return r.budget.spend(len(shape.Surfaces), submeshBytes)
}

func readAll[From, To any](items []From, kind string, read func(*From) (To, error)) (out []To, err error) {
	out = make([]To, len(items))
	for i := range items {
		if out[i], err = read(&items[i]); err != nil {
			return nil, fmt.Errorf("%s %d: %w", kind, i, err)
		}
	}
	return out, nil
}

// optional is lookup for a reference that may be left out.
func optional[T any](items []T, index *whole, kind string) (*T, error) {
	if index == nil {
		return nil, nil
	}
	return lookup(items, *index, kind)
}

func ints(indices []whole) []int {
	if len(indices) == 0 {
		return nil
	}
	out := make([]int, len(indices))
	for i, index := range indices {
		out[i] = int(index)
	}
	return out
}

// place prefers the separate properties to an identity matrix beside them.
func (n *nodeJSON) place() (geom.Affine, geom.Placement) {
	if m := n.Matrix; m != nil && *m != mgl64.Ident4() {
		matrix := geom.Affine{
			Axes:   [3]geom.Vec3{geom.Vec3(m[0:3]), geom.Vec3(m[4:7]), geom.Vec3(m[8:11])},
			Origin: geom.Vec3(m[12:15]),
		}
		rest, _ := matrix.Placement() // the matrix keeps any shear
		return matrix, rest
	}
	rest := geom.Placement{Position: n.Translation, Rotation: orDefault(n.Rotation, [4]float64{3: 1}), Scale: orDefault(n.Scale, [3]float64{1, 1, 1})}
	return rest.Matrix(), rest
}

func readLight(from *lightJSON) (asset.Light, error) {
	color := orDefault(from.Color, [3]float64{1, 1, 1})
	light := asset.Light{
		Kind:  from.Type,
		Color: geom.Linear(color[0], color[1], color[2], 1),
	}
	given := max(orDefault(from.Intensity, 1), 0)
	light.Intensity, light.Range = asset.LampFor(given, max(from.Range, 0))
	switch from.Type {
	case "directional":
		light.Kind, light.Intensity, light.Range = "sun", asset.SunIntensity(given), 0
	case "point":
	case "spot":
		light.Outer = degrees(orDefault(from.Spot.Outer, math.Pi/4), 90)
		light.Inner = degrees(from.Spot.Inner, light.Outer)
	default:
		return light, damaged("type %.20q is not directional, point or spot", from.Type)
	}
	return light, nil
}

func readCamera(from *cameraJSON) (asset.Camera, error) {
	if lens := from.Orthographic; lens != nil && (from.Type == "orthographic" || from.Perspective == nil) {
		return asset.Camera{Ortho: 2 * min(math.Abs(lens.YMag), math.MaxFloat32), Near: lens.ZNear, Far: lens.ZFar}, nil
	}
	if lens := from.Perspective; lens != nil {
		return asset.Camera{FOV: degrees(lens.YFov, 179), Near: lens.ZNear, Far: lens.ZFar}, nil
	}
	return asset.Camera{}, damaged("it is neither perspective nor orthographic")
}

// degrees converts an angle and keeps it from 0 to limit.
func degrees(radians, limit float64) float64 {
	return geom.Round(min(max(mgl64.RadToDeg(radians), 0), limit))
}
