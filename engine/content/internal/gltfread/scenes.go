package gltfread

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/source"
)

const noParent = -1

func (r *reader) readScenes(model *asset.Model) error {
	parents, err := findParents(model.Nodes)
	if err != nil {
		return err
	}
	var roots []int
	for node, parent := range parents {
		if parent == noParent {
			roots = append(roots, node)
		}
	}
	if err := checkTrees(model.Nodes, roots, parents); err != nil {
		return err
	}
	if model.Scenes, err = r.listedScenes(parents); err != nil {
		return err
	}
	if len(model.Scenes) == 0 {
		model.Scenes = []asset.Scene{{Key: "Scene", Roots: roots}}
	}
	first := &model.Scenes[0]
	if len(model.Nodes) == 0 {
		for i, from := range r.doc.Meshes {
			name := cmp.Or(named(from.Name), "Node")
			model.Nodes = append(model.Nodes, asset.Node{Name: name, Matrix: geom.Identity(), Shape: &model.Shapes[i]})
			first.Roots = append(first.Roots, i)
		}
	}
	if len(first.Roots) == 0 {
		r.Warn("the default scene is empty; check that the exporter was given something to export")
	}
	return nil
}

func findParents(nodes []asset.Node) ([]int, error) {
	parents := slices.Repeat([]int{noParent}, len(nodes))
	for i := range nodes {
		for _, child := range nodes[i].Children {
			parent, err := lookup(parents, whole(child), "node")
			if err != nil {
				return nil, fmt.Errorf("children of node %d: %w", i, err)
			}
			if *parent != noParent {
				if descends(i, child, parents) {
					return nil, cycle(child)
				}
				return nil, damaged("node %d has two parents, %d and %d", child, *parent, i)
			}
			*parent = i
		}
	}
	return parents, nil
}

// descends reports whether node is ancestor or lies under it. Parents may hold a cycle.
func descends(node, ancestor int, parents []int) bool {
	for steps := 0; node != noParent && node != ancestor && steps < len(parents); steps++ {
		node = parents[node]
	}
	return node == ancestor
}

func cycle(node int) error {
	return damaged("node %d is its own ancestor: the nodes form a cycle", node)
}

// checkTrees walks down from the roots. Since no node has two parents, one that
// is not reached hangs from a cycle.
func checkTrees(nodes []asset.Node, roots, parents []int) error {
	type visit struct {
		node  int
		above geom.Affine
	}
	reached := make([]bool, len(nodes))
	var pending []visit
	for _, root := range roots {
		for pending = append(pending, visit{root, geom.Identity()}); len(pending) > 0; {
			v := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			node := &nodes[v.node]
			world := v.above.Mul(&node.Matrix)
			if !node.Matrix.Within(math.MaxFloat32) || !world.Within(math.MaxFloat32) {
				return damaged("the transform of node %d is NaN, infinite or too large", v.node)
			}
			reached[v.node] = true
			for _, child := range node.Children {
				pending = append(pending, visit{child, world})
			}
		}
	}
	node := slices.Index(reached, false)
	if node < 0 {
		return nil
	}
	for ; !reached[node]; node = parents[node] {
		reached[node] = true
	}
	return cycle(node)
}

// listedScenes returns the file's scenes with the default one first.
func (r *reader) listedScenes(parents []int) ([]asset.Scene, error) {
	if len(r.doc.Scenes) == 0 && r.doc.Scene == 0 {
		return nil, nil
	}
	if _, err := lookup(r.doc.Scenes, r.doc.Scene, "scene"); err != nil {
		return nil, err
	}
	keys := make([]string, len(r.doc.Scenes))
	for i, from := range r.doc.Scenes {
		keys[i] = cmp.Or(named(from.Name), "Scene")
	}
	source.NumberRepeats(keys)
	scenes := make([]asset.Scene, len(keys))
	listedBy := slices.Repeat([]int{-1}, len(parents))
	for i, from := range r.doc.Scenes {
		scenes[i].Key = keys[i]
		for _, node := range from.Nodes {
			if _, err := lookup(parents, node, "node"); err != nil {
				return nil, fmt.Errorf("scene %d: %w", i, err)
			}
			if listedBy[node] != i {
				listedBy[node], scenes[i].Roots = i, append(scenes[i].Roots, int(node))
			}
		}
		// Some exporters list children too, which show once, under their parents.
		var err error
		scenes[i].Roots = slices.DeleteFunc(scenes[i].Roots, func(node int) bool {
			for node = parents[node]; node != noParent && listedBy[node] != i && err == nil; node = parents[node] {
				err = r.budget.spend(1, 4)
			}
			return node != noParent
		})
		if err != nil {
			return nil, err
		}
	}
	chosen := int(r.doc.Scene)
	return slices.Concat(scenes[chosen:chosen+1], scenes[:chosen], scenes[chosen+1:]), nil
}
