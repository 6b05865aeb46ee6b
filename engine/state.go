//go:build cgo

package engine

import (
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/engine/stage"
)

// State is a scene shown in a window. Several may show the same scene. It ends
// when its scene is stopped or its screen is closed.
type State struct {
	Scene   *stage.Scene
	Screen  *Screen            // nil is the main window
	Area    Area               // by default, all of the window
	Shading renderable.Shading // by default, lit
	Clear   geom.Color         // shows where there is no sky; with no alpha, the states before it show in place of either

	// Camera, unless nil, gives the view in place of the scene's own. The size is in pixels.
	Camera func(size geom.Vec2) geom.View

	// The hooks of the four phases may be nil.
	Update     func()                // before each step of its scene
	PreRender  func(*render.Picture) // once a frame, with what is about to be drawn
	Render     func()                // before it is drawn. The next step's tasks are running, so it may only read.
	PostRender func()                // once the frame is shown and that step has ended

	id    int
	layer render.Layer // of this frame; without a World if it does not show
}

// Area is a part of a window, from 0, 0 at its top left to 1, 1.
type Area struct{ Min, Max geom.Vec2 }

// AddState shows a scene in the main window, over the states that are there.
func (a *App) AddState(scene *stage.Scene) *State {
	a.lastState++
	s := &State{Scene: scene, Area: Area{Max: geom.Vec2{1, 1}}, Shading: renderable.LitShading, Clear: geom.RGB(0x353a45), id: a.lastState}
	a.states = append(a.states, s)
	return s
}

// RemoveState ends a state. Its scene runs on.
func (a *App) RemoveState(s *State) {
	a.states = slices.DeleteFunc(a.states, func(other *State) bool { return other == s })
}

// States lists the states in the order in which they are drawn. Start adds the first, and the console acts on its scene.
func (a *App) States() []*State {
	a.states = slices.DeleteFunc(a.states, (*State).ended)
	return slices.Clone(a.states)
}

// ViewID is what a primitive of the global debug buffer names to show in this state alone.
func (s *State) ViewID() int { return s.id }

func (s *State) ended() bool {
	return s.Scene == nil || s.Scene.Level() == nil || s.Screen != nil && s.Screen.Window == nil
}

// each is safe against hooks that add and end states.
func (a *App) each(visit func(*State)) {
	for _, s := range a.States() {
		if !s.ended() && slices.Contains(a.states, s) {
			visit(s)
		}
	}
}

func (a *App) screenOf(s *State) *Screen {
	if s.Screen == nil {
		return a.main
	}
	return s.Screen
}

func (a *App) preRender(s *State) {
	screen := a.screenOf(s)
	corner, size := s.Area.pixels(screen.size())
	if !(size[0] >= 1 && size[1] >= 1) {
		return
	}
	camera := s.Camera
	if camera == nil {
		camera = s.Scene.View
	}
	view := camera(size)
	view.Size, view.Scale = size, screen.Window.Scale()
	s.layer = render.Layer{Corner: corner, Picture: render.Picture{
		World: s.Scene.Level().World, View: view, ViewID: s.id, Background: s.Clear, Game: true,
		Shading: s.Shading, Time: s.Scene.Level().Time(),
	}}
	if s.PreRender != nil {
		s.PreRender(&s.layer.Picture)
	}
}

// pixels rounds the edges, so that areas that meet leave no gap.
func (a Area) pixels(window geom.Vec2) (corner, size geom.Vec2) {
	for i := range 2 {
		corner[i] = math.Round(a.Min[i] * window[i])
		size[i] = math.Round(a.Max[i]*window[i]) - corner[i]
	}
	return corner, size
}
