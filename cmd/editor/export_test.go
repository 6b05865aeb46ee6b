package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"plinth/editor/command"
	"plinth/internal/testenv"
	"plinth/project"
)

// awkwardScene has what glTF forbids or makes hard, round a model that has more of it.
const awkwardScene = `place awkward.gltf; rotate 10 20 30; scale -1 2 3
	place awkward.gltf Painted; attach Material; set Material.texture one.png; set Material.normalMap one.png; set Material.tiling 0 0
	place awkward.gltf Parts; unpack; move 0 -9 0; rotate 0 0 40
	add cube "扉 \"1\" 100%s <a##b>"; set Transform.rotation 450 -30 1e9; move 20 0 0; set Material.unlit true; set Material.emission #ff0000
	add cube Nothing; set Transform.scale 0 0 0; move 0 30 0
	add cone Flat; set Transform.scale 1 0 1; move 0 0 25; set Material.color #ff000080
	add empty Mirror; set Transform.scale -3 1 1; rotate 0 25 0
	add wedge Sheared; parent Mirror; set Transform.rotation 20 45 0; set Transform.position 9 0 -19
	add empty Off; set visible false; add sphere Far; move 500 0 0; parent Off
	add spotlight; set Light.angle 0; add spotlight; set Light.angle 90; set Light.innerAngle 90; add pointlight; set Light.range 0; add sun
	add camera; set Camera.near 0; set Camera.far 0; add camera; set Camera.projection orthographic; set Camera.near 5; set Camera.far 5; add path`

func writeAwkwardModel(t *testing.T, dir string) {
	doc := gltf.NewDocument()
	positions := modeler.WritePosition(doc, [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {900, 900, 900}})
	attributes := gltf.PrimitiveAttributes{
		gltf.POSITION: positions, gltf.NORMAL: modeler.WriteNormal(doc, [][3]float32{{0, 0, 2}, {}, {0, 0, 1}, {}}),
		gltf.TANGENT: modeler.WriteTangent(doc, make([][4]float32, 4)), gltf.COLOR_0: modeler.WriteColor(doc, [][3]float32{{2, -1, 0}, {}, {}, {}}),
	}
	many := make([][3]float32, 65536) // its last index is the one that 16 bits cannot hold
	for i := range many {
		many[i][0] = float32(i) / 65536
	}
	doc.Images, doc.Textures = []*gltf.Image{{URI: "one.png"}}, []*gltf.Texture{{Source: new(0)}}
	doc.Materials = []*gltf.Material{{
		OcclusionTexture: &gltf.OcclusionTexture{Index: new(0), TexCoord: 1}, AlphaMode: gltf.AlphaMask, AlphaCutoff: new(-1.0), EmissiveFactor: [3]float64{7, 0, 1},
	}}
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{
		{Attributes: attributes, Indices: new(modeler.WriteIndices(doc, []uint16{0, 1, 2})), Material: new(0)},
		{Attributes: attributes, Indices: new(modeler.WriteIndices(doc, []uint16{0, 1})), Mode: gltf.PrimitiveLines},
	}}, {Primitives: []*gltf.Primitive{{Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, many)}, Mode: gltf.PrimitivePoints}}}}
	turned := [4]float64{0, 0.6, 0, 0.8}
	doc.Nodes = []*gltf.Node{
		{Scale: [3]float64{-4, 1, 1}, Children: []int{1}}, {Rotation: turned, Mesh: new(0)},
		{Scale: [3]float64{0, 1, 1}, Children: []int{3}}, {Rotation: turned, Mesh: new(0)}, {Mesh: new(1)},
	}
	doc.Scenes[0].Nodes = []int{0, 2, 4}
	var picture bytes.Buffer
	if err := errors.Join(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))),
		os.WriteFile(filepath.Join(dir, "one.png"), picture.Bytes(), 0o666), gltf.Save(doc, filepath.Join(dir, "awkward.gltf"))); err != nil {
		t.Fatal(err)
	}
}

// exportCase is a script that makes a scene, in an empty project or in the sample.
type exportCase struct {
	name, script string
	sample       bool
}

func TestOtherProgramsReadTheSampleAndAwkwardScenes(t *testing.T) {
	dir := t.TempDir()
	writeAwkwardModel(t, dir)
	checkExports(t, []exportCase{
		{"courtyard", "setscene courtyard", true}, {"hall", "setscene hall", true}, {"empty", "newscene void", false}, {"no mesh", "add sun", false},
		{"awkward", "import " + command.Quote(filepath.Join(dir, "awkward.gltf")) + "\n" + awkwardScene, false},
	})
}

func TestOtherProgramsReadEachCorpusModelAndImage(t *testing.T) {
	var cases []exportCase
	for table, use := range map[string]string{"expected.tsv": "place %s", "images.tsv": "add cube; set Material.texture %s"} {
		for _, cells := range testenv.CorpusRows(t, table) {
			file := cells[0]
			cases = append(cases, exportCase{name: file, script: "import " + command.Quote(testenv.Shared(t, file)) + "\n" + fmt.Sprintf(use, command.Quote(path.Base(file)))})
		}
	}
	checkExports(t, cases)
}

// checkExports holds each export against the validator, and what assimp reads in it against `stats`.
func checkExports(t *testing.T, cases []exportCase) {
	needReaders(t)
	if len(cases) == 0 {
		t.Fatal("there is nothing to export")
	}
	dir, files := t.TempDir(), make([]string, len(cases))
	t.Run("assimp", func(t *testing.T) {
		for i, c := range cases {
			files[i] = filepath.Join(dir, fmt.Sprint(i, ".glb"))
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				if stats := c.export(t, files[i]); !strings.Contains(stats, `"min":null`) { // assimp refuses a file without meshes
					triangles, bounds := measure(t, files[i])
					if text, _ := os.ReadFile(files[i]); bytes.Contains(text, []byte(`"skins":`)) { // which assimp does not apply
						checkStats(t, "against assimp", stats, []string{"-", fmt.Sprint(triangles), "-"})
						return
					}
					checkStats(t, "against assimp", stats, strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprint("- ", triangles, bounds.Min, bounds.Max))))
				}
			})
		}
	})
	for i, errors := range validate(t, files) {
		if len(errors) > 0 {
			t.Errorf("%s: the validator finds %+v", cases[i].name, errors)
		}
	}
}

// export returns the scene's stats.
func (c exportCase) export(t *testing.T, file string) string {
	dir, create := t.TempDir(), project.Create
	if c.sample {
		create = project.CreateSample
	}
	if err := create(dir); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := exec.Command("plinth", "exec", dir, "-c", c.script+"\nexport "+command.Quote(file)+"; stats; quit --discard")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || strings.Contains(stderr.String(), "the export lacks") {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(out[bytes.LastIndexByte(out[:len(out)-1], '\n')+1:])
}

func TestTheValidatorRefusesADamagedExport(t *testing.T) {
	needReaders(t)
	file := filepath.Join(t.TempDir(), "cube.glb")
	exportCase{script: "add cube"}.export(t, file)
	data, err := os.ReadFile(file)
	if err := errors.Join(err, os.WriteFile(file, bytes.Replace(data, []byte(`"mesh":0`), []byte(`"mesh":7`), 1), 0o666)); err != nil {
		t.Fatal(err)
	}
	if found := validate(t, []string{file})[0]; len(found) != 1 || found[0].Code != "UNRESOLVED_REFERENCE" {
		t.Errorf("got %+v, want the mesh to be missed", found)
	}
}

func TestAnExportHoldsTheOriginalImageFiles(t *testing.T) {
	corpus := testenv.Shared(t, "corpus")
	file, lamp := filepath.Join(t.TempDir(), "level.glb"), corpus+"/gltf/LightsPunctualLamp/"
	exportCase{script: "import " + corpus + "/images/cat.jpg " + lamp + "LightsPunctualLamp.gltf" + `
		add cube; set Material.texture cat.jpg; add cone; set Material.normalMap cat.jpg; place LightsPunctualLamp.gltf`}.export(t, file)
	level, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{corpus + "/images/cat.jpg", lamp + "material1_normal.png"} {
		if original, err := os.ReadFile(name); err != nil || bytes.Count(level, original) != 1 {
			t.Errorf("%s is in the export %d times, want once (%v)", name, bytes.Count(level, original), err)
		}
	}
}
