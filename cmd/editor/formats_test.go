package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"plinth/editor/command"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/internal/testenv"
)

func needConverters(t *testing.T) {
	for _, program := range []string{"blender", "assimp"} {
		_, err := exec.LookPath(program)
		testenv.Need(t, err)
	}
}

func numbersIn(t *testing.T, cells []string) (numbers []float64) {
	for _, cell := range cells {
		x, err := strconv.ParseFloat(cell, 64)
		must(t, err)
		numbers = append(numbers, x)
	}
	return numbers
}

// runWith runs console lines in a project with more in the environment, and returns what they print and warn of.
func runWith(dir, lines string, env ...string) (out []string, warnings string, err error) {
	var stderr strings.Builder
	cmd := exec.Command("plinth", "exec", dir, "-c", lines)
	cmd.Stderr, cmd.Env = &stderr, append(os.Environ(), env...)
	text, err := cmd.Output()
	return strings.Split(strings.TrimSpace(string(text)), "\n"), stderr.String(), err
}

func emptyProject(t *testing.T) string {
	dir := t.TempDir()
	runQuietly(t, "new", dir)
	return dir
}

func TestModelsOfEveryFormatComeInAndLeaveAtTheirSize(t *testing.T) {
	t.Parallel()
	needConverters(t)
	needReaders(t)
	dir, exports := emptyProject(t), t.TempDir()
	if _, warnings, err := runWith(dir, "import "+command.Quote(testenv.Shared(t, "formats/models"))); err != nil || strings.Contains(warnings, "skipped") {
		t.Fatal(err, warnings)
	}
	var files []string
	for i, row := range testenv.Rows(t, "formats", "models.tsv") {
		name, file := path.Base(row[0]), filepath.Join(exports, fmt.Sprint("again", i, ".glb"))
		files = append(files, file)
		out, warnings, err := runWith(dir, fmt.Sprintf("place %s; stats; export %s; unpack; stats; delete; import %[2]s; place again%[3]d.glb; stats; quit --discard",
			name, command.Quote(file), i), "PATH=") // a teammate has no converter
		if err != nil || len(out) != 4 {
			t.Fatalf("%s: %q %v %s", name, out, err, warnings)
		}
		n := numbersIn(t, row[2:8])
		for stage, stats := range map[string]string{"placed": out[0], "unpacked": out[1], "exported": out[3]} {
			wantBounds(t, name+", "+stage, boundsIn(t, stats), geom.Box{Min: geom.Vec3(n[:3]), Max: geom.Vec3(n[3:])})
			checkStats(t, name+", "+stage, stats, []string{"-", row[1], "-"})
		}
	}
	for i, errors := range validate(t, files) {
		if len(errors) > 0 {
			t.Errorf("%s: the validator finds %+v", files[i], errors)
		}
	}
	out, _, _ := runWith(dir, "place maya_game_sausage_7500_binary_combined; attach Animator; clips; uses citybits_texture; quit --discard")
	if want := []string{"deform", "spin", "wiggle"}; len(out) != 4 || !slices.Equal(out[:3], want) || !strings.Contains(out[3], "car_taxi.fbx") {
		t.Errorf("the clips, and what uses a texture, are %q", out)
	}
}

func TestImagesOfEveryFormatHaveTheirSizeAndMean(t *testing.T) {
	t.Parallel()
	dir := emptyProject(t)
	runQuietly(t, "exec", dir, "-c", "import "+command.Quote(testenv.Shared(t, "formats/images")))
	for _, row := range testenv.Rows(t, "formats", "images.tsv") {
		var got struct {
			Width  float64    `json:"width"`
			Height float64    `json:"height"`
			Mean   [4]float64 `json:"mean"`
		}
		must(t, json.Unmarshal([]byte(runQuietly(t, "exec", dir, "-c", "asset "+path.Base(row[0]))[0]), &got))
		want := numbersIn(t, row[1:11])
		pixels, err := content.ReadImage(os.DirFS(testenv.Shared(t, ".")), row[0])
		must(t, err)
		right, corner := got.Width == want[0] && got.Height == want[1], geom.Linear(want[2], want[3], want[4], want[5])
		for c, mean := range got.Mean {
			slack := 0.005 * mean
			if row[12] == "8-bit" {
				slack, corner[c] = 1, uint8(want[2+c])
			}
			right = right && math.Abs(mean-want[6+c]) <= slack && math.Abs(float64(pixels.Pix[c])-float64(corner[c])) <= 1
		}
		if !right {
			t.Errorf("%v with the corner %v, want %s", got, pixels.Pix[:4], row)
		}
	}
}

func TestAConvertedModelFollowsItsSource(t *testing.T) {
	t.Parallel()
	needConverters(t)
	dir, source := emptyProject(t), testenv.Shared(t, "formats/models/dae/door.dae")
	_, warnings, err := runWith(dir, "import "+command.Quote(source), "PATH=")
	if err == nil || !strings.Contains(warnings, "door.dae: to convert it, install assimp") {
		t.Fatalf("without a converter: %v %s", err, warnings)
	}
	runQuietly(t, "exec", dir, "-c", "import "+command.Quote(source)+"; place door; save; moveasset door kit/gate")
	text, err := os.ReadFile(source)
	must(t, err)
	moved := filepath.Join(dir, "assets/kit/gate.dae")
	height := func(env ...string) float64 {
		out, _, _ := runWith(dir, "stats", env...)
		return new(boundsIn(t, out[0])).Size()[1]
	}
	must(t, os.WriteFile(moved, []byte(strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n", "\r\n")), 0o666))
	if got := height("PATH="); math.Abs(got-1) > 1e-5 {
		t.Errorf("moved, and with other line endings, it is %v high", got)
	}
	must(t, os.WriteFile(moved, []byte(strings.Replace(string(text), `meter="1`, `meter="3`, 1)), 0o666))
	if out, err := exec.Command("plinth", "check", dir).Output(); err == nil || !strings.Contains(string(out), "has not been converted") {
		t.Errorf("before it is converted again, check gives %v: %s", err, out)
	}
	if got := height(); math.Abs(got-3) > 1e-5 {
		t.Errorf("saved again in another unit, it is %v high", got)
	}
	if kept, _ := filepath.Glob(filepath.Join(dir, content.ConvertedFolder, "*")); len(kept) != 1 {
		t.Errorf("the project keeps %q", kept)
	}
}

func TestAFolderComesInWithoutItsDamagedFiles(t *testing.T) {
	t.Parallel()
	needConverters(t)
	kit := filepath.Join(t.TempDir(), "kit; $(x) 'é")
	must(t, os.Mkdir(kit, 0o777))
	damaged := []string{
		"models/blend/wall_doorway.blend", "models/fbx/Fish1.fbx", "models/dae/door.dae", "models/compressed/stairs_walled.meshopt.glb",
		"images/asakusa.exr", "images/image1.hdr", "images/slime_paletted.aseprite", "images/bc7-argb-8bpp_MipMaps-1.dds",
	}
	for _, name := range append(damaged, "models/compressed/barrel_large.draco.glb") {
		data, err := os.ReadFile(testenv.Shared(t, "formats/"+name))
		must(t, err)
		if slices.Contains(damaged, name) {
			data = data[:len(data)/3]
		} else {
			must(t, os.WriteFile(filepath.Join(kit, "whole.glb"), data, 0o666))
			clear(data[len(data)-3000:])
		}
		must(t, os.WriteFile(filepath.Join(kit, path.Base(name)), data, 0o666))
	}
	out, warnings, err := runWith(emptyProject(t), "import "+command.Quote(kit))
	if err != nil || !slices.ContainsFunc(out, func(line string) bool { return path.Base(line) == "whole.glb" }) {
		t.Fatalf("%q %v %s", out, err, warnings)
	}
	for _, name := range damaged {
		if !strings.Contains(warnings, "skipped "+filepath.Join(kit, path.Base(name))) {
			t.Errorf("%s is not named in %s", name, warnings)
		}
	}
}
