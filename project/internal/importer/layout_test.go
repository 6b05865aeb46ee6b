package importer

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"plinth/engine/content"
	"plinth/internal/testenv"
)

func TestSelfContainedFilesGoStraightIntoAssets(t *testing.T) {
	d := newDesk(t, files{"my kit/扉 1.GLB": model("a", false), "my kit/a.png": picture(1)})
	d.imports(`my kit/扉 1.GLB, my kit\a.png`, "assets/扉 1.GLB, assets/a.png")
	d.holds("扉 1.GLB", "a.png")
	hash := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(picture(1))))
	if got := d.meta("assets/a.png"); got.Hash != hash || got.ID != content.AssetID("assets/a.png", hash) {
		t.Errorf("got %+v", got)
	}
}

func TestModelStillFindsItsFiles(t *testing.T) {
	for uri, want := range map[string][3]string{ // source image, model, image
		`Textures\X.PNG`:           {"kit/models/textures/x.png", "wall/wall.gltf.glb", "wall/textures/x.png"},
		`C:\art\x.png`:             {"kit/models/x.png", "wall/wall.gltf.glb", "wall/x.png"},
		"../textures/x.png":        {"kit/textures/x.png", "wall/models/wall.gltf.glb", "wall/textures/x.png"},
		"../../kit/textures/x.png": {"kit/textures/x.png", "wall/kit/models/wall.gltf.glb", "wall/kit/textures/x.png"},
	} {
		d := newDesk(t, files{"kit/models/wall.gltf.glb": model("a", false, uri), want[0]: picture(1)})
		d.imports("kit/models/wall.gltf.glb", "assets/"+want[1])
		d.holds(want[1], want[2])
		d.uses("assets/"+want[1], "assets/"+want[2])
	}
}

func TestFolderKeepsItsLayoutAndSkipsTheRest(t *testing.T) {
	d := newDesk(t, files{
		"kit/z.gltf": model("z", true, "tex/used.png"), "kit/data.bin": "1", "kit/tex/used.png": picture(1),
		"kit/tex/spare.png": picture(2), "kit/sub/a.glb": model("a", false), "kit/broken.png": "?", "kit/cut.glb": "glTF",
		"kit/z.gltf.meta": "theirs", "kit/._z.gltf": "?", "kit/.cache/b.glb": "?", "kit/readme.txt": "",
	})
	d.must(os.Symlink("..", d.path("kit/sub/loop")))
	plan := d.imports("kit", "assets/kit/sub/a.glb, assets/kit/tex/spare.png, assets/kit/z.gltf")
	d.holds("kit/z.gltf", "kit/data.bin", "kit/tex/used.png", "kit/tex/spare.png", "kit/sub/a.glb")
	for i, name := range []string{"kit/cut.glb", "kit/broken.png", "kit/readme.txt"} {
		if len(plan.LeftOut) != 3 || !strings.HasPrefix(plan.LeftOut[i], d.path(name)) {
			t.Fatalf("left out are %q", plan.LeftOut)
		}
	}
	d.write(files{"kit/new.glb": model("new", false)})
	d.imports("kit", "assets/kit/new.glb, assets/kit/sub/a.glb, assets/kit/tex/spare.png, assets/kit/z.gltf")
}

func TestFolderBringsWhatItsModelsUseFromOutside(t *testing.T) {
	d := newDesk(t, files{"kit/props/a.glb": model("a", false, "../tex/x.png"), "kit/tex/x.png": picture(1), "kit/tex/y.png": picture(2)})
	d.imports("kit/props", "assets/props/props/a.glb")
	d.holds("props/props/a.glb", "props/tex/x.png")
}

func TestFolderThatHoldsTheProjectLeavesItsAssetsOut(t *testing.T) {
	d := newDesk(t, files{"game/raw/a.png": picture(1), "game/assets/b.png": picture(2)})
	d.imports("game", "assets/game/raw/a.png")
}

func TestSameNamesNeverCollide(t *testing.T) {
	all := files{"a/wall.glb": model("a", false), "b/WALL.glb": model("b", false), "c/b/wall.glb": model("c", false)}
	newDesk(t, all).imports("a/wall.glb, b/WALL.glb, c/b/wall.glb, a/wall.glb",
		"assets/wall.glb, assets/b/WALL.glb, assets/wall-2/wall.glb, assets/wall.glb")
	d := newDesk(t, all)
	d.imports("b", "assets/b/WALL.glb")
	d.imports("c/b", "assets/c/b/wall.glb")
}

func TestNamesInOneFolderThatDifferOnlyInCaseAreParted(t *testing.T) {
	d := newDesk(t, files{"art/kit/Wall.glb": model("a", false), "art/kit/wall.glb": model("b", false)})
	if entries, _ := os.ReadDir(d.path("art/kit")); len(entries) != 2 {
		testenv.Need(t, errors.New("this file system ignores letter case"))
	}
	d.imports("art/kit", "assets/art/kit/wall.glb, assets/kit/Wall.glb")
}

func TestSameTextWithOtherFilesIsAnotherModel(t *testing.T) {
	text := model("wall", true, "x.png")
	all := files{
		"a/wall.gltf": text, "a/data.bin": "1", "a/x.png": picture(1),
		"buffer/wall.gltf": text, "buffer/data.bin": "2", "buffer/x.png": picture(1),
		"image/wall.gltf": text, "image/data.bin": "1", "image/x.png": picture(2),
		"bare/wall.gltf": text, "bare/data.bin": "1",
	}
	for _, other := range []string{"buffer", "image", "bare"} {
		newDesk(t, all).imports("a/wall.gltf, "+other+"/wall.gltf", "assets/wall/wall.gltf, assets/"+other+"/wall/wall.gltf")
		d := newDesk(t, all)
		d.imports(other+"/wall.gltf", "assets/wall/wall.gltf")
		d.imports("a/wall.gltf", "assets/a/wall/wall.gltf")
	}
}

func TestModelDoesNotPickUpAStrangersTexture(t *testing.T) {
	d := newDesk(t, files{"a/x.png": picture(1), "b/wall.glb": model("b", false, "x.png")})
	d.imports("a/x.png, b/wall.glb", "assets/x.png, assets/b/wall.glb")
	d.uses("assets/b/wall.glb")
}

func TestSourceInAssetsStaysAsItIs(t *testing.T) {
	d := newDesk(t, files{"game/assets/kit/a.gltf": model("a", true), "game/assets/kit/data.bin": "1", "game/assets/b.png": picture(1)})
	before := d.snapshot()
	d.imports("game/assets/kit/a.gltf", "assets/kit/a.gltf")
	d.imports("game/assets", "assets/b.png, assets/kit/a.gltf")
	if !maps.Equal(d.snapshot(), before) {
		t.Error("files were written")
	}
}

func TestLinksAreFollowedAndKeepTheirNames(t *testing.T) {
	d := newDesk(t, files{"store/v3.gltf": model("a", true), "store/data.bin": "1"})
	d.must(os.Symlink("store/v3.gltf", d.path("wall.gltf")))
	d.must(os.Symlink("store", d.path("kit")))
	d.imports("wall.gltf, kit", "assets/wall/wall.gltf, assets/kit/v3.gltf")
	d.holds("wall/wall.gltf", "wall/data.bin", "kit/v3.gltf", "kit/data.bin")
}

func TestLinkInTheProjectIsNotWrittenThrough(t *testing.T) {
	d := newDesk(t, files{"kit/a.png": picture(1), "game/assets/b.png": picture(2), "elsewhere/note": ""})
	d.must(os.Symlink("../../elsewhere", d.path("game/assets/kit")))
	plan, err := d.prepare("kit")
	d.must(err)
	d.must(d.commit(plan))
	if entries, _ := os.ReadDir(d.path("elsewhere")); len(entries) != 1 {
		t.Errorf("wrote %v", entries)
	}
}

func TestIDsAreNeverShared(t *testing.T) {
	d := newDesk(t, files{"kit/a.png": picture(1), "other/a.png": picture(2)})
	d.imports("kit/a.png", "assets/a.png")
	d.must(os.Rename(d.path("game/assets/a.png"), d.path("game/assets/moved.png")))
	d.must(os.Rename(d.path("game/assets/a.png.meta"), d.path("game/assets/moved.png.meta")))
	d.imports("kit/a.png", "assets/a.png")
	id := d.meta("assets/a.png").ID
	if id == d.meta("assets/moved.png").ID {
		t.Error("the new asset has the moved one's ID")
	}
	d.must(os.Remove(d.path("game/assets/a.png")))
	d.imports("other/a.png, kit/a.png", "assets/other/a.png, assets/a.png")
	if d.meta("assets/a.png").ID != id {
		t.Error("the restored asset lost its ID")
	}
}
