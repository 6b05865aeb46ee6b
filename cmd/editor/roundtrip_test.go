package main

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/internal/testenv"
)

// exported is a scene that has been built from the files in testdata/models, and exported.
type exported struct {
	*gltf.Document
	dir, file, text string
	out             []string
}

func exportOf(t *testing.T, lines string) exported {
	t.Helper()
	e := exported{dir: emptyProject(t), file: filepath.Join(t.TempDir(), "level.glb")}
	must(t, os.CopyFS(filepath.Join(e.dir, "assets"), os.DirFS("testdata/models")))
	out, warnings, err := runWith(e.dir, lines+"; export "+command.Quote(e.file)+"; save")
	if err != nil {
		t.Fatal(err, warnings)
	}
	data, err := os.ReadFile(e.file)
	must(t, err)
	e.out, e.text = out, string(data[20:20+binary.LittleEndian.Uint32(data[12:])])
	e.Document, err = gltf.Open(e.file)
	must(t, err)
	needReaders(t)
	if found := validate(t, []string{e.file})[0]; len(found) > 0 {
		t.Errorf("the validator finds %+v", found)
	}
	return e
}

func TestASkinnedModelIsAtItsRestPoseEverywhere(t *testing.T) {
	t.Parallel()
	e := exportOf(t, "place armature; stats; raycast 0.9 0 5 0 0 -1; attach Animator; stats; undo; unpack; stats; undo")
	for _, i := range []int{0, 2, 3} {
		if width := new(boundsIn(t, e.out[i])).Size()[0]; math.Abs(width-2) > 1e-5 {
			t.Errorf("it is %v m wide in %s", width, e.out[i])
		}
	}
	if !strings.Contains(e.out[1], `"entity":"armature"`) || len(e.Skins) != 1 {
		t.Errorf("a ray near its edge gives %s, and the export has %d skins", e.out[1], len(e.Skins))
	}
}

func TestWhatIsNotDrawnIsNamedAndExported(t *testing.T) {
	t.Parallel()
	_, warnings, _ := runWith(emptyProject(t), "import testdata/models/glass.gltf testdata/models/clear.obj; place glass; quit --discard")
	if strings.Count(warnings, "KHR_materials_transmission") != 1 || !strings.Contains(warnings, "KHR_materials_ior") || !strings.Contains(warnings, "d 0") {
		t.Errorf("the warnings are %s", warnings)
	}
	for _, lines := range []string{"place glass; place morph", "place glass; unpack; place morph; unpack"} {
		e := exportOf(t, lines)
		for _, want := range []string{`"transmissionFactor":1`, `"ior":1.45`, `"targetNames":["Smile"]`, `"footstep":"wood"`, `"surface":"wood"`, `"name":"Cam"`} {
			if !strings.Contains(e.text, want) && (!strings.Contains(want, "target") || len(e.Meshes[1].Primitives[0].Targets) > 0) {
				t.Errorf("after %s the export lacks %s", lines, want)
			}
		}
		if glass := e.Materials[0]; glass.AlphaMode != gltf.AlphaOpaque || glass.PBRMetallicRoughness.BaseColorFactor[3] != 1 {
			t.Errorf("the glass is exported as it is drawn: %+v", glass)
		}
	}
}

func TestLightsComeBackAsTheyWere(t *testing.T) {
	t.Parallel()
	e := exportOf(t, "add pointlight Near; set Light.range 2; set Light.intensity 0.25; add pointlight Far; set Light.range 30; set Light.intensity 0.25; add sun S; set Light.intensity 3")
	out := runQuietly(t, "exec", emptyProject(t), "-c", "import "+command.Quote(e.file)+`; place level; unpack
		select Near; get Light.intensity; get Light.range; select Far; get Light.intensity; get Light.range; select S; get Light.intensity; quit --discard`)
	if got := strings.Join(out[1:], " "); got != "0.25 2 0.25 30 3" {
		t.Errorf("got %s", got)
	}
}

func TestMaterialsHaveNamesOfTheirOwn(t *testing.T) {
	t.Parallel()
	e := exportOf(t, "add cube; set Material.texture halves; add cube; add cube; set Material.metallic 1")
	names := map[string]bool{}
	for _, m := range e.Materials {
		names[m.Name] = true
	}
	if len(names) != 3 {
		t.Errorf("three materials have the names %v", names)
	}
}

func TestAnInvisibleWallKeepsItsShape(t *testing.T) {
	t.Parallel()
	e := exportOf(t, "add wedge; attach Collider; set Collider.shape mesh; set visible false; add empty; move 10 0 0; attach Collider; set Collider.size 2 4 6; add cube; move 0 50 0; set visible false")
	out := runQuietly(t, "exec", emptyProject(t), "-c", "import "+command.Quote(e.file)+"; place level; stats; quit --discard")
	wantBounds(t, "both shapes", boundsIn(t, out[1]), geom.Box{Min: geom.Vec3{-0.5, -2, -3}, Max: geom.Vec3{11, 2, 3}})
	if m := e.Materials[0]; len(e.Materials) != 1 || m.AlphaMode != gltf.AlphaMask || m.PBRMetallicRoughness.BaseColorFactor[3] != 0 {
		t.Errorf("they would show, in %+v", m)
	}
}

func TestA2DSceneKeepsItsOrderItsSharpnessAndItsView(t *testing.T) {
	t.Parallel()
	e := exportOf(t, "2d on; place halves Front; set Sprite.order 5; place halves Back; place halves Middle; add camera")
	depth := func(name string) float64 {
		node := e.Nodes[slices.IndexFunc(e.Nodes, func(n *gltf.Node) bool { return n.Name == name })]
		return node.Translation[2] + e.Nodes[node.Children[0]].Translation[2]
	}
	if z := []float64{depth("Back"), depth("Middle"), depth("Front"), depth("Camera") - e.Cameras[0].Orthographic.Znear}; !(z[0] < z[1] && z[1] < z[2] && z[2] < z[3]) {
		t.Errorf("the layers and the camera's near plane lie at %v", z)
	}
	if e.Samplers[0].MagFilter != gltf.MagNearest {
		t.Errorf("the sampler is %+v", e.Samplers[0])
	}
}

func TestACrowdSharesItsClips(t *testing.T) {
	t.Parallel()
	knight := testenv.Shared(t, "formats/models/skinned/KnightCharacter.glb")
	e := exportOf(t, "import "+command.Quote(knight)+"; place KnightCharacter; attach Animator; arraygrid 10 1 10 9 0 9")
	one, err := os.Stat(knight)
	must(t, err)
	all, err := os.Stat(e.file)
	must(t, err)
	if each := (all.Size() - one.Size()) / 100; each > one.Size()/20 {
		t.Errorf("each knight adds %d bytes to a model of %d", each, one.Size())
	}
}

func TestTheFrontSettingTurnsAModelToFaceForward(t *testing.T) {
	t.Parallel()
	dir := emptyProject(t)
	must(t, os.MkdirAll(filepath.Join(dir, "assets"), 0o777))
	for front, nose := range map[string]string{"-z": "0 0 -3", "+z": "0 0 3", "+x": "3 0 0", "-x": "-3 0 0"} {
		must(t, os.WriteFile(filepath.Join(dir, "assets/arrow.obj"), []byte("v 0 0 0\nv 0 1 0\nv "+nose+"\nf 1 2 3\n"), 0o666))
		out := runQuietly(t, "exec", dir, "-c", "importsetting arrow front "+front+"; place arrow; stats; quit --discard")
		wantBounds(t, front, boundsIn(t, out[0]), geom.Box{Min: geom.Vec3{0, 0, -3}, Max: geom.Vec3{0, 1, 0}})
		if meta, _ := os.ReadFile(filepath.Join(dir, "assets/arrow.obj.meta")); strings.Contains(string(meta), `"version": 2`) != (front != "-z") {
			t.Errorf("the first release would misread, or refuse for nothing, %s", meta)
		}
	}
}

func TestAReplacedMaterialIsAnOverrideAndFollowsItsAsset(t *testing.T) {
	t.Parallel()
	e := exportOf(t, `newmaterial stone; material stone color "#00ff00"; place morph A; prefab P; slot Material stone; tint "#808080"; moveasset stone rock`)
	out := runQuietly(t, "exec", e.dir, "-c", "select A; get Appearance; problems")
	if got := e.Materials[0].PBRMetallicRoughness.BaseColorFactor; got[0] != 0 || math.Abs(got[1]-0.216) > 0.001 || len(out) != 1 || !strings.Contains(out[0], "rock.material") {
		t.Errorf("its colour is %v, and it has %q", got, out)
	}
}
