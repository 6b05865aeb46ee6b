package gltfread

import (
	"fmt"
	"slices"
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// readInstances gives a node that has EXT_mesh_gpu_instancing a child for each instance, in place of its own shape.
func (r *reader) readInstances(model *asset.Model) error {
	for i := range r.doc.Nodes {
		attributes := r.doc.Nodes[i].Extensions.Instancing.Attributes
		if len(attributes) == 0 || model.Nodes[i].Shape == nil {
			continue
		}
		places, err := r.readPlacements(attributes)
		if err != nil {
			return fmt.Errorf("the instances of node %d: %w", i, err)
		}
		shared := model.Nodes[i]
		if err := r.budget.spend(len(places), nodeBytes+len(shared.Shape.Surfaces)*submeshBytes); err != nil {
			return err
		}
		model.Nodes[i].Shape, model.Nodes[i].Weights = nil, nil
		for n, place := range places {
			model.Nodes[i].Children = append(model.Nodes[i].Children, len(model.Nodes))
			model.Nodes = append(model.Nodes, asset.Node{
				Name: shared.Name + " " + strconv.Itoa(n+1), Matrix: place.Matrix(), Rest: place, Shape: shared.Shape, Weights: shared.Weights,
			})
		}
	}
	return nil
}

func (r *reader) readPlacements(attributes map[string]whole) (places []geom.Placement, err error) {
	for _, part := range []struct {
		name, kind string
		of         func(*geom.Placement) []float64
	}{
		{"TRANSLATION", "VEC3", func(p *geom.Placement) []float64 { return p.Position[:] }},
		{"ROTATION", "VEC4", func(p *geom.Placement) []float64 { return p.Rotation[:] }},
		{"SCALE", "VEC3", func(p *geom.Placement) []float64 { return p.Scale[:] }},
	} {
		index, given := attributes[part.name]
		if !given {
			continue
		}
		numbers, err := r.numbers(index, part.kind, part.name == "ROTATION")
		if err != nil {
			return nil, err
		}
		width := widths[part.kind]
		if places == nil {
			if err := r.budget.spend(len(numbers)/width, nodeBytes); err != nil {
				return nil, err
			}
			places = slices.Repeat([]geom.Placement{{Rotation: geom.Quat{3: 1}, Scale: geom.Vec3{1, 1, 1}}}, len(numbers)/width)
		}
		if len(numbers) != width*len(places) {
			return nil, damaged("%s has %d elements, and the others %d", part.name, len(numbers)/width, len(places))
		}
		for i, x := range numbers {
			part.of(&places[i/width])[i%width] = float64(x)
		}
	}
	return places, nil
}
