package shell

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

func TestWithNothingSelectedTheInspectorEditsTheScenesSettings(t *testing.T) {
	u := editing(t)
	u.enter("Inspector/components/Ambient/intensity", "+=0.5")
	want(t, "ambient", u.Doc().Scene.Setting(component.AmbientType).(*component.Ambient).Intensity, 0.75)
	u.click("Inspector/components/Ambient/intensity/reset")
	want(t, "after a reset", u.Doc().Scene.Setting(component.AmbientType).(*component.Ambient).Intensity, 0.25)
	u.click("Toolbar/shading", "Toolbar/shading/Normals")
	want(t, "shading", *u.Viewport().Shading(), renderable.Shading("normals"))
}

// asset writes a file under assets/, and returns its tile in the panel.
func (u *user) asset(name string, data []byte) string {
	u.check(os.MkdirAll(filepath.Join(u.dir(), "assets"), 0o777))
	u.check(os.WriteFile(filepath.Join(u.dir(), "assets", name), data, 0o666))
	u.Session.Workspace.Refresh()
	u.run("panel assets on")
	for _, path := range u.paths() {
		if strings.HasPrefix(path, "Assets/") && strings.HasSuffix(path, name) {
			return path
		}
	}
	u.t.Fatalf("%s is not listed", name)
	return ""
}

func TestAnImageDroppedOnAnObjectBecomesItsTextureInOneStep(t *testing.T) {
	u := editing(t, "add cube A", "add cube B", "move 3 0 0", "select", "camera 0 0 10 0 0 0")
	var file bytes.Buffer
	u.check(png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))))
	tile, before := u.asset("brick.png", file.Bytes()), u.steps()
	textured := func(name string) bool { return scene.Get[component.Material](u.entity(name)).Texture != "" }
	u.pull(u.at(tile), u.seen(0, 0, 0))
	want(t, "under the mouse", textured("A"), true)
	u.move(u.seen(3, 0, 0))
	u.up(input.Left)
	want(t, "after the drop", [2]bool{textured("A"), textured("B")}, [2]bool{false, true})
	want(t, "steps", u.steps(), before+1)
}

func TestAShadersInputIsEditedFromItsOwnDefault(t *testing.T) {
	u := editing(t, "add cube")
	u.asset("wave.frag", []byte("void main() {}"))
	u.run("set Material.shader wave")
	material := func() *component.Material { return scene.Get[component.Material](u.entity("Cube")) }
	shader, err := u.Doc().World.Assets.Shader(material().Shader)
	u.check(err)
	shader.Tried, shader.Inputs = true, []asset.ShaderInput{{Name: "u_Wind", Axes: 2, Default: [4]float32{3, 4}}}
	u.move(u.at("Inspector/components/Material/shader"))
	u.enter("Inspector/components/Material/inputs.numbers.u_Wind_y", "*=2")
	want(t, "the value", material().Inputs.Numbers["u_Wind_y"], 8)
	u.click("Inspector/components/Material/inputs.numbers.u_Wind/reset")
	want(t, "values after a reset", len(material().Inputs.Numbers), 0)
}
