package export

import (
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/timeline"
	"plinth/engine/world"
)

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
	times, keyed := timeline.SampleTimes(tracks, e.ID), map[string]bool{}
	for _, t := range tracks {
		if t.Target == e.ID {
			keyed[append(strings.Split(t.Path.String(), "."), "")[1]] = true
		}
	}
	all := [3]asset.Channel{{Property: asset.Translation, Width: 3}, {Property: asset.Rotation, Width: 4}, {Property: asset.Scale, Width: 3}}
	for _, time := range times {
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
