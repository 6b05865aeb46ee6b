package shell

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
)

// tileFile writes a model of one flat triangle, outside the project.
func (u *user) tileFile() string {
	corners, err := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 0, 0, 1, 1, 0, 0})
	u.check(err)
	file := filepath.Join(u.home, "tile.gltf")
	u.check(os.WriteFile(file, fmt.Appendf(nil, `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":"data:application/octet-stream;base64,%s"}]}`,
		base64.StdEncoding.EncodeToString(corners)), 0o666))
	return file
}

// dropTile drops that model on the window, and returns its widget's path.
func (u *user) dropTile() string {
	u.send(input.Event{Kind: input.Drop, Paths: []string{u.tileFile()}})
	for _, path := range u.paths() {
		if strings.HasPrefix(path, "Assets/list/") && strings.HasSuffix(path, "tile.gltf") {
			return path
		}
	}
	u.t.Fatalf("the model is not listed: %s", u.said())
	return ""
}

func TestAModelDraggedIntoTheViewportLandsOnTheSurfaceInOneStep(t *testing.T) {
	u := editing(t, "add cube Table", "scale 6 2 6", "select", "camera 0 10 10 0 0 0", "snap on", "grid 1")
	tile, before := u.dropTile(), u.steps()
	for _, key := range []string{"Esc", "Ctrl+Z"} {
		u.pull(u.at(tile), u.seen(2, 1, 1))
		want(t, "entities during the drag", u.Doc().Scene.Len(), 2)
		u.press(key)
		u.move(u.seen(1, 1, 1))
		u.up(input.Left)
		want(t, key, u.tree(), "Table")
	}
	u.atOnce(func() { u.drag(u.at(tile), u.seen(2.1, 1, 0.9)) })
	want(t, "position", u.position("tile"), geom.Vec3{2, 1, 1})
	want(t, "steps", u.steps(), before+1)
}

func TestAModelDraggedThroughTheViewportOntoARowBecomesItsChild(t *testing.T) {
	u := editing(t, "add empty Room")
	u.pull(u.at(u.dropTile()), u.at("Viewport/picture"))
	u.move(u.at(row + "Room"))
	u.up(input.Left)
	want(t, "tree", u.tree(), "Room Room/tile")
}

func TestTheImportButtonTakesWhatTheFileDialogChose(t *testing.T) {
	u := editing(t)
	u.click("Assets/browse file")
	want(t, "assets after a cancelled dialog", len(u.Doc().World.Assets.Files()), 0)
	u.window.chosen = u.tileFile()
	u.click("Assets/browse file")
	want(t, "assets", len(u.Doc().World.Assets.Files()), 1)
}

func TestANewerVersionOfAFileReplacesItOrIsKeptBesideIt(t *testing.T) {
	for button, files := range map[string]int{"Replace/Replace": 1, "Replace/Keep both": 2, "Replace/Cancel": 1} {
		u := editing(t)
		u.dropTile()
		file := u.tileFile()
		old, err := os.ReadFile(file)
		u.check(err)
		u.check(os.WriteFile(file, append(old, ' '), 0o666))
		u.send(input.Event{Kind: input.Drop, Paths: []string{file}})
		u.click(button)
		assets := u.Session.Workspace.Project.Assets.Files()
		want(t, "assets after "+button, len(assets), files)
		now, err := os.ReadFile(filepath.Join(u.dir(), "assets", "tile.gltf"))
		u.check(err)
		want(t, "replaced after "+button, len(now) > len(old), button == "Replace/Replace")
	}
}
