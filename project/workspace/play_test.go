package workspace

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/audio"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/engine/play"
	"plinth/engine/plugins/spin"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
	"plinth/project/internal/store"
)

// playing runs a player's scene in a workspace that has no folder.
func playing(p edittest.Player) (*Workspace, edittest.Player) {
	w := &Workspace{Variables: new(Variables), Project: &project.Project{Assets: p.Doc.World.Assets}, Audio: audio.New(nil, edittest.Quiet), Current: p.Doc, open: []*edit.Document{p.Doc}, log: edittest.Quiet, wait: job.Block, timeScale: 1, Playtests: new(Playtests)}
	w.store, w.Scenes, w.Assets = store.New(nil, nil, edittest.Quiet), &Scenes{w: w}, &AssetFiles{w: w}
	w.Prefabs, w.Definitions = &Prefabs{w: w}, &Definitions{w: w}
	edit.Managed{Document: p.Doc}.Bind(storedOf(p.Doc), owner{w: w})
	edittest.Check(p, w.StartPlay(edit.Op{}))
	p.Doc = w.Current
	return w, p
}

func TestStopRestoresTheSceneWhateverWasDoneInPlay(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		editing := edittest.NewPlayer(t, edittest.Tame)
		editing.Doc.Select(editing.Slots()...)
		_ = editing.Doc.Do(edit.Attach(spin.Type))
		before := editing.Doc.Encode()
		w, p := playing(editing)
		step := func() { _ = w.Playing().Step(nil) } // random components may well fail
		for range edittest.Actions / 2 {
			p.Act(step)
			step()
		}
		p.Doc.World.WriteBack()
		edittest.CheckTree(t, p.Doc.Scene)
		for p.Doc.Undo() == nil {
		}
		if left := w.Playing().Tweaks(); left != nil {
			t.Fatalf("after undoing all there are the tweaks %v", left)
		}
		_, err := w.StopPlay()
		edittest.Check(t, err)
		if !bytes.Equal(w.Current.Encode(), before) {
			t.Fatalf("the scene has changed")
		}
		edittest.CheckWorld(t, w.Current.World)
	})
}

func TestKeepingAllTweaksOfALevelThatStoodStillGivesThatLevel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		editing := edittest.NewPlayer(t, edittest.Tame)
		before := editing.Doc.Encode()
		w, p := playing(editing)
		for range edittest.Actions / 2 {
			p.Act(func() {})
		}
		want := p.Doc.Encode()
		review, err := w.StopPlay()
		edittest.Check(t, err)
		edittest.Check(t, review.Apply(review.Tweaks()))
		if got := w.Current.Encode(); !bytes.Equal(got, want) {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
		_ = w.Current.Undo()
		if !bytes.Equal(w.Current.Encode(), before) {
			t.Fatalf("one undo does not take it back")
		}
	})
}

func TestADragLeavesTheRestOfAMovingThingToTheLevel(t *testing.T) {
	s := newSite(t, "Fan").launch()
	s.do("Fan", edittest.Both(edit.Attach(spin.Type), edit.Set(edittest.Field(t, "Spin.speed"), edittest.Field(t, "Spin.speed").Field.Of(60))))
	edittest.Check(t, s.StartPlay(edit.Op{}))
	d, slot := s.Current, s.Current.Selection().Active
	g := d.Begin()
	for i := range 10 {
		edittest.Check(t, g.Update(edittest.Move(float64(i+1), 0, 0)))
		edittest.Check(t, s.Playing().Step(nil))
	}
	g.End()
	if got := d.World.Entity(slot).Transform; got.Position != (geom.Vec3{10, 0, 0}) || got.Rotation != (geom.Vec3{0, 10, 0}) {
		t.Errorf("it is at %v", got)
	}
	if tweaks := s.Playing().Tweaks(); len(tweaks) != 1 || tweaks[0].Text != "Transform.position: [0,0,0] -> [10,0,0]" {
		t.Errorf("the tweaks are %v", tweaks)
	}
}

func TestACrashDuringPlayLosesNeitherEditsNorTweaks(t *testing.T) {
	f := newSite(t, "Fan")
	s := f.launch()
	s.do("Fan", edit.Attach(spin.Type))
	s.add("Edited")
	edittest.Check(t, s.Bind("jump", &[]input.Control{"J"}))
	edittest.Check(t, s.StartPlay(edit.Op{}))
	edittest.Check(t, s.Playing().Step(nil))
	s.do("Fan", edittest.Move(0, 3, 0))
	s.add("Tweaked")
	s.Close()
	s = f.recover()
	s.wantAt("Fan", geom.Vec3{0, 3, 0})
	fan, _ := s.Current.MatchOne("Fan")
	if e := s.Current.Scene.At(fan); namesIn(s.Current.Scene) != "Edited Fan Tweaked" || scene.Get[spin.Spin](e) == nil || e.Transform.Rotation != (geom.Vec3{}) {
		t.Errorf("got %s, with %+v", namesIn(s.Current.Scene), e)
	}
	if got := s.Bindings()["jump"]; len(got) != 1 || got[0] != "J" {
		t.Errorf("jump is bound to %v", got)
	}
}

func TestTweaksAreKeptOverAPullThatCameDuringPlay(t *testing.T) {
	f := newSite(t, "A")
	s := f.launch()
	edittest.Check(t, s.StartPlay(edit.Op{}))
	s.do("A", edittest.Move(1, 0, 0))
	f.gitPull("main", func(other session) { other.do("A", edit.Rename("Pulled")) })
	s.FollowFiles()
	review, err := s.StopPlay()
	edittest.Check(t, err)
	edittest.Check(t, review.Apply(review.Tweaks()))
	s.wantAt("Pulled", geom.Vec3{1, 0, 0})
}

// Fuse panics in a level that is named for it.
type Fuse struct{}

var fuseType = schema.Register(Fuse{}, schema.Info{})

func init() {
	play.Register(play.Plugin{Name: "Fuse", Start: func(*play.Level) play.System {
		return play.Each(fuseType, func(s *play.Step, slot scene.Slot, _ *Fuse) {
			if s.World.Scene.At(slot).Name == "Bomb" {
				panic("bang")
			}
		})
	}})
}

func TestATaskThatPanicsPausesPlayAndNamesItsEntity(t *testing.T) {
	s := newSite(t, "Bomb").launch()
	s.do("Bomb", edit.Attach(fuseType))
	edittest.Check(t, s.StartPlay(edit.Op{}))
	wantError(t, s.Playing().Step(nil), "the Fuse of Bomb: panic: bang")
	if !s.Playing().Paused() {
		t.Error("it is still running")
	}
	s.do("Bomb", edit.Rename("Dud"))
	edittest.Check(t, s.Playing().Step(nil))
}
