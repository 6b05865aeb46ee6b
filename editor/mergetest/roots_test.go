package mergetest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// lights returns where each light of the scene stands, by its range and the name of its instance.
func (files tree) lights(t *testing.T) map[string]geom.Affine {
	l := files.levels(t, func(name string) string { return name })["main"].level
	places := map[string]geom.Affine{}
	for id, e := range l {
		if line := l.lineage(id); e.facts["Light"] != "" {
			places[e.facts["Light.range"]+" in "+l[line[len(line)-1]].path] = e.world
		}
	}
	return places
}

// Turns are right angles, so that no step needs shear.
func TestNoChangeOfAPrefabsRootMovesAnInstance(t *testing.T) {
	start := emptyProject(t).after(t, "add pointlight A; set Light.range 1; addchild pointlight B; set Light.range 2; move 1 2 0; "+
		"select A; scale 4 1 2; rotate 0 90 0; prefab P; move 0 0 7; addchild pointlight K; set Light.range 3; move 3 0 0; "+
		"editprefab P; add pointlight C; set Light.range 4; move 0 5 1; rotate 90 0 0; scale 1 2 1; "+
		"setscene main; place P Turned; rotate 0 30 0; scale 1 3 1; place P Inner; group Nested; prefab Q")
	for seed := range *merges / 8 {
		random := rand.New(rand.NewPCG(uint64(seed), 6))
		files, script := start, ""
		for round := range 5 {
			files = files.after(t, fmt.Sprintf("place P New%d; move %d 0 0", round, round))
			before := files.lights(t)
			next := files.branch(t, random, fmt.Sprint("g", round, "_"), func(d *designer) {
				d.run("editprefab P")
				s := d.session.Document().Scene
				root := "@" + s.At(s.FirstChild(scene.Root)).ID.String()
				other := d.entity(func(e *scene.Entity) bool { return "@"+e.ID.String() != root })
				changes := []string{"select %[1]s; group %[3]s", "select %[1]s; ungroup", "select %[2]s; reorder before %[1]s", "select %[1]s; parent %[2]s", "select %[1]s; pivot 1 2 3"}
				if s.ChildCount(scene.Root) > 1 && round > 2 {
					changes = append(changes, "select %[1]s; delete")
				}
				d.run(d.oneOf(changes...), root, other, d.name())
			})
			files, script = next.files, script+next.script+"\n"
			after := files.lights(t)
			if len(after) == 0 {
				t.Fatalf("no light is left after\n%s", script)
			}
			for name, place := range after {
				if !near(place, before[name]) {
					t.Fatalf("the light %s has gone from %v to %v after\n%s", name, before[name], place, script)
				}
			}
		}
	}
}
