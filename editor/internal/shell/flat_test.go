package shell

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/sprite"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// flatEditing has a 2D scene, and an image of 2 by 1 m whose right half is transparent.
func flatEditing(t *testing.T) *user {
	u, picture := editing(t), image.NewNRGBA(image.Rect(0, 0, 64, 32))
	for i := range 32 * 32 {
		picture.SetNRGBA(i%32, i/32, color.NRGBA{200, 100, 0, 255})
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "flag.png"))
	u.check(err)
	u.check(png.Encode(file, picture))
	u.check(file.Close())
	u.run("import " + command.Quote(file.Name()))
	u.click("Menu/Scene", "Menu/Scene/2D scene")
	return u
}

func TestDraggingAnImageIntoA2DSceneMakesASprite(t *testing.T) {
	u := flatEditing(t)
	u.run("snap on")
	u.drag(u.at("Assets/list/flag.png"), u.seen(2.2, 1.4, 0))
	want(t, "the position", u.position("flag"), geom.Vec3{2, 1.5, 0})
	want(t, "the size", scene.Get[sprite.Sprite](u.entity("flag")).Size, geom.Vec2{2, 1})
	want(t, "the steps", u.steps(), 2)
	u.run("select")
	u.clickAt(u.seen(2.5, 1.5, 0), input.Left)
	want(t, "the selection after a click on a transparent pixel", u.selected(), "")
	u.clickAt(u.seen(1.5, 1.5, 0), input.Left)
	want(t, "the selection", u.selected(), "flag")
}

func TestTheStampAndTheBrushPlaceSpritesInThePlane(t *testing.T) {
	u := flatEditing(t)
	u.click("Assets/list/flag.png")
	u.press("S")
	u.drag(u.seen(-2.9, 0.4, 0), u.seen(1.1, 1.6, 0))
	bounds := renderable.Of(u.Doc().World).Bounds()
	want(t, "the stamped pieces", u.Doc().Scene.Len(), 6)
	want(t, "their bounds", bounds, geom.Box{Min: geom.Vec3{-4, 0, 0}, Max: geom.Vec3{2, 2, 0}})
	u.run("undo", "tool scatter flag.png", "option scatter density 2")
	u.drag(u.seen(-1, 0, 0), u.seen(1, 0, 0))
	bounds = renderable.Of(u.Doc().World).Bounds()
	if n := u.Doc().Scene.Len(); n < 8 || bounds.Min[2] != 0 || bounds.Max[2] != 0 {
		t.Errorf("the brush strewed %d pieces within %v", n, bounds)
	}
}
