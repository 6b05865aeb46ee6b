package rig

import (
	"testing"

	"plinth/engine/asset"
	"plinth/engine/reach"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Explore returns where the player of a level can get.
func Explore(t *testing.T, level []*scene.Entity, whole bool) *reach.Map {
	t.Helper()
	s, _ := scene.Load(nil, level)
	plan, err := reach.NewPlan(world.New(s, asset.NewLibrary(nil)))
	if err != nil {
		t.Fatal(err)
	}
	found, err := plan.Explore(t.Context(), whole, nil)
	if err != nil {
		t.Fatal(err)
	}
	return found
}
