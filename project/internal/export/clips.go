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
	clipped      map[*asset.Model]bool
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

func (w *rigWriter) addClips(owner string) {
	w.clipped[w.model] = true
	for _, clip := range w.model.Clips {
		out, at := new(gltf.Animation), map[gltf.TRSProperty]map[int]int{}
		for i := range clip.Channels {
			c := &clip.Channels[i]
			node, property := w.moved[c.Node], properties[c.Property]
			if c.Property == asset.MorphWeights {
				node = w.inner[c.Node]
			}
			if node == 0 { // it is in another of the model's scenes
				continue
			}
			if earlier, twice := at[property][node]; twice { // the last counts, as it does here
				out.Samplers[earlier] = w.keys(c)
				continue
			} else if at[property] == nil {
				at[property] = map[int]int{}
			}
			at[property][node] = push(&out.Samplers, w.keys(c))
			out.Channels = append(out.Channels, &gltf.AnimationChannel{Sampler: at[property][node], Target: gltf.AnimationChannelTarget{Node: &node, Path: property}})
		}
		if out.Channels != nil {
			out.Name = w.clipName(clip.Name, owner)
			w.doc.Animations = append(w.doc.Animations, out)
		}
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
