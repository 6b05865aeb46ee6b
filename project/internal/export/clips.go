package export

import (
	"math"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// clipTables keep the numbers of a model's skins and clips in the buffer once, however many entities show it.
type clipTables struct {
	animations   map[*asset.Clip]*animation
	clipNames    map[string]bool
	inverseBinds table[*asset.Skin]
	times        table[*float32]
	values       table[*asset.Channel]
}

var (
	properties = map[asset.Property]gltf.TRSProperty{
		asset.Translation: gltf.TRSTranslation, asset.Rotation: gltf.TRSRotation, asset.Scale: gltf.TRSScale, asset.MorphWeights: gltf.TRSWeights,
	}
	interpolations = map[asset.Interpolation]gltf.Interpolation{
		asset.Step: gltf.InterpolationStep, asset.Linear: gltf.InterpolationLinear, asset.CubicSpline: gltf.InterpolationCubicSpline,
	}
)

// animation is a clip as it is written, with the samplers that all its entities share.
type animation struct {
	gltf.Animation
	samplers table[*asset.Channel]
}

// addClips gives the first entity that shows a model all of its clips. Any other joins only the one that it plays.
func (w *rigWriter) addClips(owner string) {
	for i := range w.Model.Clips {
		clip := &w.Model.Clips[i]
		out := w.animations[clip]
		if out == nil {
			out = new(animation)
			w.animations[clip] = out
		}
		written := out.Channels != nil
		if written && i != w.Clip {
			continue
		}
		w.addChannels(out, clip)
		if !written && out.Channels != nil {
			out.Name = w.clipName(clip.Name, owner)
			w.doc.Animations = append(w.doc.Animations, &out.Animation)
		}
	}
}

func (w *rigWriter) addChannels(out *animation, clip *asset.Clip) {
	type target struct {
		node     int
		property asset.Property
	}
	taken := map[target]bool{}
	for i := range slices.Backward(clip.Channels) { // of two for one target the last counts, as it does here
		c := &clip.Channels[i]
		node := w.moved[c.Node]
		if c.Property == asset.MorphWeights {
			node = w.inner[c.Node]
		}
		if node == 0 || taken[target{node, c.Property}] { // without a node it is in another of the model's scenes
			continue
		}
		taken[target{node, c.Property}] = true
		sampler := out.samplers.number(c, func() int { return push(&out.Samplers, w.keys(c)) })
		out.Channels = append(out.Channels, &gltf.AnimationChannel{Sampler: sampler, Target: gltf.AnimationChannelTarget{Node: &node, Path: properties[c.Property]}})
	}
}

func (e *encoder) clipName(clip, owner string) string {
	name := clip
	if e.clipNames[name] {
		name = clip + " (" + owner + ")"
	}
	if e.clipNames[name] {
		name = clip + " (" + owner + " " + strconv.Itoa(len(e.doc.Animations)) + ")"
	}
	e.clipNames[name] = true
	return name
}

// keys repairs what Plinth plays and glTF forbids: times that repeat or lie below 0, rotations off unit length, a spline of one key.
func (e *encoder) keys(c *asset.Channel) *gltf.AnimationSampler {
	values, spline := c.Values, c.Interpolation == asset.CubicSpline
	s := &gltf.AnimationSampler{Interpolation: interpolations[c.Interpolation]}
	if spline && len(c.Times) == 1 {
		values, spline, s.Interpolation = values[c.Width:2*c.Width], false, gltf.InterpolationStep
	}
	s.Input = e.times.number(&c.Times[0], func() int {
		times, least := slices.Clone(c.Times), float32(0)
		for i := range times {
			times[i] = max(times[i], least)
			least = math.Nextafter32(times[i], math.MaxFloat32)
		}
		index := e.writeNumbers(times, gltf.AccessorScalar)
		e.doc.Accessors[index].Min, e.doc.Accessors[index].Max = []float64{float64(times[0])}, []float64{float64(times[len(times)-1])}
		return index
	})
	s.Output = e.values.number(c, func() int {
		if c.Property == asset.MorphWeights {
			return e.writeNumbers(values, gltf.AccessorScalar)
		} else if c.Property != asset.Rotation {
			return e.writeNumbers(values, gltf.AccessorVec3)
		}
		values = slices.Clone(values)
		for i := 0; i < len(values); i += 4 {
			if q := values[i:]; !spline || i/4%3 == 1 {
				for j, x := range geom.UnitQuat(geom.Wide([3]float32(q)).Vec4(float64(q[3]))) {
					q[j] = float32(x)
				}
			}
		}
		return e.writeNumbers(values, gltf.AccessorVec4)
	})
	return s
}

// writeNumbers returns an accessor for floats that are no vertex data.
func (e *encoder) writeNumbers(numbers []float32, kind gltf.AccessorType) int {
	if len(e.doc.Buffers) > 0 { // short indices may have come before
		b := e.doc.Buffers[0]
		b.Data = append(b.Data, make([]byte, -len(b.Data)&3)...)
		b.ByteLength = len(b.Data)
	}
	view := modeler.WriteBufferView(&e.doc, gltf.TargetNone, numbers)
	return push(&e.doc.Accessors, &gltf.Accessor{BufferView: &view, ComponentType: gltf.ComponentFloat, Type: kind, Count: len(numbers) / kind.Components()})
}
