package prefab

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// The entities of the prefabs. A Lamp is a Post with a Bulb 2 m up, and a Street is a Road with a Lamp named Left.
const (
	post scene.ID = iota + 11
	bulb
	road
	left
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func entity(id, parent scene.ID, name string) *scene.Entity {
	e := scene.NewEntity(name)
	e.ID, e.Parent, e.Order = id, parent, scene.Order(fmt.Sprint("a", id%10))
	return e
}

func instanceOf(id, parent scene.ID, name string, ref scene.PrefabRef) *scene.Entity {
	e := entity(id, parent, name)
	e.SetPrefab(scene.Prefab{PrefabRef: ref})
	return e
}

func load(entities ...*scene.Entity) *scene.Scene {
	s, _ := scene.Load(nil, entities)
	return s
}

var lampRef, streetRef = scene.PrefabRef{Name: "Lamp", Source: post}, scene.PrefabRef{Name: "Street", Source: road}

func lamp(intensity float64) *scene.Scene {
	b, light := entity(bulb, post, "Bulb"), component.LightType.New().(*component.Light)
	light.Intensity, b.Transform.Position = intensity, geom.Vec3{0, 2, 0}
	b.Set(component.LightType, light)
	return load(entity(post, 0, "Post"), b)
}

// level is a resolved scene with the Lamps A and B and the Street S.
type level struct {
	*testing.T
	*Instances
	scene *scene.Scene
	files map[string]*scene.Scene
}

func newLevel(t *testing.T) *level {
	files := map[string]*scene.Scene{"Lamp": lamp(1), "Street": load(entity(road, 0, "Road"), instanceOf(left, road, "Left", lampRef))}
	return open(t, files, load(instanceOf(1, 0, "A", lampRef), instanceOf(2, 0, "B", lampRef), instanceOf(3, 0, "S", streetRef)))
}

func open(t *testing.T, files map[string]*scene.Scene, stored *scene.Scene) *level {
	library := libraryOf(files)
	s := must(library.Resolve(stored, ""))
	return &level{t, library.Track(s, ""), s, files}
}

func (l *level) stored() (all []*scene.Entity) {
	for _, e := range l.scene.All() {
		if stored := e.Stored(); stored != nil {
			all = append(all, stored)
		}
	}
	return all
}

func (l *level) slot(path string) scene.Slot {
	l.Helper()
	for slot := range l.scene.All() {
		if l.scene.Path(slot) == path {
			return slot
		}
	}
	l.Fatalf("there is no %s in %s", path, l)
	return scene.Root
}

// String lists the paths, with the intensity of each light.
func (l *level) String() string {
	var lines []string
	for slot, e := range l.scene.All() {
		line := l.scene.Path(slot)
		if light := scene.Get[component.Light](e); light != nil {
			line += fmt.Sprint("=", light.Intensity)
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return strings.Join(lines, " ")
}

// want holds the level, and one that is resolved anew from what it stores, against a listing.
func (l *level) want(listing string) {
	l.Helper()
	if got := l.String(); got != listing {
		l.Fatalf("it is %s\nand not %s", got, listing)
	}
	if got := open(l.T, l.files, load(l.stored()...)).String(); got != listing {
		l.Fatalf("once stored and read it is %s\nand not %s", got, listing)
	}
}

func (l *level) transact(change func(*scene.Tx) error) scene.Patch {
	tx := l.scene.Begin()
	check(change(tx))
	patch := tx.Commit()
	l.Follow(patch)
	return patch
}

func (l *level) edit(change func(*scene.Tx) error, pins ...Pins) scene.Patch {
	return l.transact(func(tx *scene.Tx) error { return errors.Join(change(tx), l.Reconcile(tx, pins...)) })
}

func (l *level) light(path string, intensity float64, pins ...Pins) scene.Patch {
	e := l.scene.At(l.slot(path)).Copy()
	light := *scene.Get[component.Light](e)
	light.Intensity = intensity
	e.Set(component.LightType, &light)
	return l.edit(func(tx *scene.Tx) error { return tx.Put(l.slot(path), e) }, pins...)
}

func (l *level) changeLamp(to *scene.Scene) {
	l.files["Lamp"] = to
	l.Library.Forget("Lamp")
	l.transact(func(tx *scene.Tx) error { return l.Refresh(tx, false) })
}

func (l *level) changes(path string) []Change { return must(l.Changes(l.scene, l.slot(path), "")) }

const untouched = "A A/Bulb=1 B B/Bulb=1 S S/Left S/Left/Bulb=1"

func TestInstancesAreExpandedAndOnlyTheirRootsStored(t *testing.T) {
	l := newLevel(t)
	l.want(untouched)
	if n := len(l.stored()); n != 3 {
		t.Errorf("%d records are stored", n)
	}
	root, inner := l.scene.At(l.slot("A")), l.scene.At(l.slot("A/Bulb"))
	if l.Library.InnerID(root, bulb) != inner.ID || l.Library.SourceID(root, inner.ID) != bulb || Holder(l.scene, inner).ID != root.ID {
		t.Errorf("the bulb of A, %v, does not lead back to the prefab's", inner.ID)
	}
}

func TestAnEditIsAnOverrideThatOutlastsAChangeOfThePrefab(t *testing.T) {
	l := newLevel(t)
	l.light("S/Left/Bulb", 5)
	if c := l.changes("S"); len(c) != 1 || c[0].Override.Field != "Light.intensity" || c[0].Entity != "Bulb" {
		t.Fatalf("the changes are %+v", c)
	}
	l.changeLamp(lamp(3))
	l.want("A A/Bulb=3 B B/Bulb=3 S S/Left S/Left/Bulb=5")
	l.edit(func(tx *scene.Tx) error { return Revert(tx, l.changes("S")) })
	l.want("A A/Bulb=3 B B/Bulb=3 S S/Left S/Left/Bulb=3")
}

func TestAPinnedFieldIsAnOverrideThoughItEqualsThePrefabs(t *testing.T) {
	l := newLevel(t)
	l.light("A/Bulb", 1, Pins{[]scene.Slot{l.slot("A/Bulb")}, []string{"Light.intensity"}})
	l.light("B/Bulb", 1)
	l.changeLamp(lamp(3))
	l.want("A A/Bulb=1 B B/Bulb=3 S S/Left S/Left/Bulb=3")
}

func TestAnInstanceKeepsWhatWasDeletedFromItAndAddedToIt(t *testing.T) {
	l := newLevel(t)
	gone := l.scene.At(l.slot("A/Bulb")).ID
	l.edit(func(tx *scene.Tx) error {
		tx.Delete(l.slot("A/Bulb"))
		_, err := tx.Add(entity(9, l.scene.At(l.slot("B/Bulb")).ID, "Moth"))
		return err
	})
	l.want("A B B/Bulb/Moth B/Bulb=1 S S/Left S/Left/Bulb=1")
	if removed := l.Removed(l.scene); len(removed) != 1 || !removed[gone] {
		t.Errorf("removed are %v", removed)
	}
	l.changeLamp(load(entity(post, 0, "Post")))
	l.want("A B B/Moth S S/Left")
	if !Waiting(l.scene.Get(9)) {
		t.Error("the moth does not wait for its bulb")
	}
	l.changeLamp(lamp(2))
	l.want("A B B/Bulb/Moth B/Bulb=2 S S/Left S/Left/Bulb=2")
}

func TestAMissingPrefabLeavesPlaceholdersThatKeepTheirOverrides(t *testing.T) {
	l := newLevel(t)
	l.light("A/Bulb", 5)
	l.changeLamp(nil)
	l.want("A B S S/Left")
	if len(l.Problems()) == 0 {
		t.Error("there is no problem")
	}
	l.changeLamp(lamp(2))
	l.want("A A/Bulb=5 B B/Bulb=2 S S/Left S/Left/Bulb=2")
}

func TestAPrefabCannotContainItself(t *testing.T) {
	l := newLevel(t)
	if err := l.Library.Get(streetRef, "Lamp").Err; !errors.Is(err, ErrCycle) {
		t.Errorf("a Street inside a Lamp gives %v", err)
	}
}

func TestUnpackingKeepsIDsAndNestedInstances(t *testing.T) {
	l := newLevel(t)
	l.light("S/Left/Bulb", 5)
	before := l.scene.At(l.slot("S/Left/Bulb")).ID
	l.edit(func(tx *scene.Tx) error { return errors.Join(l.Unpack(tx, l.slot("A")), l.Unpack(tx, l.slot("S"))) })
	l.changeLamp(lamp(3))
	l.want("A A/Bulb=1 B B/Bulb=3 S S/Left S/Left/Bulb=5")
	if nested := l.scene.At(l.slot("S/Left")); !nested.IsInstance() || nested.Inner() || l.scene.At(l.slot("S/Left/Bulb")).ID != before {
		t.Errorf("the nested lamp is %+v", nested)
	}
}

func TestAnEditIsUndoneAfterThePrefabHasChangedButNotBeneathALaterOne(t *testing.T) {
	l := newLevel(t)
	first := l.light("A/Bulb", 5)
	l.changeLamp(lamp(3))
	second := l.light("A/Bulb", 6)
	tx := l.scene.Begin()
	if err := l.Replay(tx, first, true); !errors.Is(err, ErrChanged) {
		t.Fatalf("undoing beneath a later edit gives %v", err)
	}
	tx.Rollback()
	for _, patch := range []scene.Patch{second, first} {
		l.transact(func(tx *scene.Tx) error { return l.Replay(tx, patch, true) })
	}
	l.want("A A/Bulb=3 B B/Bulb=3 S S/Left S/Left/Bulb=3")
}

func TestAppliedChangesReachEveryInstance(t *testing.T) {
	l := newLevel(t)
	l.light("A/Bulb", 5)
	transfer := must(l.Plan(l.scene, l.changes("A")))
	source := open(t, l.files, lamp(1))
	source.edit(func(tx *scene.Tx) error {
		_, err := transfer.Receive(tx)
		return err
	})
	l.edit(func(tx *scene.Tx) error { return Revert(tx, transfer.Done) })
	l.changeLamp(load(source.stored()...))
	l.want("A A/Bulb=5 B B/Bulb=5 S S/Left S/Left/Bulb=5")
	if c := l.changes("A"); len(c) > 0 {
		t.Errorf("A still has %+v", c)
	}
}

func TestAVariantTakesOverTheOverrides(t *testing.T) {
	l := newLevel(t)
	l.files["Tall"] = load(instanceOf(21, 0, "Tall", lampRef), entity(22, 21, "Flag"))
	l.Library.Forget("Tall")
	l.light("A/Bulb", 5)
	root, tall := l.scene.At(l.slot("A")), scene.PrefabRef{Name: "Tall", Source: 21}
	swap := l.SwapForVariant(root, tall)
	if swap == nil {
		t.Fatal("it is no variant")
	}
	l.edit(func(tx *scene.Tx) error {
		return tx.Put(l.slot("A"), Restated(root, scene.Prefab{PrefabRef: tall, Overrides: swap.Overrides}))
	})
	l.want("A A/Bulb=5 A/Flag B B/Bulb=1 S S/Left S/Left/Bulb=1")
}

func TestADuplicateHasIDsOfItsOwn(t *testing.T) {
	copied := Duplicate(lamp(1))
	if copied.Len() != 2 || copied.Get(post) != nil || copied.Get(bulb) != nil || copied.Path(copied.FirstChild(copied.FirstChild(scene.Root))) != "Post/Bulb" {
		t.Errorf("it has %d entities, or the original's IDs", copied.Len())
	}
}
