package scene

import (
	"math"
	"slices"
	"testing"
)

func record(id, parent ID) *Entity {
	return &Entity{ID: id, Parent: parent, Name: id.String(), Order: "a0", Transform: identity}
}

func TestATransactionRefusesAnInvalidRecord(t *testing.T) {
	for name, spoil := range map[string]func(*Entity){
		"own parent":     func(e *Entity) { e.Parent = 1 },
		"cycle":          func(e *Entity) { e.Parent = 2 },
		"missing parent": func(e *Entity) { e.Parent = 9 },
		"settings":       func(e *Entity) { e.Parent = SettingsID },
		"no order":       func(e *Entity) { e.Order = "" },
		"not UTF-8":      func(e *Entity) { e.Name = "T\xfcr" },
		"NaN":            func(e *Entity) { e.Transform.Rotation[1] = math.NaN() },
		"infinite":       func(e *Entity) { e.Transform.Scale[2] = math.Inf(-1) },
	} {
		s, _ := Load(nil, []*Entity{record(1, 0), record(2, 1)})
		tx, e := s.Begin(), s.Get(1).Copy()
		spoil(e)
		if tx.Put(s.Slot(1), e) == nil || len(tx.Commit()) > 0 {
			t.Errorf("%s was taken", name)
		}
	}
}

func TestTakenAndReservedIDsCannotBeAdded(t *testing.T) {
	s, _ := Load(nil, []*Entity{record(1, 0)})
	tx := s.Begin()
	for _, id := range []ID{0, 1, SystemID, SettingsID} {
		if _, err := tx.Add(record(id, 0)); err == nil {
			t.Errorf("%s was added", id)
		}
	}
}

func TestASnapshotOutlivesLaterEdits(t *testing.T) {
	first := record(1, 0)
	s, _ := Load(nil, []*Entity{first})
	snapshot, tx := s.Snapshot(), s.Begin()
	tx.Delete(s.Slot(1))
	added, err := tx.Add(record(2, 0))
	tx.Commit()
	if err != nil || !snapshot.At(s.Slot(1)).Equal(first) || snapshot.At(added) != nil || s.Get(1) != nil {
		t.Errorf("the snapshot changed, or the scene did not (%v)", err)
	}
}

func TestLoadingPutsOrphansAndCyclesAtTheTopLevel(t *testing.T) {
	s, strays := Load(nil, []*Entity{record(1, 9), record(2, 3), record(3, 2), record(4, 4), record(5, 1)})
	if len(strays) != 3 || s.ChildCount(Root) != 3 || len(s.Subtree(nil, Root)) != 5 {
		t.Errorf("%d strays, %d at the top and %d in all; want 3, 3 and 5", len(strays), s.ChildCount(Root), len(s.Subtree(nil, Root)))
	}
}

func TestTheLowestIDOfACycleGoesToTheTopInAnyOrder(t *testing.T) {
	for turn := range 4 {
		records := []*Entity{record(1, 7), record(7, 5), record(5, 9), record(9, 7)} // 1 only hangs from the cycle
		s, strays := Load(nil, slices.Concat(records[turn:], records[:turn]))
		if len(strays) != 1 || strays[0].ID != 5 || !s.Get(5).Stray || s.Get(5).Parent != 0 || len(s.Subtree(nil, s.Slot(5))) != 4 {
			t.Errorf("from record %d on, the strays are %+v", turn, strays)
		}
	}
}
