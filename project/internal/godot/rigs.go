package godot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/renderable"
	"plinth/project/internal/godot/tscn"
)

// skeleton has a bone for each node of a rig, and one more below each that the designer has posed.
type skeleton struct {
	*tscn.Node
	rig    *renderable.Rig
	names  map[string]bool
	bones  int
	moved  map[int]string // by node, the bone that clips move
	inner  map[int]bone   // and the one that holds what hangs from it
	meshes map[int]string // the names of the nodes that have morph targets
}

type bone struct {
	index int
	name  string
	rest  geom.Affine // in the model's space
}

func (l *level) addRig(e *entity, rig *renderable.Rig, surfaces []surface) {
	for _, lack := range rig.Damage() {
		l.warnings["The export lacks "+lack] = true
	}
	s := &skeleton{Node: l.addPlaced(e, "Skeleton3D", "Skeleton", geom.Identity()), rig: rig, names: map[string]bool{}, moved: map[int]string{}, inner: map[int]bone{}, meshes: map[int]string{}}
	e.parts[len(e.parts)-1].alone = false
	for _, root := range rig.Roots {
		s.addBones(root, bone{index: -1, rest: geom.Identity()})
	}
	for _, part := range byNode(surfaces) {
		l.addRigged(e, s, part)
	}
	if len(rig.Model.Clips) == 0 {
		return
	}
	player, speed, loop := attach(s.Node, "AnimationPlayer", "AnimationPlayer"), 1.0, true
	if animator, ok := e.builtin("Animator"); ok {
		speed, loop = animator.number("speed"), animator.on("loop")
		player.Optional("playback_default_blend_time", tscn.Real(animator.number("fade")), zero)
	}
	key := libraryKey{rig.Model, fmt.Sprint(rig.Roots, s.moved, s.meshes), loop}
	player.Set("libraries", tscn.Dictionary(tscn.Entry{Value: cached(l.libraries, key, func() tscn.Value { return l.library(e, s, loop) })}))
	player.Optional("speed_scale", tscn.Real(speed), one)
	if rig.Clip >= 0 && rig.Model.Clips[rig.Clip].Err == nil {
		player.Optional("autoplay", tscn.Name(clipNames(rig.Model)[rig.Clip]), tscn.Name(""))
	}
}

func (s *skeleton) addBones(index int, parent bone) {
	node := &s.rig.Model.Nodes[index]
	rest := node.Rest
	if rest.Rotation == (geom.Quat{}) {
		rest, _ = node.Matrix.Placement()
	}
	own := s.addBone(node.Name, rest, parent)
	s.moved[index] = own.name
	if offset, ok := s.rig.Offsets[index]; ok {
		posed, _ := offset.Placement() // it was made without shear
		own = s.addBone(node.Name+" posed", posed, own)
	}
	s.inner[index] = own
	for _, child := range node.Children {
		s.addBones(child, own)
	}
}

func (s *skeleton) addBone(name string, rest geom.Placement, parent bone) bone {
	rest.Rotation = geom.UnitQuat(rest.Rotation)
	local := rest.Matrix()
	b := bone{s.bones, freeName(tscn.NodeName(name), s.names), parent.rest.Mul(&local)}
	at := fmt.Sprint("bones/", b.index, "/")
	s.Set(at+"name", tscn.String(b.name)).Set(at+"parent", tscn.Int(parent.index)).Set(at+"rest", tscn.Transform3D(&local))
	s.Set(at+"position", tscn.Vector3(rest.Position)).Set(at+"rotation", tscn.Numbers("Quaternion", rest.Rotation[:]...)).Set(at+"scale", tscn.Vector3(rest.Scale))
	s.bones++
	return b
}

// addRigged adds a mesh that the skeleton deforms, or else one that hangs from a bone with its collision.
func (l *level) addRigged(e *entity, s *skeleton, part []surface) {
	node, on := &s.rig.Model.Nodes[part[0].Node], s.inner[part[0].Node]
	skinned := node.Skin != nil && node.Skin.Err == nil && !slices.ContainsFunc(part, func(p surface) bool { return cmp.Or(p.Bind, p.Mesh).Weights == nil }) &&
		!slices.ContainsFunc(node.Skin.Joints, func(joint int) bool { return s.inner[joint].name == "" })
	var shown *tscn.Node
	if skinned {
		shown = attach(s.Node, "MeshInstance3D", on.name)
		shown.Set("skin", tscn.Inline(s.skin(node.Skin))).Set("skeleton", tscn.NodePath(".."))
		s.meshes[part[0].Node] = shown.Name
		l.addRiggedCollision(e, s.Node, part, part[0].Matrix)
	} else {
		holder := attach(s.Node, "BoneAttachment3D", on.name)
		l.placeBy(holder, &on.rest)
		holder.Set("bone_name", tscn.String(on.name)).Set("bone_idx", tscn.Int(on.index))
		shown = attach(holder, "MeshInstance3D", "Mesh")
		s.meshes[part[0].Node] = holder.Name + "/Mesh"
		l.addRiggedCollision(e, holder, part, geom.Identity())
	}
	l.showMesh(e, shown, part, skinned, len(node.Weights))
	for i, weight := range node.Weights {
		shown.Optional("blend_shapes/"+morphName(i), tscn.Real(float64(weight)), zero)
	}
}

func (s *skeleton) skin(from *asset.Skin) *tscn.Object {
	o := tscn.New("Skin").Set("bind_count", tscn.Int(len(from.Joints)))
	for i, joint := range from.Joints {
		at := fmt.Sprint("bind/", i, "/")
		o.Set(at+"name", tscn.Name(s.inner[joint].name)).Set(at+"bone", tscn.Int(-1)).Set(at+"pose", tscn.Transform3D(&from.InverseBinds[i]))
	}
	return o
}

type libraryKey struct {
	model *asset.Model
	nodes string
	loop  bool
}

// clipNames returns names that Godot takes, and that still differ.
func clipNames(m *asset.Model) (names []string) {
	taken := map[string]bool{}
	for _, clip := range m.Clips {
		names = append(names, freeName(cmp.Or(strings.NewReplacer("/", "_", ":", "_", ",", "_", "[", "(", "]", ")").Replace(clip.Name), "clip"), taken))
	}
	return names
}

func (l *level) library(e *entity, s *skeleton, loop bool) tscn.Value {
	var clips []tscn.Entry
	for i, name := range clipNames(s.rig.Model) {
		if clip := &s.rig.Model.Clips[i]; clip.Err == nil {
			a := newAnimation(clip.Duration, loop)
			for j := range clip.Channels {
				s.addChannel(a, &clip.Channels[j])
			}
			clips = append(clips, tscn.Entry{Key: name, Value: tscn.Inline(a.Object)})
		}
	}
	name := l.modelName(e, nil)
	if !loop && name != "" {
		name += " once"
	}
	return l.store("animations", name, tscn.New("AnimationLibrary").Set("_data", tscn.Dictionary(clips...)))
}

var trackTypes = map[asset.Property]string{asset.Translation: "position_3d", asset.Rotation: "rotation_3d", asset.Scale: "scale_3d"}

func (s *skeleton) addChannel(a *animation, c *asset.Channel) {
	times := keyTimes(c)
	keys := func(first, count int) tscn.Value {
		var numbers []float64
		for _, time := range times {
			value := pose.Sample(c, time)
			if c.Property == asset.Rotation {
				turn := geom.UnitQuat(geom.Quat(value))
				value = turn[:]
			}
			numbers = append(append(numbers, max(time, 0), 1), value[first:first+count]...) // the 1 is a transition without easing
		}
		return tscn.Numbers("PackedFloat32Array", numbers...)
	}
	blends := c.Interpolation != asset.Step
	if c.Property != asset.MorphWeights && s.moved[c.Node] != "" {
		a.addTrack(trackTypes[c.Property], ".:"+s.moved[c.Node], blends, keys(0, c.Width))
	}
	for i := 0; i < c.Width && c.Property == asset.MorphWeights && s.meshes[c.Node] != ""; i++ {
		a.addTrack("blend_shape", s.meshes[c.Node]+":"+morphName(i), blends, keys(i, 1))
	}
}

// keyTimes returns those of a channel; for a spline, whose tangents Godot does not take, with more between them.
func keyTimes(c *asset.Channel) (times []float64) {
	for i, time := range c.Times {
		times = append(times, float64(time))
		if c.Interpolation == asset.CubicSpline && i+1 < len(c.Times) {
			gap := float64(c.Times[i+1] - time)
			steps := min(math.Ceil(gap*30), 300)
			for step := 1.0; step < steps; step++ {
				times = append(times, float64(time)+gap*step/steps)
			}
		}
	}
	return slices.Compact(times)
}
