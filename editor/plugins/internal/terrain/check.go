package terrain

import (
	"fmt"
	"maps"

	"plinth/engine/plugins/terrain"
	"plinth/engine/scene"
	"plinth/project/check"
	"plinth/project/edit"
)

func init() {
	check.Register(func(d *edit.Document, report func(check.Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			t := scene.Get[terrain.Terrain](e)
			if t == nil {
				return
			}
			if len(t.Layers) > terrain.MaxLayers {
				report(check.Problem{Text: fmt.Sprintf("its Terrain has %d layers, and only the first %d show", len(t.Layers), terrain.MaxLayers)})
			}
			for _, damage := range t.Damage() {
				report(check.Problem{Error: true, Text: damage.Error(), Fixes: []check.Fix{dropChunk(slot, damage.Key)}})
			}
		}
	})
}

func dropChunk(slot scene.Slot, key string) check.Fix {
	const title = "Drop the chunk"
	return check.Fix{Title: title, Op: resculpt(title, []scene.Slot{slot}, func(_ scene.Slot, t *terrain.Terrain) error {
		t.Sculpt, t.Paint = maps.Clone(t.Sculpt), maps.Clone(t.Paint)
		delete(t.Sculpt, key)
		delete(t.Paint, key)
		return nil
	})}
}
