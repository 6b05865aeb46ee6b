package scene

import (
	"errors"
	"runtime"
	"testing"

	"pgregory.net/rapid"
)

// chain is that many entities from first on, each below the one before.
func chain(first ID, length int) []*Entity {
	records := []*Entity{record(first, 0)}
	for id := first + 1; len(records) < length; id++ {
		records = append(records, record(id, id-1))
	}
	return records
}

func reparent(tx *Tx, id, parent ID) error {
	e := tx.Scene.Get(id).Copy()
	e.Parent = parent
	return tx.Put(tx.Scene.Slot(id), e)
}

func TestNoEditMakesATreeTooDeep(t *testing.T) {
	s, _ := Load(nil, append(chain(1, 1500), chain(10001, 600)...))
	tx := s.Begin()
	if reparent(tx, 10001, 1401) == nil || s.Get(10001).Parent != 0 {
		t.Error("1401 + 600 levels were taken")
	}
	if err := reparent(tx, 10001, 1400); err != nil {
		t.Error(err)
	}
	if _, err := tx.Add(record(20000, 10600)); err == nil {
		t.Error("level 2001 was added")
	}
	tx.Reset()
	if _, err := tx.Add(record(20000, 10600)); err != nil {
		t.Errorf("at level 601: %v", err)
	}
}

func TestAnEditIsTakenJustIfItsResultWouldLoadWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, _ := Load(nil, append(append(chain(1, 900), chain(901, 900)...), chain(1801, 900)...))
		ids := rapid.SampledFrom([]ID{1, 200, 201, 900, 901, 1100, 1101, 1800, 1801, 2000, 2700})
		for range 5 {
			id, parent := ids.Draw(t, "id"), ids.Draw(t, "parent")
			var records []*Entity
			for _, e := range s.All() {
				e = e.Copy()
				if e.ID == id {
					e.Parent = parent
				}
				records = append(records, e)
			}
			_, strays, unsound := Assemble(nil, records)
			tx := s.Begin()
			if err := reparent(tx, id, parent); (err == nil) != (unsound == nil && strays == nil) {
				t.Fatalf("the edit gives %v; loading gives %v and %d strays", err, unsound, len(strays))
			}
			if patch := tx.Commit(); rapid.Bool().Draw(t, "undo") {
				s.Revert(patch)
			}
		}
	})
}

func TestAFullSceneTakesNoMore(t *testing.T) {
	s := New()
	s.count = 4_000_000 - 1
	tx := s.Begin()
	if _, err := tx.Add(record(1, 0)); err != nil {
		t.Error(err)
	}
	if _, err := tx.Add(record(2, 0)); !errors.Is(err, ErrTooMany) {
		t.Errorf("got %v", err)
	}
	if _, _, err := Assemble(nil, make([]*Entity, 4_000_001)); !errors.Is(err, ErrTooMany) {
		t.Errorf("got %v from loading", err)
	}
}

func TestTooManyNewIDsAreRefusedBeforeRoomIsMade(t *testing.T) {
	const n = 1_000_001
	s := New()
	s.count = 3_000_000
	tx := s.Begin()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := tx.Add(record(tx.NewIDs(n)[0], 0))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrTooMany) || used > 9*n {
		t.Errorf("got %v for %d bytes; the IDs themselves are %d", err, used, 8*n)
	}
	tx.Reset()
	if _, err := tx.Add(record(1, 0)); err != nil {
		t.Error(err)
	}
}
