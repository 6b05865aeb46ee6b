package tilemap

import (
	"plinth/engine/plugins/tilemap"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/check"
	"plinth/project/edit"
)

func init() {
	check.Register(func(d *edit.Document, report func(check.Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			if t := scene.Get[tilemap.Tilemap](e); t != nil {
				for _, damage := range t.Damage() {
					report(check.Problem{Error: true, Text: damage.Error(), Fixes: []check.Fix{dropStrip(slot, damage.Key)}})
				}
				if err := renderable.Of(d.World).Problem(slot); err != nil && t.Damage() == nil && t.Tileset != "" {
					report(check.Problem{Text: err.Error()})
				}
			}
		}
	})
}

func dropStrip(slot scene.Slot, key string) check.Fix {
	const title = "Drop the strip"
	return check.Fix{Title: title, Op: retile(title, []scene.Slot{slot}, func(t *tilemap.Tilemap) (tilemap.Strips, error) {
		return t.Tiles.With(nil, key).(tilemap.Strips), nil
	})}
}
