//go:build cgo && linux

package windowtest

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func (u user) writeFile(name, text string) string {
	u.check(os.MkdirAll(filepath.Dir(name), 0o777))
	u.check(os.WriteFile(name, []byte(text), 0o666))
	return name
}

// play gives a program some console lines, in a folder that has nothing else, and returns what it prints. It must not complain.
func (u user) play(lines, program string, args ...string) string {
	u.Helper()
	var complaints bytes.Buffer
	c := u.command(program, args...)
	c.Dir, c.Stdin, c.Stderr = u.TempDir(), strings.NewReader(lines), &complaints
	out, err := c.Output()
	if err != nil || strings.Count(complaints.String(), "\n") > strings.Count(complaints.String(), "there is no sound device") {
		u.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return regexp.MustCompile(`"(frame_ms|draw_calls|meshes|textures)":[\d.]+`).ReplaceAllString(string(out), "")
}

func TestABuiltGamePlaysAsTheProjectDoesWithoutIt(t *testing.T) {
	u := newUser(t)
	sample, game := filepath.Join(u.home, "sample"), filepath.Join(u.home, "out dir", "My game")
	u.run(plinth, "new", sample, "--sample")
	u.run(plinth, "build", sample, game)
	const lines = "pause; setscene hall; step 30; stats; setscene cave; step 30; stats; scenes; quit\n"
	want := u.play(lines, plinth, "play", sample)
	u.check(os.RemoveAll(sample))
	if got := u.play(lines, game); got != want || !strings.Contains(got, `"scene":"cave"`) {
		t.Errorf("the game prints\n%s\nand the project\n%s", got, want)
	}
	u.play("", game, "--frames", "2", "--scene", "cave")
	if !strings.Contains(u.play("", game, "--licences"), "Omar Cornut") {
		t.Error("the game lacks its licences")
	}
}

func TestAGameHoldsWhatItCanComeToUseAndNoMore(t *testing.T) {
	u := newUser(t)
	assets := filepath.Join(u.project, "assets")
	for _, name := range []string{"placed", "unused", "swapped", "spawned", "step1", "step2"} {
		u.writeFile(filepath.Join(assets, name+".obj"), "mtllib "+name+".mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
		u.writeFile(filepath.Join(assets, name+".mtl"), "newmtl m\nKd 1 0 0\n")
	}
	u.writeFile(filepath.Join(assets, "walk.lua"), `function start() self:set("Model.asset", "" .. "step" .. 2) end`)
	u.run(plinth, "exec", u.project, "-c", `newmaterial worn; newmaterial spare; place spawned.obj; prefab Spawned; delete; place placed.obj; paint worn; `+
		`attach Script; set Script.file walk.lua; rule {"on":"use","do":[{"do":"set","field":"Model.asset","value":"swapped.obj"}]}; build `+filepath.Join(u.home, "game"))
	archive, err := zip.OpenReader(filepath.Join(u.home, "game"))
	u.check(err)
	defer archive.Close() //nolint:errcheck // only read
	var got []string
	for _, f := range archive.File {
		if name, ok := strings.CutPrefix(f.Name, "assets/"); ok && !strings.HasSuffix(name, ".meta") {
			got = append(got, name)
		}
	}
	if want := strings.Fields("placed.mtl placed.obj spawned.mtl spawned.obj step1.mtl step1.obj step2.mtl step2.obj swapped.mtl swapped.obj walk.lua worn.material"); !slices.Equal(got, want) {
		t.Errorf("it holds %q, want %q", got, want)
	}
	u.play("pause; step 5; quit\n", filepath.Join(u.home, "game"))
}

func TestABuildIsRefusedWithItsReason(t *testing.T) {
	u := newUser(t)
	game := filepath.Join(u.home, "game")
	u.run(plinth, "build", u.project, game)
	before := modified(game)
	refused := func(reason string, args ...string) {
		t.Helper()
		if out, err := u.command(plinth, append([]string{"build", u.project}, args...)...).CombinedOutput(); err == nil || !bytes.Contains(out, []byte(reason)) {
			t.Errorf("%q: %v\n%s", args, err, out)
		}
	}
	refused("is Plinth itself", plinth)
	refused("is a file of the project", filepath.Join(u.project, "project.json"))
	refused("its own work", filepath.Join(u.project, "scenes", "game"))
	refused("no ordinary file", u.home)
	refused("is a game already", game+"2", "--with", game)
	refused("is no plinth program", game, "--with", "/bin/sh")
	refused("there is no program", game, "--with", "nothing")
	u.run(plinth, "exec", u.project, "-c", "room -2 -2 2 -2 2 2 -2 2; add walker; add goal Exit; move 9 0 0; save")
	refused("Exit", game)
	if !modified(game)[game].Equal(before[game]) {
		t.Error("a refused build has changed the earlier game")
	}
}

// The steps are the fenced blocks of that section, as they stand in the manual.
func TestAGoGameInAModuleOfItsOwnWorksByTheManualsSteps(t *testing.T) {
	u := newUser(t)
	page, err := os.ReadFile("../../docs/engine.md")
	u.check(err)
	_, section, _ := strings.Cut(string(page), "## A game in Go\n")
	blocks := regexp.MustCompile("(?s)```(?:go|sh)\n(.*?)```").FindAllStringSubmatch(section, 3)
	checkout, err := filepath.Abs("../..")
	u.check(err)
	for i, step := range []string{blocks[0][1], blocks[2][1]} {
		c := u.command("sh", "-ec", step)
		c.Dir, c.Env = u.home, append(os.Environ(), "PLINTH="+checkout, "PATH="+filepath.Dir(plinth)+":"+os.Getenv("PATH"), "GOFLAGS=-buildvcs=false")
		if i == 1 {
			c.Dir = filepath.Dir(u.writeFile(filepath.Join(u.home, "mygame", "main.go"), blocks[1][1]))
		}
		if out, err := c.CombinedOutput(); err != nil {
			t.Fatalf("%s%v\n%s", step, err, out)
		}
	}
	if out := u.play("pause; step 3; stats; quit\n", filepath.Join(u.home, "mygame", "mygame")); !strings.Contains(out, `"scene":"courtyard"`) {
		t.Errorf("the game prints %s", out)
	}
}
