package export

import (
	"math"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/timeline"
	"plinth/engine/world"
)

// A timeline is sampled so many times a second, and at each key, but no more often than maxSamples in all.
const samplesPerSecond, maxSamples = 30, 20_000

// movement is the tracks of one timeline that move entities.
type movement struct {
	name   string
	tracks []timeline.Track
}

func (l *Level) takeTimelines(w *world.World) {
	for _, m := range w.Members(timeline.Type) {
		tracks := m.Data.(*timeline.Timeline).Tracks(w.Context(m.Slot))
		tracks = slices.DeleteFunc(tracks, func(t timeline.Track) bool { return t.Err != nil || t.Path.Type != scene.TransformType })
		if len(tracks) > 0 {
			l.movements = append(l.movements, movement{w.Scene.At(m.Slot).Name, tracks})
		}
	}
}

// addTimelines writes each as a clip with its entity's name.
func (e *encoder) addTimelines() {
	for _, m := range e.movements {
		out := &gltf.Animation{Name: e.clipName(m.name, "timeline")}
		for node := range e.entities {
			entity := e.entities[node].Entity
			for _, c := range sample(entity, m.tracks) {
				target := gltf.AnimationChannelTarget{Node: &node, Path: properties[c.Property]}
				out.Channels = append(out.Channels, &gltf.AnimationChannel{Sampler: push(&out.Samplers, e.keys(c)), Target: target})
			}
		}
		e.doc.Animations = append(e.doc.Animations, out)
	}
}

// sample returns a channel for each of an entity's position, rotation and scale that has keys.
func sample(e *scene.Entity, tracks []timeline.Track) (channels []*asset.Channel) {
	var times []float64
	keyed := map[string]bool{}
	for _, t := range tracks {
		if t.Target == e.ID {
			keyed[append(strings.Split(t.Path.String(), "."), "")[1]] = true
			for _, p := range t.Points {
				times = append(times, p.Time, max(p.Time-1e-3, 0)) // so that a held value jumps
			}
		}
	}
	if times == nil {
		return nil
	}
	length := slices.Max(times)
	count := min(math.Ceil(length*samplesPerSecond), maxSamples)
	for i := range int(count) {
		times = append(times, length*float64(i)/count)
	}
	slices.Sort(times)
	all := [3]asset.Channel{{Property: asset.Translation, Width: 3}, {Property: asset.Rotation, Width: 4}, {Property: asset.Scale, Width: 3}}
	for _, time := range slices.CompactFunc(times, func(a, b float64) bool { return float32(a) == float32(b) }) {
		posed := e.Copy()
		timeline.Pose(posed, tracks, time)
		turn := quaternion(posed.Transform.Rotation)
		for i, numbers := range [3][]float64{posed.Transform.Position[:], turn[:], posed.Transform.Scale[:]} {
			all[i].Times, all[i].Interpolation = append(all[i].Times, float32(time)), asset.Linear
			for _, x := range numbers {
				all[i].Values = append(all[i].Values, float32(x))
			}
		}
	}
	for i, name := range [3]string{"position", "rotation", "scale"} {
		if keyed[name] || keyed[""] {
			channels = append(channels, &all[i])
		}
	}
	return channels
}
