package play

import (
	"cmp"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// The clipping planes of a Viewer's camera, in metres.
const viewerNear, viewerFar = 0.05, 2000

// Steered reports whether a system, such as a Walker's, gives the level its camera.
func (l *Level) Steered() bool {
	_, ok := l.viewerView(geom.Vec2{1, 1})
	return ok
}

// Led reports whether the level has a player that is seen from the side, such as a Platformer, who needs keys and no mouse.
func (l *Level) Led() bool { return l.leader() != scene.Root }

func (l *Level) leader() scene.Slot {
	for _, system := range l.systems {
		if leader, ok := system.(Leader); ok && leader.Player() != scene.Root {
			return leader.Player()
		}
	}
	return scene.Root
}

// sideView keeps a Leader's player in the middle of the picture.
func (l *Level) sideView(size geom.Vec2) (geom.View, bool) {
	const height, distance = 12, 100 // metres
	player, pose := l.leader(), geom.Identity()
	if player == scene.Root {
		return geom.View{}, false
	}
	pose.Origin = l.World.Matrix(player).Origin.Add(geom.Vec3{0, 0, distance})
	return geom.View{Pose: pose, FOV: 60, Ortho: height, Near: viewerNear, Far: viewerFar, Size: size, Scale: 1}, true
}

func (l *Level) viewerView(size geom.Vec2) (geom.View, bool) {
	for _, system := range l.systems {
		if viewer, ok := system.(Viewer); ok {
			if pose, fov, ok := viewer.View(); ok {
				return geom.View{Pose: pose, FOV: fov, Near: viewerNear, Far: viewerFar, Size: size, Scale: 1}, true
			}
		}
	}
	return geom.View{}, false
}

// Player returns the entity that the player steers, or Root.
func (l *Level) Player() scene.Slot {
	return cmp.Or(l.World.First(schema.Implementing[component.Character]()...), l.leader())
}

// View returns what the game shows in a picture of that many pixels: a Director's choice, or else a Viewer's
// camera, or else the first visible Camera in the tree, or else a Leader's player from the side.
// It is false if there is none of these. Call it between steps.
func (l *Level) View(size geom.Vec2) (geom.View, bool) {
	view, ok := l.usualView(size)
	for _, system := range l.systems {
		if director, directs := system.(Director); directs {
			view, ok = director.Direct(size, view, ok)
		}
	}
	return view, ok
}

func (l *Level) usualView(size geom.Vec2) (geom.View, bool) {
	if view, ok := l.viewerView(size); ok {
		return view, true
	} else if view, ok := CameraView(l.World, size); ok {
		return view, true
	}
	return l.sideView(size)
}

// CameraView returns what the first visible Camera in a world's tree sees; false if there is none.
func CameraView(w *world.World, size geom.Vec2) (geom.View, bool) {
	first := w.First(component.CameraType)
	if first == scene.Root {
		return geom.View{}, false
	}
	return w.CameraView(first, size), true
}
