package importer

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"plinth/internal/testenv"
)

func TestOneBadSourceFailsTheImport(t *testing.T) {
	d := newDesk(t, files{
		"good.png": picture(1), "a.3ds": "?", "a.fbx": "?", "bad.png": "?", "docs/readme.txt": "",
		"kit/cut.glb": "glTF", "nobuffer.gltf": model("a", true),
		"lfs.glb":  "version https://git-lfs.github.com/spec/v1\n",
		"sly.gltf": model("a", false, ".git/config"), ".git/config": "",
	})
	before := d.snapshot()
	for source, cause := range map[string]string{
		"gone.glb": "does not exist", "a.3ds": ".gltf, .glb", "a.fbx": "no FBX file", "bad.png": "not a PNG", "docs": "nothing to import",
		"kit": "cut.glb: the file is truncated", "nobuffer.gltf": "data.bin", "lfs.glb": "git lfs pull", "sly.gltf": "another meaning",
	} {
		if _, err := d.prepare("good.png", source); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), source) {
			t.Errorf("%s: got %v, want %q", source, err, cause)
		}
	}
	d.unchanged(before)
}

func TestPrepareCountsUpWritesNothingAndCanBeCancelled(t *testing.T) {
	d := newDesk(t, files{"kit/a.glb": model("a", false, "x.png"), "kit/x.png": picture(1), "kit/y.png": picture(2)})
	before, sources := d.snapshot(), []string{d.path("kit")}
	last, end := 0, 0
	_, err := Prepare(t.Context(), d.path("game"), sources, func(done, total int) {
		if done != last+1 {
			t.Errorf("%d follows %d", done, last)
		}
		last, end = done, total
	})
	if err != nil || last != end || end == 0 {
		t.Errorf("ended at %d of %d: %v", last, end, err)
	}
	for stop := 1; stop <= end; stop++ {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Prepare(ctx, d.path("game"), sources, func(done, _ int) {
			if done == stop {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %d: got %v", stop, err)
		}
	}
	d.unchanged(before)
}

func TestFailedCommitLeavesNoTrace(t *testing.T) {
	for name, upset := range map[string]func(d desk){
		"source deleted": func(d desk) { d.must(os.Remove(d.path("z.png"))) },
		"source changed": func(d desk) { d.write(files{"z.png": picture(3)}) },
		"place taken":    func(d desk) { d.write(files{"game/assets/z.png": "mine"}) },
		"link put in": func(d desk) {
			d.must(os.Symlink("../kit", d.path("game/assets")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, files{"kit/deep/er/a.png": picture(1), "z.png": picture(2)})
			plan, err := d.prepare("kit", "z.png")
			d.must(err)
			upset(d)
			before := d.snapshot()
			if d.commit(plan) == nil {
				t.Error("no error")
			}
			d.unchanged(before)
		})
	}
}

func TestNameWithNoRoomForItsMetaLeavesNoTrace(t *testing.T) {
	name := strings.Repeat("a", 250) + ".png"
	d := newDesk(t, files{"a.png": picture(1), name: picture(2)})
	before := d.snapshot()
	if plan, err := d.prepare("a.png", name); err == nil && d.commit(plan) == nil {
		testenv.Need(t, errors.New("this file system takes long names"))
	}
	d.unchanged(before)
}
