package godot

import (
	"fmt"
	"path"
	"slices"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/timeline"
	"plinth/project/internal/godot/tscn"
)

type animation struct {
	*tscn.Object
	tracks int
}

func newAnimation(seconds float64, loop bool) *animation {
	a := &animation{Object: tscn.New("Animation").Set("length", tscn.Real(max(seconds, 0.001)))}
	if loop {
		a.Set("loop_mode", tscn.Int(1))
	}
	return a
}

func (a *animation) addTrack(kind, target string, blends bool, keys tscn.Value) {
	at := fmt.Sprint("tracks/", a.tracks, "/")
	a.Set(at+"type", tscn.String(kind)).Set(at+"path", tscn.NodePath(target)).Set(at+"loop_wrap", tscn.False)
	if !blends {
		a.Set(at+"interp", tscn.Int(0))
	}
	a.Set(at+"keys", keys)
	a.tracks++
}

// addValues leaves out the samples that add nothing.
func (a *animation) addValues(target string, times []float64, values []tscn.Value) {
	var keptTimes []float64
	var kept []tscn.Value
	blends, update := values[0].Blends(), 0
	for i, v := range values {
		if i == 0 || !v.Equal(values[i-1]) || blends && i+1 < len(values) && !v.Equal(values[i+1]) {
			keptTimes, kept = append(keptTimes, times[i]), append(kept, v)
		}
	}
	if !blends {
		update = 1 // only at keys
	}
	a.addTrack("value", target, blends, tscn.Dictionary(
		tscn.Entry{Key: "times", Value: tscn.Numbers("PackedFloat32Array", keptTimes...)},
		tscn.Entry{Key: "transitions", Value: tscn.Numbers("PackedFloat32Array", slices.Repeat([]float64{1}, len(kept))...)},
		tscn.Entry{Key: "update", Value: tscn.Int(update)}, tscn.Entry{Key: "values", Value: tscn.Array(kept...)}))
}

// timelineClip is the name of a Timeline's one animation.
const timelineClip = "timeline"

// moved reports whether a component or a timeline changes an entity's place.
func (l *level) moved(e *entity) bool {
	if l.keyed == nil {
		l.keyed = map[scene.ID]bool{}
		for _, m := range l.world.Members(timeline.Type) {
			for _, t := range m.Data.(*timeline.Timeline).Tracks(l.world.Context(m.Slot)) {
				l.keyed[t.Target] = l.keyed[t.Target] || t.Err == nil && t.Path.Type == scene.TransformType
			}
		}
	}
	return l.keyed[e.ID] || e.has("Spin") || e.has("FollowPath") || e.has("LookAt")
}

// addPlayer adds the node that addTimeline fills in, once all nodes have their names.
func (l *level) addPlayer(e *entity) {
	if scene.Get[timeline.Timeline](e.Entity) != nil {
		e.addPart("AnimationPlayer", "Timeline")
	}
}

func (l *level) addTimeline(e *entity) {
	t := scene.Get[timeline.Timeline](e.Entity)
	if t == nil {
		return
	}
	tracks := slices.DeleteFunc(t.Tracks(l.world.Context(e.slot)), func(t timeline.Track) bool {
		if t.Err != nil || l.byID[t.Target] == nil {
			return true
		}
		lost := !t.Path.Type.Defined() && (!slices.Contains(keyable, t.Path.Type.Name) || slices.Contains(retyping, t.Path.String()))
		if lost {
			l.note("%s: the keys of %s arrive only as data.", l.where(e), t.Field)
		}
		return lost
	})
	a, seen := newAnimation(t.Length(), t.Loop), map[scene.ID]bool{}
	for _, track := range tracks {
		if !seen[track.Target] {
			l.addTracks(a, e, l.byID[track.Target], tracks)
		}
		seen[track.Target] = true
	}
	if len(t.Cues) > 0 {
		l.asData["the cues of a Timeline"] = true
	}
	library := tscn.New("AnimationLibrary").Set("_data", tscn.Dictionary(tscn.Entry{Key: timelineClip, Value: tscn.Inline(a.Object)}))
	player := e.part("Timeline AnimationPlayer").Set("libraries", tscn.Dictionary(tscn.Entry{Value: tscn.Inline(library)}))
	if t.Playing && !e.hidden {
		player.Optional("autoplay", tscn.Name(timelineClip), tscn.Name(""))
	}
}

// keyable are the built-in components of which addTracks sees a change.
var keyable = []string{
	scene.TransformType.Name, component.LightType.Name, component.Light2DType.Name, component.CameraType.Name,
	component.TextType.Name, component.ImageType.Name, "AudioSource", "Sprite",
}

// retyping are their fields that choose the type of a node.
var retyping = []string{"Light.kind", "Camera.projection", "AudioSource.spatial"}

// addTracks makes a target's nodes again for each moment, and adds a track for each property that comes to differ.
func (l *level) addTracks(a *animation, owner, target *entity, tracks []timeline.Track) {
	times := timeline.SampleTimes(tracks, target.ID)
	var names []string
	series, differs := map[string][]tscn.Value{}, map[string]bool{}
	var sample func(posed, own *tscn.Node, at string)
	sample = func(posed, own *tscn.Node, at string) {
		for _, p := range posed.Properties {
			name := at + ":" + p.Name
			if series[name] == nil {
				names = append(names, name)
			}
			was, _ := own.Get(p.Name)
			series[name], differs[name] = append(series[name], p.Value), differs[name] || !was.Equal(p.Value)
		}
		for i, child := range posed.Children {
			if i < len(own.Children) && own.Children[i].Key == child.Key {
				sample(child, own.Children[i], at+"/"+child.Name)
			}
		}
	}
	for _, time := range times {
		posed, node := *target, l.plainNode()
		posed.Entity, posed.parts, posed.role = target.Copy(), nil, ""
		timeline.Pose(posed.Entity, tracks, time)
		l.placeEntity(&posed, node)
		sample(node, target.node, owner.pathTo(target))
		l.addKeyable(&posed)
		l.addComponents(&posed)
		for _, p := range posed.parts {
			if own := target.part(p.Key); own == target.node {
				sample(p.Node, own, owner.pathTo(target))
			} else if own != nil {
				sample(p.Node, own, path.Join(owner.pathTo(target), own.Name))
			}
		}
	}
	for _, name := range names {
		if differs[name] && len(series[name]) == len(times) {
			a.addValues(name, times, series[name])
		}
	}
}
