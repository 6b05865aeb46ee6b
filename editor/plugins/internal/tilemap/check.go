package tilemap

import (
	"maps"

	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/project/check"
	"plinth/project/edit"
)

func init() {
	check.Register(func(_ *edit.Document, report func(check.Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			if t := scene.Get[tilemap.Tilemap](e); t != nil {
				for _, damage := range t.Damage() {
					report(check.Problem{Error: true, Text: damage.Error(), Fixes: []check.Fix{dropStrip(slot, damage.Key)}})
				}
			}
		}
	})
}

func dropStrip(slot scene.Slot, key string) check.Fix {
	const title = "Drop the strip"
	return check.Fix{Title: title, Op: retile(title, []scene.Slot{slot}, func(t *tilemap.Tilemap) (map[string]string, error) {
		rest := maps.Clone(t.Tiles)
		delete(rest, key)
		return rest, nil
	})}
}
