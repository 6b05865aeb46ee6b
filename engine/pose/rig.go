// Package pose moves a model: it samples and blends clips, places the nodes, and
// deforms meshes by their skins and morph targets. It knows no scene and no GPU.
package pose

import (
	"slices"
	"strconv"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Rig is what all poses of one model share. It never changes.
type Rig struct {
	Model *asset.Model
	// Joints are the nodes that can be posed, parents first: those of skins and clips, or all if there is no skin.
	Joints []Joint

	submeshes []asset.Submesh
	order     []int // of all nodes, parents first
	parents   []int // by node; -1 for a root
	joints    []int // by node, into Joints; -1 for others
	rest      localPose
	weights   []int // by node, where its own begin in a posture's
}

// Joint is a node that can be posed.
type Joint struct {
	Name   string // unique in its rig, and with _ for a dot, so that it fits in a field's path
	Node   int
	parent int // the nearest joint above it, or -1
}

// NewRig takes the submeshes of one of the model's scenes.
func NewRig(m *asset.Model, submeshes []asset.Submesh) *Rig {
	n := len(m.Nodes)
	r := &Rig{Model: m, submeshes: submeshes, parents: slices.Repeat([]int{-1}, n), joints: slices.Repeat([]int{-1}, n)}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		for _, child := range node.Children {
			r.parents[child] = i
		}
		r.weights = append(r.weights, len(r.rest.weights))
		r.rest.locals, r.rest.weights = append(r.rest.locals, node.Rest), append(r.rest.weights, node.Weights...)
	}
	var pending []int
	for i, parent := range slices.Backward(r.parents) {
		if parent < 0 {
			pending = append(pending, i)
		}
	}
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		r.order, pending = append(r.order, node), pending[:len(pending)-1]
		for _, child := range slices.Backward(m.Nodes[node].Children) {
			pending = append(pending, child)
		}
	}
	r.listJoints()
	return r
}

// posable returns, by node, which are joints. Those that move nothing, such as a rig's controls, are left out, but not the tips of limbs.
func (r *Rig) posable() []bool {
	nodes := r.Model.Nodes
	joint, weighs, matters := slices.Repeat([]bool{len(r.Model.Skins) == 0}, len(nodes)), make([]bool, len(nodes)), make([]bool, len(nodes))
	for _, skin := range r.Model.Skins {
		for _, node := range skin.Joints {
			joint[node] = true
		}
	}
	for _, clip := range r.Model.Clips {
		for _, c := range clip.Channels {
			joint[c.Node] = joint[c.Node] || c.Property != asset.MorphWeights
		}
	}
	for _, p := range r.submeshes {
		if skin := r.skinOf(&p); skin == nil {
			matters[p.Node] = true
		} else {
			for i, moved := range p.Mesh.JointBounds {
				weighs[skin.Joints[i]] = weighs[skin.Joints[i]] || !moved.Empty()
			}
		}
	}
	for _, node := range slices.Backward(r.order) {
		parent := r.parents[node]
		matters[node] = matters[node] || weighs[node]
		if matters[node] && parent >= 0 {
			matters[parent] = true
		}
		joint[node] = joint[node] && (matters[node] || parent >= 0 && weighs[parent])
	}
	return joint
}

// skinOf returns the skin that deforms a submesh, or nil.
func (r *Rig) skinOf(p *asset.Submesh) *asset.Skin {
	if skin := r.Model.Nodes[p.Node].Skin; skin != nil && skin.Err == nil && p.Mesh.Weights != nil {
		return skin
	}
	return nil
}

func (r *Rig) listJoints() {
	moves := r.posable()
	above, uses := slices.Repeat([]int{-1}, len(r.order)), map[string]int{}
	for _, node := range r.order {
		if parent := r.parents[node]; parent >= 0 {
			above[node] = above[parent]
		}
		if moves[node] {
			own := strings.ReplaceAll(r.Model.Nodes[node].Name, ".", "_")
			name := own
			for uses[name] > 0 {
				uses[own]++
				name = own + " " + strconv.Itoa(uses[own])
			}
			uses[name] = 1
			r.Joints = append(r.Joints, Joint{name, node, above[node]})
			r.joints[node], above[node] = len(r.Joints)-1, len(r.Joints)-1
		}
	}
}

// Clip is [asset.Model.Clip].
func (r *Rig) Clip(name string) int { return r.Model.Clip(name) }

// local keeps a node's own matrix, which may have shear, for as long as nothing moves it.
func (r *Rig) local(p *localPose, node int) geom.Affine {
	if own := &r.Model.Nodes[node]; p.locals[node] == own.Rest {
		return own.Matrix
	}
	return p.locals[node].Matrix()
}

func (r *Rig) weightsOf(p *localPose, node int) []float32 {
	return p.weights[r.weights[node]:][:len(r.Model.Nodes[node].Weights)]
}
