package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// reexported runs a script on reexport-1.gltf, saves, and writes another file over the model, with pairs of texts replaced.
func reexported(t *testing.T, script, file string, replacements ...string) (dir string) {
	dir = t.TempDir()
	runQuietly(t, "new", dir)
	runQuietly(t, "exec", dir, "-c", "import testdata/reexport-1.gltf; "+script+"; save")
	writeModel(t, dir, file, replacements...)
	return dir
}

func writeModel(t *testing.T, dir, file string, replacements ...string) {
	text, err := os.ReadFile(filepath.Join("testdata", file))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "assets", "reexport-1.gltf"), []byte(strings.NewReplacer(replacements...).Replace(string(text))), 0o666))
}

// wantLines holds each line that a script prints against a part of it.
func wantLines(t *testing.T, dir, script string, want ...string) {
	t.Helper()
	got := runQuietly(t, "exec", dir, "-c", script+"; quit --discard")
	same := len(got) == len(want)
	for i := range min(len(got), len(want)) {
		same = same && strings.Contains(got[i], want[i])
	}
	if !same {
		t.Errorf("%s prints\n%s\nwant lines with %q", script, strings.Join(got, "\n"), want)
	}
}

// The door is a triangle of 1 m at the origin, and the frame one of 2 m at x = 3.
const (
	bothParts = `"triangles":2,"min":[0,0,0],"max":[5,2,0]`
	unpacked  = "place reexport-1 M; unpack"
	byMesh    = unpacked + "; select Door; set Model.part Cube; select Frame; set Model.part Cube.001"
)

var swappedMeshes = []string{`"Cube"`, `"Cube.001"`, `"Cube.001"`, `"Cube"`}

func TestAClipIsTheSameAfterAReexport(t *testing.T) {
	for name, script := range map[string]string{
		"by default":      "place reexport-1 M; attach Animator",
		"by index":        `place reexport-1 M; attach Animator; set Animator.clip ""; set Animator.clip 0`,
		"reset":           `place reexport-1 M; attach Animator; set Animator.clip ""; reset Animator.clip`,
		"reset whole":     `place reexport-1 M; attach Animator; reset Animator`,
		"the model later": "add empty M; attach Animator; attach Model; set Model.asset reexport-1",
	} {
		t.Run(name, func(t *testing.T) {
			dir := reexported(t, script, "reexport-2.gltf")
			wantLines(t, dir, "select M; scrub; problems; clips; set Animator.clip 0; scrub", `"clip":"Idle"`, "Die", "Idle", `"clip":"Die"`)
		})
	}
}

func TestAStoredIndexIsListedUntilItIsAName(t *testing.T) {
	dir := reexported(t, `place reexport-1 M; attach Animator; attach Trigger
		set Trigger.enter [{"do":"set","target":"M","field":"Animator.clip","value":"1"}]`, "reexport-2.gltf")
	file := filepath.Join(dir, "scenes", "main.scene.json")
	text, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(file, []byte(strings.Replace(string(text), `"clip":"Idle"`, `"clip":"1"`, 1)), 0o666))
	wantLines(t, dir, "select M; problems; fix; get Animator.clip", `plays clip 1, which is now "Idle"`, `sets clip 1, which is now "Idle"`, `"Idle"`)
}

func TestAClipOrAJointThatIsGoneIsAProblem(t *testing.T) {
	const script = "place reexport-1 M; attach Animator; handle Animator Door; move 0 1 0"
	wantLines(t, reexported(t, script, "reexport-2.gltf", `"Idle"`, `"Rest"`), "problems", `no clip "Idle"`)
	wantLines(t, reexported(t, script, "reexport-2.gltf", `"Door"`, `"Gate"`), "problems", `no joint "Door"`)
}

func TestUnpackedPartsShowAfterAReexport(t *testing.T) {
	const renamed = unpacked + "; select Door; set name A; select Frame; set name B"
	wantLines(t, reexported(t, renamed, "reexport-2.gltf"), "stats; problems", bothParts)
	wantLines(t, reexported(t, renamed, "reexport-1.gltf", swappedMeshes...), "stats; problems", bothParts)

	dir := reexported(t, unpacked, "reexport-1.gltf", `"Door"`, `"Gate"`)
	wantLines(t, dir, "stats; problems; fix --all; problems; select Door; get Model.part", bothParts, `no longer has one node "Door"`, `"Cube@Gate"`)
}

func TestAPartThatNamesOnlyItsMeshGoesByItsEntitysName(t *testing.T) {
	dir := reexported(t, byMesh, "reexport-1.gltf")
	wantLines(t, dir, "stats; problems", bothParts)

	writeModel(t, dir, "reexport-2.gltf")
	wantLines(t, dir, "stats; problems; fix --all; problems; stats", bothParts, "no longer has the mesh", "no longer has the mesh", bothParts)
	wantLines(t, dir, "select Frame; set name B; stats; problems", `"triangles":1`, `no part "Cube.001"`, `no longer has the mesh "Cube"`)

	writeModel(t, dir, "reexport-1.gltf", swappedMeshes...)
	wantLines(t, dir, "problems; fix --all; problems; stats", "but the model's node", "but the model's node", bothParts)
}
