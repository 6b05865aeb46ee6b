package workspace

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/project/edit"
	"plinth/project/internal/disk"
	"plinth/project/internal/disk/disktest"
	"plinth/project/internal/edittest"
	"plinth/project/internal/folder"
)

// operation is something that writes to a project, which is tried with every failure of the disk.
type operation struct {
	edit  func(session) // makes the unsaved edits that it begins with
	ready func(session) // if it is set, runs in the same process just before
	act   func(session) error
}

const pixel = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x00\x00\x00\x00:~\x9bU\x00\x00\x00\nIDATx\x9cc`\x00\x00\x00\x02\x00\x01H\xaf\xa4q\x00\x00\x00\x00IEND\xaeB`\x82"

func editEveryKind(s session) {
	s.add("Unsaved")
	s.setMetallic(1)
	edittest.Check(s.t, errors.Join(s.Bind("use", &[]input.Control{"F"}), s.Definitions.Define(speedOnly)))
}

func moveKit(s session) error {
	_, err := s.Assets.Move("assets/wood.material", "kit/oak")
	return err
}

func operations(t *testing.T) map[string]operation {
	outside := site{t, t.TempDir()}
	outside.put("pack/a.png", []byte(pixel))
	outside.put("pack/deep/b.png", []byte(pixel+"b"))
	return map[string]operation{
		"save of every kind": {edit: editEveryKind, act: session.Save},
		"save of a new prefab": {act: session.Save, edit: func(s session) {
			s.do("A", edit.Rename("House"))
			edittest.Check(t, s.Prefabs.Make("House"))
		}},
		"save of scenes that swap names": {act: session.Save, edit: func(s session) {
			s.add("Unsaved")
			edittest.Check(t, errors.Join(s.Scenes.Rename("x"), s.Switch("cave"), s.Scenes.Rename("main"), s.Switch("x"), s.Scenes.Rename("cave")))
		}},
		"save of deletions and another letter case": {act: session.Save, edit: func(s session) {
			edittest.Check(t, errors.Join(s.Scenes.Delete("cave"), s.Scenes.Rename("Main"), s.Definitions.Undefine("Gate"), s.Scenes.New("cave")))
		}},
		"import": {edit: editEveryKind, act: func(s session) error {
			return s.importAll(outside.path("pack"))
		}},
		"reimport": {edit: editEveryKind, act: func(s session) error {
			id, err := s.Project.Assets.Find("dot.png", asset.ImageKind)
			return errors.Join(err, s.Assets.Reimport(id, outside.path("pack/deep/b.png")))
		}},
		"import setting": {edit: editEveryKind, act: func(s session) error {
			id, err := s.Project.Assets.Find("dot.png", asset.ImageKind)
			return errors.Join(err, s.Assets.SetImportSetting("filter", "sharp", id))
		}},
		"move of an unsaved material": {edit: editEveryKind, act: moveKit},
		"undo of a move": {
			edit: editEveryKind, ready: func(s session) { edittest.Check(t, moveKit(s)) },
			act: func(s session) error { return s.Current.Undo() },
		},
		"deletion of an asset": {edit: editEveryKind, act: func(s session) error {
			_, err := s.Assets.Delete("assets/dot.png")
			return err
		}},
	}
}

// crashed returns a project whose last process died after making some edits.
func crashed(t *testing.T, edit func(session)) disktest.Image {
	f := newSite(t, "A")
	f.put(gateFile, gate(gateSpeed))
	f.put("assets/dot.png", []byte(pixel))
	s := f.launch()
	_, err := s.Assets.NewDocument(content.Materials, "wood")
	edittest.Check(t, errors.Join(err, s.Scenes.New("cave"), s.Save(), s.Switch("main")))
	s.Close()
	s, fsys := f.launchOnTestDisk()
	defer s.Close()
	edit(s)
	edittest.Check(t, s.store.Sync())
	return fsys.Crashes()[0]
}

func (f site) launchOnTestDisk() (session, *disktest.FS) {
	real, err := disk.Open(f.dir)
	edittest.Check(f.t, err)
	fsys, err := disktest.Wrap(real)
	edittest.Check(f.t, err)
	told := new(transcript)
	log := slog.New(slog.NewTextHandler(told, nil))
	p, err := folder.OpenOn(fsys, f.dir, log)
	edittest.Check(f.t, err)
	w, err := openReadOnly(p, log, job.Block)
	edittest.Check(f.t, err)
	edittest.Check(f.t, errors.Join(w.Claim(), w.Switch(w.Scenes.Start())))
	return session{f, w, told}, fsys
}

// onCopy runs a process on a copy of an image.
func onCopy(t *testing.T, image disktest.Image, run func(session, *disktest.FS)) {
	dir := filepath.Join(t.TempDir(), "p")
	edittest.Check(t, image.Restore(dir))
	defer os.RemoveAll(dir) //nolint:errcheck // the test's own clean-up would report it
	s, fsys := site{t, dir}.launchOnTestDisk()
	defer s.Close()
	run(s, fsys)
}

// hashLine is left out of comparisons, since it is brought up to date after a save, and may lag.
var hashLine = regexp.MustCompile(`"hash": ".*"`)

func (s session) visible() disktest.Image {
	image, err := disktest.Visible(s.dir)
	edittest.Check(s.t, err)
	for name, text := range image {
		image[name] = hashLine.ReplaceAllString(text, "")
		if name[len(name)-1] == '/' || filepath.Base(name)[0] == '.' {
			delete(image, name)
		}
	}
	return image
}

// outcome is a project's files at a start, and once all has been recovered and saved.
type outcome struct{ opened, recovered disktest.Image }

func outcomeOf(t *testing.T, image disktest.Image) (o outcome) {
	onCopy(t, image, func(s session, _ *disktest.FS) {
		o.opened = s.visible()
		edittest.Check(t, errors.Join(s.Recover(), s.Save()))
		o.recovered = s.visible()
	})
	return o
}

func (o outcome) equal(other outcome) bool {
	return maps.Equal(o.opened, other.opened) && maps.Equal(o.recovered, other.recovered)
}

func (o outcome) against(other outcome) (text string) {
	for when, pair := range map[string][2]disktest.Image{"opened": {o.opened, other.opened}, "recovered": {o.recovered, other.recovered}} {
		names := slices.Concat(slices.Collect(maps.Keys(pair[0])), slices.Collect(maps.Keys(pair[1])))
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			if pair[0][name] != pair[1][name] {
				text += fmt.Sprintf("\n%s, %s is %q, not %q", when, name, pair[0][name], pair[1][name])
			}
		}
	}
	return text
}

// begin leaves a process just before the operation, with all its edits acknowledged.
func (op operation) begin(s session) {
	edittest.Check(s.t, errors.Join(s.Recover(), s.store.Sync()))
	if op.ready != nil {
		op.ready(s)
	}
	edittest.Check(s.t, s.store.Sync())
}

func TestEveryOperationIsWholeWhateverFailsOrIsCutOff(t *testing.T) {
	t.Parallel()
	for name, op := range operations(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			start := crashed(t, op.edit)
			var before, after outcome
			onCopy(t, start, func(s session, fsys *disktest.FS) {
				op.begin(s)
				before = outcomeOf(t, fsys.Crashes()[0])
				crashes := fsys.Watch(func() { edittest.Check(t, op.act(s)) })
				after = outcomeOf(t, fsys.Crashes()[0])
				if maps.Equal(before.opened, after.opened) {
					t.Fatal("it has written nothing")
				}
				for i, image := range crashes {
					if got := outcomeOf(t, image); !got.equal(before) && !got.equal(after) {
						t.Fatalf("crash %d of %d is neither before:%s\nnor after:%s", i, len(crashes), got.against(before), got.against(after))
					}
				}
				for _, image := range fsys.Crashes() {
					if got := outcomeOf(t, image); !got.equal(after) {
						t.Fatalf("a power cut after it has returned undoes it:%s", got.against(after))
					}
				}
				t.Logf("%d crashes", len(crashes))
			})
			for n, reached := 0, true; reached; n++ {
				onCopy(t, start, func(s session, fsys *disktest.FS) {
					op.begin(s)
					fsys.FailCall(n)
					err := op.act(s)
					reached = fsys.StopFailing()
					if !reached {
						t.Logf("%d calls", n)
					}
					op.checkFailure(s, fsys, fmt.Sprintf("call %d failed, and it returned %v", n, err), err, before, after)
				})
			}
		})
	}
}

// checkFailure wants what the operation has said, after a power cut; and that the same process can go on.
func (op operation) checkFailure(s session, fsys *disktest.FS, what string, err error, before, after outcome) {
	want := after
	if err != nil {
		want = before
	}
	if s.store.Sync() != nil { // the journal met the failure, and tells of it once
		edittest.Check(s.t, s.store.Sync())
	}
	cuts := fsys.Crashes()
	if got := outcomeOf(s.t, cuts[len(cuts)-1]); !got.equal(want) {
		s.t.Fatalf("%s:%s", what, got.against(want))
	}
	if err != nil {
		s.Refresh()
		if err := op.act(s); err != nil {
			s.t.Fatalf("%s; and again %v", what, err)
		}
	}
	edittest.Check(s.t, s.Save())
	if got := (outcome{after.opened, s.visible()}); !got.equal(after) {
		s.t.Fatalf("%s; after the next save:%s", what, got.against(after))
	}
}

func TestRecoveryLosesNothingWhateverFailsOrIsCutOff(t *testing.T) {
	t.Parallel()
	start := crashed(t, func(s session) {
		editEveryKind(s)
		s.do("A", edit.Rename("House"))
		edittest.Check(t, errors.Join(s.Prefabs.Make("House"), s.Scenes.Delete("cave"), s.Scenes.Rename("cave")))
	})
	want := outcomeOf(t, start)
	onCopy(t, start, func(s session, fsys *disktest.FS) {
		for i, image := range fsys.Watch(func() { edittest.Check(t, s.Recover()) }) {
			if got := outcomeOf(t, image); !got.equal(want) {
				t.Fatalf("crash %d:%s", i, got.against(want))
			}
		}
	})
	for n, reached := 0, true; reached; n++ {
		onCopy(t, start, func(s session, fsys *disktest.FS) {
			fsys.FailCall(n)
			err := s.Recover()
			reached = fsys.StopFailing()
			cuts := fsys.Crashes()
			if got := outcomeOf(t, cuts[len(cuts)-1]); !got.equal(want) {
				t.Fatalf("call %d failed, and it returned %v:%s", n, err, got.against(want))
			}
			edittest.Check(t, errors.Join(s.Recover(), s.Save()))
			if got := (outcome{want.opened, s.visible()}); !got.equal(want) {
				t.Fatalf("call %d failed, and it returned %v; after another try:%s", n, err, got.against(want))
			}
		})
	}
}
