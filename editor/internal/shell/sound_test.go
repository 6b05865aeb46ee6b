package shell

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/sound"
	"plinth/engine/scene"
)

// withHum has the sound assets/hum.wav: a second at a level of 0.5.
func withHum(t *testing.T, lines ...string) *user {
	u := editing(t)
	data, err := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), binary.LittleEndian, []uint32{16, 1 | 1<<16, 8000, 8000, 1 | 8<<16})
	u.check(err)
	data = append(binary.LittleEndian.AppendUint32(append(data, "data"...), 8000), slices.Repeat([]byte{192}, 8000)...)
	u.check(os.WriteFile(filepath.Join(u.home, "hum.wav"), data, 0o666))
	u.run(append([]string{"import hum.wav"}, lines...)...)
	return u
}

// hear checks the mix once any fade is over.
func (u *user) hear(what string, left, right float64) {
	u.t.Helper()
	u.FollowSounds()
	block := make([][2]float64, 1000)
	u.Session.Audio.Stream(block)
	if math.Abs(block[999][0]-left) > 1e-4 || math.Abs(block[999][1]-right) > 1e-4 {
		u.t.Errorf("%s: the mix is %.4f, want [%.4f %.4f]", what, block[999], left, right)
	}
	u.send()
}

func TestASoundIsPreviewedFromTheAssetsPanel(t *testing.T) {
	u := withHum(t)
	tile := u.rect(tiles + "hum.wav")
	button, name := geom.Vec2{tile.X + tile.W/2, tile.Y + 35}, geom.Vec2{tile.X + tile.W/2, tile.Y + tile.H - 8}
	u.clickAt(button, input.Left)
	u.hear("after its button", 0.5, 0.5)
	u.clickAt(button, input.Left)
	u.hear("after its button again", 0, 0)
	u.doubleClick(name)
	u.hear("after a double click", 0.5, 0.5)
	u.choose(tiles+"hum.wav", "Stop")
	u.hear("after Stop", 0, 0)
	u.doubleClick(button)
	u.hear("after a double click on its button", 0.5, 0.5)
	u.run("mute")
	u.hear("muted", 0, 0)
	u.run("mute off", "closeproject")
	u.hear("without the project", 0, 0)
}

func TestADraggedSoundBecomesAnAudioSourceInOneStep(t *testing.T) {
	u := withHum(t)
	before := u.steps()
	u.drag(u.at(tiles+"hum.wav"), u.seen(0, 0, 0))
	want(t, "its sound", u.Doc().World.Assets.Path(scene.Get[sound.AudioSource](u.entity("hum")).Sound), "assets/hum.wav")
	want(t, "steps", u.steps(), before+1)
	u.press("Ctrl+Z")
	want(t, "after undo", u.tree(), "")
}

func TestTheInspectorsPreviewFollowsTheCameraAndTheFieldsWhileItIsSelected(t *testing.T) {
	u := withHum(t, "place hum", "set AudioSource.loop true", "set AudioSource.falloff linear", "camera -30 0 0 -30 0 -1", "save")
	u.click(components + "AudioSource/listen")
	wantIn(t, u.said(), "Move closer")
	u.hear("out of range", 0, 0)
	u.run("camera -11 0 0 -11 0 -1")
	u.hear("half way", 0, 0.25)
	want(t, "unsaved", len(u.Session.Workspace.Unsaved()), 0)
	u.run("set AudioSource.volume 2", "move -22 0 0")
	u.hear("louder, on the other side", 0.5, 0)
	u.click(components + "AudioSource/hush")
	u.hear("stopped", 0, 0)
	for _, end := range []string{"select", "delete", "newscene cave"} {
		u.run("select hum", "listen")
		u.hear("before "+end, 0.5, 0)
		u.run(end)
		u.hear("after "+end, 0, 0)
		u.run("setscene main")
		if u.tree() == "" {
			u.run("undo")
		}
	}
}

func TestPlayIsHeardFromTheEditorsCameraUntilTheLevelHasItsOwn(t *testing.T) {
	u := withHum(t, "newscene cave", "setscene main", "place hum", "set AudioSource.loop true", "camera -2 0 0 -2 0 -1", "listen", "play")
	step := func(lines ...string) {
		u.run(lines...)
		u.check(u.Playing().Step(nil))
	}
	u.hear("the preview has ended", 0, 0)
	step()
	u.hear("from the editor's camera", 0, 0.5)
	u.click(components + "AudioSource/hush")
	u.hear("stopped by its button", 0, 0)
	u.click(components + "AudioSource/listen")
	step("add camera", "move 2 0 0")
	u.hear("from the game's camera", 0.5, 0)
	step("pause")
	u.hear("paused", 0, 0)
	step("play")
	u.hear("going on", 0.5, 0)
	step("setscene cave")
	u.hear("in another scene", 0, 0)
	step("setscene main")
	u.hear("back again", 0.5, 0)
	u.run("stop")
	u.hear("stopped", 0, 0)
}
