package renderable

import (
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Hedge is a Fence that has to work out its heights.
type Hedge struct {
	Ages     []float64
	computed *int
}

var hedgeType = schema.Register(Hedge{}, schema.Info{})

type ageKey float64

func (h *Hedge) Generate(g component.Builder) {
	var f Fence
	for _, age := range h.Ages {
		f.Heights = append(f.Heights, g.Value(ageKey(age), func() any { *h.computed++; return age / 2 }).(float64))
	}
	f.Generate(g)
}

func TestAValueIsWorkedOutOnceAndKeptWhileItIsInUse(t *testing.T) {
	computed := 0
	e := scene.NewEntity("Hedge")
	e.Set(hedgeType, &Hedge{[]float64{2, 4, 4}, &computed})
	w := build(asset.Surface{}, e)
	tx, next := w.Scene.Begin(), w.Scene.At(1).Copy()
	next.Set(hedgeType, &Hedge{[]float64{4, 6}, &computed})
	if err := tx.Put(1, next); err != nil {
		t.Fatal(err)
	}
	w.Follow(tx.Commit())
	if computed != 3 || len(Of(w).objects.values) != 2 || Of(w).Bounds().Max[1] != 3 {
		t.Errorf("%d were worked out and %d are kept, for %v", computed, len(Of(w).objects.values), Of(w).Bounds())
	}
}
