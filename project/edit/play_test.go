package edit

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
	"plinth/project/internal/store"
)

// playing runs a player's scene in a workspace that has no folder.
func playing(p player) (*Workspace, player) {
	w := &Workspace{Project: &project.Project{Assets: p.d.World.Assets}, Audio: audio.New(nil, quiet), Current: p.d, open: []*Document{p.d}, log: quiet, wait: job.Block, timeScale: 1}
	p.d.workspace, w.store = w, store.New(nil, nil, quiet)
	check(p, w.StartPlay(Op{}))
	p.d = w.Current
	return w, p
}

func TestStopRestoresTheSceneWhateverWasDoneInPlay(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		editing := newPlayer(t, tame)
		editing.d.Select(editing.slots()...)
		_ = editing.d.Do(Attach(spin.Type))
		before := editing.d.Encode()
		w, p := playing(editing)
		step := func() { _ = w.Playing().Step(nil) } // random components may well fail
		for range actions / 2 {
			p.act(step)
			step()
		}
		p.d.World.WriteBack()
		checkTree(t, p.d.Scene)
		for p.d.Undo() == nil {
		}
		if left := w.Playing().Tweaks(); left != nil {
			t.Fatalf("after undoing all there are the tweaks %v", left)
		}
		_, err := w.StopPlay()
		check(t, err)
		if !bytes.Equal(w.Current.Encode(), before) {
			t.Fatalf("the scene has changed")
		}
		checkWorld(t, w.Current.World)
	})
}

func TestKeepingAllTweaksOfALevelThatStoodStillGivesThatLevel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		editing := newPlayer(t, tame)
		before := editing.d.Encode()
		w, p := playing(editing)
		for range actions / 2 {
			p.act(func() {})
		}
		want := p.d.Encode()
		review, err := w.StopPlay()
		check(t, err)
		check(t, review.Apply(review.Tweaks()))
		if got := w.Current.Encode(); !bytes.Equal(got, want) {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
		if _ = w.Current.Undo(); !bytes.Equal(w.Current.Encode(), before) {
			t.Fatalf("one undo does not take it back")
		}
	})
}

func TestADragLeavesTheRestOfAMovingThingToTheLevel(t *testing.T) {
	s := newSite(t, "Fan").launch()
	s.do("Fan", both(Attach(spin.Type), Set(field(t, "Spin.speed"), field(t, "Spin.speed").Field.Of(60))))
	check(t, s.StartPlay(Op{}))
	d, slot := s.Current, s.Current.Selection().Active
	g := d.Begin()
	for i := range 10 {
		check(t, g.Update(move(float64(i+1), 0, 0)))
		check(t, s.Playing().Step(nil))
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
	s.do("Fan", Attach(spin.Type))
	s.add("Edited")
	check(t, s.Bind("jump", &[]input.Control{"J"}))
	check(t, s.StartPlay(Op{}))
	check(t, s.Playing().Step(nil))
	s.do("Fan", move(0, 3, 0))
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
	check(t, s.StartPlay(Op{}))
	s.do("A", move(1, 0, 0))
	f.gitPull("main", func(other session) { other.do("A", Rename("Pulled")) })
	s.FollowFiles()
	review, err := s.StopPlay()
	check(t, err)
	check(t, review.Apply(review.Tweaks()))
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
	s.do("Bomb", Attach(fuseType))
	check(t, s.StartPlay(Op{}))
	wantError(t, s.Playing().Step(nil), "the Fuse of Bomb: panic: bang")
	if !s.Playing().Paused() {
		t.Error("it is still running")
	}
	s.do("Bomb", Rename("Dud"))
	check(t, s.Playing().Step(nil))
}
