package objread

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

const square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

type files map[string]string

// read reads kit/m.obj.
func (all files) read() (*asset.Model, []string, []string, error) {
	fsys := fstest.MapFS{}
	for name, text := range all {
		fsys[path.Join("kit", name)] = &fstest.MapFile{Data: []byte(text)}
	}
	return Model(fsys, "kit/m.obj")
}

// model wants no warnings.
func (all files) model(t *testing.T) *asset.Model {
	t.Helper()
	model, _, warnings, err := all.read()
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	return model
}

func meshOf(t *testing.T, text string) *mesh.Mesh {
	t.Helper()
	return files{"m.obj": text}.model(t).Shapes[0].Surfaces[0].Mesh
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEverySpellingGivesTheSameMesh(t *testing.T) {
	const clean = square + "vt 0.25 0.25\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1 4/1/1\n"
	want := &mesh.Mesh{
		Indices: []uint32{0, 1, 2, 0, 2, 3}, Positions: [][3]float32{{}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
		Normals: slices.Repeat([][3]float32{{0, 0, 1}}, 4), UVs: [2][][2]float32{slices.Repeat([][2]float32{{0.25, 0.75}}, 4)},
		Bounds: geom.Box{Max: geom.Vec3{1, 1, 0}},
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"CR LF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"continued":       strings.ReplaceAll(clean, " ", " \\ \r\n  "),
		"upper case":      strings.ToUpper(clean),
		"tabs":            strings.NewReplacer(" ", "\t ", "\n", " \n\n  ").Replace(clean),
		"comments":        "# C:\\art\\\n" + strings.ReplaceAll(clean, "\n", "# 1 2 3\n"),
		"byte-order mark": "\ufeff" + strings.TrimSpace(clean) + "\x1a\x00",
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"decimal commas":  strings.ReplaceAll(clean, ".", ","),
		"exponents and w": strings.NewReplacer("v 1 0 0", "v +1e0 -0 .0 1", "0.25 0.25", "2.5E-001 .25 0").Replace(clean),
		"negative":        "v 9 9 9\n" + square + "vt 0.25 0.25\nf -4/-1 -3/-1/ -2/-1/0 -1/-1\nv 9 9 9\n",
		"faces first":     "f 1/1/1 2/1/1 3/1/1 4/1/1\n" + square + "vt 0.25 0.25\nvn -1.#IND00 nan 0\n",
	} {
		t.Run(name, func(t *testing.T) { equal(t, meshOf(t, text), want) })
	}
}

// area is negative for a triangle that faces away from its normal.
func area(m *mesh.Mesh, i int) float64 {
	return m.Corner(i+1).Sub(m.Corner(i)).Cross(m.Corner(i+2).Sub(m.Corner(i))).Dot(geom.Wide(m.Normals[m.Indices[i]])) / 2
}

// checkCover tries a counter-clockwise outline from every corner, both ways round, and in each plane.
func checkCover(t *testing.T, outline [][2]int) {
	t.Helper()
	n, want := len(outline), 0.0
	for i, p := range outline {
		q := outline[(i+1)%n]
		want += float64(p[0]*q[1]-q[0]*p[1]) / 2
	}
	for start := range 2 * n {
		var vertices, face string
		for i := range n {
			p := outline[(start+[2]int{i, n - i}[start/n])%n]
			vertices += fmt.Sprintf([]string{"v %d %d 7\n", "v 7 %d %d\n", "v %d 7 %d\n"}[start%3], p[0], p[1])
			face += fmt.Sprint(" ", i+1)
		}
		m, sum := meshOf(t, vertices+"f"+face), 0.0
		for i := 0; i < len(m.Indices); i += 3 {
			sum += math.Abs(area(m, i))
		}
		if m.TriangleCount() != n-2 || sum != want {
			t.Fatalf("%v from %d: %d triangles cover %v, want %v", outline, start, m.TriangleCount(), sum, want)
		}
	}
}

func TestConcavePolygonsAreCoveredExactly(t *testing.T) {
	checkCover(t, [][2]int{{0, 0}, {4, 2}, {0, 4}, {1, 2}})
	checkCover(t, [][2]int{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}})
	checkCover(t, [][2]int{{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}}) // with a hole
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 { // battlements above and below, whose corners are often in line
		var top, bottom [][2]int
		for x := range 1 + random.IntN(6) {
			up, down := 1+random.IntN(3), -random.IntN(3)
			top, bottom = append(top, [2]int{x, up}, [2]int{x + 1, up}), append(bottom, [2]int{x, down}, [2]int{x + 1, down})
		}
		slices.Reverse(top)
		checkCover(t, append(bottom, top...))
	}
	equal(t, meshOf(t, square+"f 1 3 2 4 1 1").TriangleCount(), 4) // it crosses itself
}

func TestSmoothingGroupsShareNormalsAcrossMaterials(t *testing.T) {
	const corner, half = square + "v 0 0 -1\nv 0 1 -1\n", float32(math.Sqrt2 / 2)
	for statements, want := range map[[2]string][3]float32{
		{"", ""}: {0, 0, 1}, {"s 1", "s 2"}: {0, 0, 1}, {"s OFF", "s 0"}: {0, 0, 1},
		{"s 1", ""}: {-half, 0, half}, {"s on", "usemtl other"}: {-half, 0, half},
	} {
		m := meshOf(t, corner+statements[0]+"\nf 1 2 3\nf 1 3 4\n"+statements[1]+"\nf 5 1 4 6")
		equal(t, m.Normals[0], want)
		equal(t, m.Normals[1], [3]float32{0, 0, 1})
	}
}

func TestVertexColoursAreSRGBInEitherRange(t *testing.T) {
	for _, colour := range []string{"1 0.2 0", "255 51 0"} {
		m := meshOf(t, "v 0 0 0\nv 1 0 0 "+colour+"\nv 0 1 0\nf 1 2 3")
		equal(t, m.Colors, [][4]float32{white, {1, float32(math.Pow((0.2+0.055)/1.055, 2.4)), 0, 1}, white})
	}
}

func TestLinesAndPointsAreSurfacesOfTheirOwn(t *testing.T) {
	surfaces := files{"m.obj": square + "l 1 2 3\np 4 1"}.model(t).Shapes[0].Surfaces
	equal(t, []mesh.Mode{surfaces[0].Mesh.Mode, surfaces[1].Mesh.Mode}, []mesh.Mode{mesh.Lines, mesh.Points})
	equal(t, surfaces[0].Mesh.Indices, []uint32{0, 1, 1, 2})
}

func TestPartsAreKeyedByTheirNamesInAnyOrder(t *testing.T) {
	const f = "\nf 1 2 3\n"
	door, lamp := "o Old Door\ng frame"+f+"g leaf"+f+"g frame"+f, "g unused\no L\xe4mp\ng Lamp_Mesh"+f
	for _, text := range []string{door + lamp, lamp + door} {
		m := files{"m.obj": square + f + "g scene:1" + f + text}.model(t)
		equal(t, slices.Sorted(slices.Values(m.Parts())), []string{"Lämp", "Old Door/frame", "Old Door/leaf", "mesh", "mesh:scene:1"})
		var tree []string
		for _, i := range m.Scenes[0].Roots {
			tree = append(tree, fmt.Sprint(m.Nodes[i].Name, " ", len(m.Nodes[i].Children)))
		}
		equal(t, slices.Sorted(slices.Values(tree)), []string{"Lämp 0", "Old Door 2", "m 0", "scene:1 0"})
		frame, _ := m.Submeshes("Old Door/frame")
		equal(t, frame[0].Mesh.TriangleCount(), 2)
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		square + "f 1 2 5":                                "kit/m.obj:5: vertex 5 does not exist",
		square + "f 1 \\\r\n2 3\rf 0 1 2":                 "kit/m.obj:7: vertex 0 does not exist",
		square + "f -5 1 2":                               "kit/m.obj:5: vertex -5 does not exist",
		square + "f 1 2 x":                                `kit/m.obj:5: a corner is "x"`,
		square + "f" + strings.Repeat(" 1", maxPolygon+1): "limit of 20000 corners",
		"v 1 nan 2":                                       `kit/m.obj:1: a vertex has the coordinate "nan"`,
		"v 1 1e39 2":                                      `"1e39"`,
		"v 1 2":                                           "2 of its 3",
		square:                                            "no faces",
		"<html>":                                          "no Wavefront OBJ",
		"version https://git-lfs.github.com/spec/v1\n": "git lfs pull",
	} {
		if _, _, _, err := (files{"m.obj": text}).read(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: %v, want %s", text, err, want)
		}
	}
	m, _, warnings, err := files{"m.obj": square + "f 1 2\nf 1/4 2//7 3\n"}.read()
	if err != nil || len(warnings) != 3 || m.Shapes[0].Surfaces[0].Mesh.TriangleCount() != 1 {
		t.Error(err, warnings)
	}
}

func TestShuffledWordsGiveAnErrorOrASoundModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := strings.Split("\nv|\nvt|\nvn|\nf|\nf 1 2 3|\nl|\np|\ns|\no|\ng|\nusemtl|\nmtllib|\nnewmtl|\nmap_Kd|\nmap_d|\nbump|\nd|-s|-bm|a.png|1|2|4|-1|1/1|2//1|\\|#|\"", "|")
	for range 5000 {
		var texts [2]string
		for i := range 2 * (1 + random.IntN(8)) {
			texts[i%2] += " " + vocabulary[random.IntN(len(vocabulary))]
		}
		m, _, _, err := files{"m.obj": square + "usemtl a\nf 1 2 3" + texts[0], "m.mtl": "newmtl a\n" + texts[1], "a.png": row(opaque(1, 2, 3))}.read()
		if err != nil {
			continue
		}
		pieces, _ := m.Submeshes("")
		for _, p := range pieces {
			if n := len(p.Mesh.Indices); n == 0 || n%p.Mesh.Mode.Corners() != 0 || int(slices.Max(p.Mesh.Indices)) >= len(p.Mesh.Positions) {
				t.Fatalf("%q gives %v", texts, p.Mesh)
			}
		}
	}
}

func BenchmarkMillionTriangles(b *testing.B) {
	const side = 708
	var text strings.Builder
	for i := range side * side {
		fmt.Fprintf(&text, "v %f %f %f\nvt %[1]f %[3]f\n", float64(i%side), math.Sin(float64(i)), float64(i/side))
		if i%side > 0 && i > side {
			fmt.Fprintf(&text, "f %d/%[1]d %d/%[2]d %d/%[3]d %d/%[4]d\n", i+1, i+1-side, i-side, i)
		}
	}
	all := files{"m.obj": "s 1\n" + text.String()}
	for b.Loop() {
		if _, _, _, err := all.read(); err != nil {
			b.Fatal(err)
		}
	}
}
