package stage

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"weak"

	"plinth/engine/content"
	"plinth/engine/internal/testproject"
)

// withMusic has the scenes "loud" and "soft", which loop a level of 0.5 and of 0.25.
func withMusic(t *testing.T) fixture {
	f := open(t)
	for name, level := range map[string]string{"loud": "\xc0", "soft": "\xa0"} {
		path := "assets/" + name + ".wav"
		id := content.AssetID(path, "")
		f.files[path] = &fstest.MapFile{Data: []byte("RIFF\x64\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x40\x00\x00\x00" + strings.Repeat(level, 64))}
		f.files[path+".meta"] = &fstest.MapFile{Data: content.Meta{ID: id}.Encode()}
		testproject.AddScene(f.files, name, fmt.Sprintf(`"AudioSource":{"sound":%q,"loop":true,"spatial":false}`, id))
		file := f.files[content.ScenePath(name)]
		file.Data = []byte(strings.Replace(string(file.Data), `"assets":{`, fmt.Sprintf(`"assets":{%q:%q`, id, path), 1))
	}
	f.source.Scan()
	return f
}

// hear takes a step, and checks the mix once any fade is over.
func (f fixture) hear(want float64) {
	f.Helper()
	f.steps(1)
	block := make([][2]float64, 1000)
	f.Audio.Stream(block)
	if block[999] != [2]float64{want, want} {
		f.Errorf("the mix is %v, want %v", block[999], want)
	}
}

func TestSoundsPauseStopAndAreFreedWithTheirScene(t *testing.T) {
	f := withMusic(t)
	first := f.start("loud")
	f.hear(0.5)
	loud, err := f.Assets.Sound(content.AssetID("assets/loud.wav", ""))
	f.check(err)
	held, second := weak.Make(loud), f.start("soft")
	f.hear(0.75)
	second.Paused = true
	f.hear(0.5)
	f.Pause(true)
	f.hear(0)
	second.Paused = false
	f.Pause(false)
	f.check(f.Switch(first, "soft"))
	f.hear(0.5)
	runtime.GC()
	if held.Value() != nil {
		t.Error("the sound of the scene that was left is still in memory")
	}
	f.Stop(first)
	f.hear(0.25)
	f.Stop(second)
	f.hear(0)
}
