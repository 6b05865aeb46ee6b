// Package replay records a game's input and the player's route, plays them again, and takes a running level back in time.
// It touches no files and no GPU.
package replay

import (
	"slices"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/scene"
)

// recorder follows a host that runs one level at a time.
type recorder struct {
	host   *play.Host
	level  *play.Level
	tape   input.Tape
	now    int // the steps that have been run
	visits []visit
	goals  []content.ReachedGoal
}

// visit is one run of a scene.
type visit struct {
	scene string
	first int
	route []geom.Vec3 // of the player after each step, for as long as there is one
	game  func()      // puts the game back as it was at its start
}

func (r *recorder) enter(l *play.Level, name string) {
	r.level, r.visits = l, append(r.visits, visit{scene: name, first: r.now, game: r.host.Game.Checkpoint()})
}

func (r *recorder) current() *visit { return &r.visits[len(r.visits)-1] }

// place is false while the level has no player.
func (r *recorder) place() (geom.Vec3, bool) {
	player := r.level.Player()
	return r.level.World.Matrix(player).Origin, player != scene.Root
}

// AfterStep makes it half of a [play.Observer].
func (r *recorder) AfterStep() {
	r.now++
	v := r.current()
	if at, ok := r.place(); ok {
		v.route = append(append(v.route, slices.Repeat([]geom.Vec3{at}, r.now-v.first-1-len(v.route))...), at)
	}
	for _, goal := range r.host.Game.Reached[len(r.goals):] {
		r.goals = append(r.goals, content.ReachedGoal{Entity: goal.Entity, Name: goal.Name, Step: r.now})
	}
}

// Playtest returns all that has been played up to now.
func (r *recorder) Playtest() *content.Playtest {
	p := &content.Playtest{Steps: r.now, Goals: slices.Clone(r.goals), Input: r.tape.Before(r.now)}
	for _, v := range r.visits {
		kept := content.Visit{Scene: v.scene, Step: v.first}
		for i := content.RouteStride - 1; i < len(v.route); i += content.RouteStride {
			kept.Route = append(kept.Route, v.route[i])
		}
		p.Visits = append(p.Visits, kept)
	}
	return p
}
