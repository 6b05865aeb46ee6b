package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

const tiles, folders = "Assets/list/", "Assets/folders/"

// withTile has the model assets/kit/tile.gltf, which the scene cave uses, and the empty folder assets/props.
func withTile(t *testing.T) *user {
	u := editing(t)
	u.dropTile()
	u.run("moveasset tile assets/kit/", "newfolder props", "newscene cave", "add empty Room", "place tile Floor", "parent Room", "save", "closescene")
	u.click(folders + "assets")
	return u
}

func (u *user) choose(widget, item string) {
	u.t.Helper()
	u.clickAt(u.at(widget), input.Right)
	u.click("Assets/menu/" + item)
}

func (u *user) assetPaths() string {
	var paths []string
	for _, f := range u.Doc().World.Assets.Files() {
		paths = append(paths, f.Path)
	}
	return strings.Join(paths, " ")
}

func TestAFolderNarrowsTheAssetsAndASearchLooksInAll(t *testing.T) {
	u := withTile(t)
	u.click(folders + "assets/props")
	want(t, "in another folder", u.has(tiles+"kit/tile.gltf"), false)
	u.enter("Assets/search", "til")
	want(t, "in a search", u.has(tiles+"kit/tile.gltf"), true)
	tile := u.rect(tiles + "kit/tile.gltf")
	u.click("Assets/view")
	row := u.rect(tiles + "kit/tile.gltf")
	want(t, "a row is wider and lower than a tile", row.W > tile.W && row.H < tile.H, true)
}

func TestAssetsAndFoldersAreMovedAndRenamedWithTheMouse(t *testing.T) {
	u := withTile(t)
	u.drag(u.at(tiles+"kit/tile.gltf"), u.at(folders+"assets/props"))
	want(t, "after dragging the file", u.assetPaths(), "assets/props/tile.gltf")
	u.drag(u.at(folders+"assets/props"), u.at(folders+"assets/kit"))
	want(t, "after dragging the folder", u.assetPaths(), "assets/kit/props/tile.gltf")
	u.choose(tiles+"kit/props/tile.gltf", "Rename…")
	u.write("slab v1.2")
	u.press("Enter")
	u.choose(tiles+"kit/props/slab v1.2.gltf", "Move to…")
	u.click("Assets/move/list/assets")
	want(t, "after the menus", u.assetPaths(), "assets/slab v1.2.gltf")
	u.run("setscene cave")
	want(t, "triangles in the scene that was closed", renderable.Of(u.Doc().World).Triangles(), 1)
}

func TestTheMenuOfTheEmptySpaceMakesFoldersAndShaders(t *testing.T) {
	u := withTile(t)
	for _, each := range [][2]string{{"New folder…", "fx"}, {"New light shader…", "toon"}} {
		u.clickAt(u.at("Assets/list").Add(geom.Vec2{100}), input.Right)
		u.click("Assets/menu/" + each[0])
		u.write(each[1])
		u.press("Enter")
	}
	text, err := os.ReadFile(filepath.Join(u.dir(), "assets", "fx", "toon.frag"))
	u.check(err)
	wantIn(t, string(text), "#include <light>")
	want(t, "it is shown", u.has(tiles+"fx/toon.frag"), true)
}

func TestAUseInAnotherSceneIsSelectedByAClick(t *testing.T) {
	u := withTile(t)
	u.choose(tiles+"kit/tile.gltf", "Where is this used?")
	u.click("Uses/list/scenes/cave.scene.json: Room/Floor")
	want(t, "selected", u.Doc().Name+": "+u.selected(), "cave: Room/Floor")
}

func TestAUsedAssetIsNotDeletedByEnterAlone(t *testing.T) {
	u := withTile(t)
	u.choose(tiles+"kit/tile.gltf", "Delete…")
	u.press("Enter")
	want(t, "after Enter", u.assetPaths(), "assets/kit/tile.gltf")
	u.click("Uses/Delete anyway")
	want(t, "assets", u.assetPaths(), "")
	trashed, _ := filepath.Glob(filepath.Join(u.dir(), ".plinth", "trash", "*", "assets", "kit", "tile.gltf*"))
	want(t, "files in the trash", len(trashed), 2)
}

func TestAnImportSettingShowsInTheScene(t *testing.T) {
	u := withTile(t)
	u.run("setscene cave")
	u.choose(tiles+"kit/tile.gltf", "Import settings")
	u.enter("Inspector/Import/scale", "3")
	u.click("Inspector/Import/up/z")
	u.run("refresh")
	want(t, "size", geom.RoundVec(new(renderable.Of(u.Doc().World).Bounds()).Size()), geom.Vec3{3, 3, 0})
}

func TestASearchPrefersTheNameThatWasTyped(t *testing.T) {
	u := editing(t)
	u.dropTile()
	u.run("moveasset tile assets/a_tile.gltf")
	u.dropTile()
	u.enter("Assets/search", "tile")
	want(t, "first in Assets", u.at(tiles + "tile.gltf")[0] < u.at(tiles + "a_tile.gltf")[0], true)

	u.run("add empty Back_door", "add empty Doors", "add empty Door", "attach Probe")
	u.enter(probe+"target", "door")
	want(t, "what Enter takes", scene.Get[Probe](u.entity("Door")).Target, u.entity("Door").ID)
}
