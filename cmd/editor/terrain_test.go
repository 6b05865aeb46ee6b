package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
)

// importHeights returns the command that imports heights.png, whose two 16-bit pixels are 1 and 32770.
func importHeights(t *testing.T) string {
	var data bytes.Buffer
	file := filepath.Join(t.TempDir(), "heights.png")
	err := png.Encode(&data, &image.Gray16{Pix: []byte{0, 1, 128, 2}, Stride: 4, Rect: image.Rect(0, 0, 2, 1)})
	if err := errors.Join(err, os.WriteFile(file, data.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return "import " + command.Quote(file) + "\n"
}

func TestAHeightMapKeepsItsSixteenBitsAndIsNamedWhenItIsDamagedOrMissing(t *testing.T) {
	dir := t.TempDir()
	runQuietly(t, "new", dir)
	out := runQuietly(t, "exec", dir, "-c", importHeights(t)+"add terrain; set Terrain.heightMap heights.png; set Terrain.height 65535/8; stats; save")
	if !strings.Contains(out[1], `"min":[-50,0.125,-50],"max":[50,4096.25,50]`) {
		t.Errorf("got %s", out[1])
	}
	file := filepath.Join(dir, "assets", "heights.png")
	for _, spoil := range []func() error{func() error { return os.Truncate(file, 40) }, func() error { return os.Remove(file) }} {
		if err := spoil(); err != nil {
			t.Fatal(err)
		}
		for _, args := range [][]string{{"check", dir}, {"exec", dir, "-c", "select Terrain; sculpt smooth 0 0 0"}} {
			if said, err := exec.Command("plinth", args...).CombinedOutput(); err == nil || !bytes.Contains(said, []byte("assets/heights.png")) {
				t.Errorf("plinth %s gives %v: %s", args[0], err, said)
			}
		}
	}
}

func TestOtherProgramsReadATerrain(t *testing.T) {
	const sculpted = "add terrain; set Terrain.resolution 50; move 3 4 5; rotate 0 30 0; scale 1 2 -1; sculpt raise 0 0 0 20 0 9 --amount 8"
	checkExports(t, []exportCase{
		{name: "coloured", script: sculpted},
		{name: "textured", script: importHeights(t) + sculpted + "; set Terrain.layers.0.texture heights.png; set Terrain.layers.2.texture heights.png; set Terrain.layers.2.tile 0"},
	})
}
