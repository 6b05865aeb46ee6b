package workspace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

const flagModel = `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],"textures":[{"source":0}],"images":[{"uri":"maps/cloth.png"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},{"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}],
"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":"flag.bin"}]}`

// flagLevel is a saved project whose scene shows one model, which has a buffer and a texture in files of their own.
type flagLevel struct {
	*Workspace
	t      edittest.Tester
	dir    string
	writes int64
}

func newFlagLevel(t edittest.Tester, dir string) *flagLevel {
	l := &flagLevel{t: t, dir: dir}
	edittest.Check(t, project.Create(dir))
	l.write("kit/flag.gltf", []byte(flagModel))
	l.write("kit/flag.bin", triangleOf(1))
	l.write("kit/maps/cloth.png", imageOf(1))
	l.reopen()
	id, err := l.Project.Assets.Find("flag", asset.ModelKind)
	edittest.Check(t, err)
	e, err := edit.NewModel(l.Project.Assets, id, "")
	edittest.Check(t, err)
	edittest.Check(t, l.Current.Do(edit.Add(e, geom.Vec3{})))
	edittest.Check(t, l.Save())
	return l
}

func (l *flagLevel) reopen() {
	if l.Workspace != nil {
		l.Close()
	}
	var err error
	l.Workspace, err = Open(l.dir, edittest.Quiet, job.Block)
	edittest.Check(l.t, err)
	edittest.Check(l.t, l.Switch("main"))
}

func (l *flagLevel) file(name string) string {
	file := filepath.Join(l.dir, "assets", name)
	edittest.Check(l.t, os.MkdirAll(filepath.Dir(file), 0o777))
	return file
}

// write gives each version a date of its own, however coarse the clock is.
func (l *flagLevel) write(name string, data []byte) {
	l.writes++
	edittest.Check(l.t, os.WriteFile(l.file(name), data, 0o666))
	edittest.Check(l.t, os.Chtimes(l.file(name), time.Time{}, time.Unix(1e9+l.writes, 0)))
}

func triangleOf(width float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, width, 0, 0, 0, 1, 0})
	return data
}

func imageOf(width int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1)))
	return file.Bytes()
}

// expect checks the width of what the scene shows, and that of its texture.
func (l *flagLevel) expect(when string, metres float64, pixels int) {
	w, got := l.Current.World, 0
	view := geom.View{Pose: geom.Identity(), FOV: 90, Near: 1, Far: 100, Size: geom.Vec2{100, 100}, Scale: 1}
	view.Pose.Origin[2] = 10
	renderable.Of(w).Visible(new(view.Frustum(geom.Vec2{}, view.Size)), func(o *renderable.Object) bool {
		got = renderable.Of(w).Batches()[o.Batch].Material.Texture.Image.Pixels().Rect.Dx()
		return true
	})
	if width := renderable.Of(w).Bounds().Max[0]; width != metres || got != pixels {
		edittest.Check(l.t, fmt.Errorf("%s: it is %v m wide with %d pixels; want %v and %d", when, width, got, metres, pixels))
	}
}

func TestAFileThatIsSavedAgainIsShownAndAHalfWrittenOneIsNot(t *testing.T) {
	l := newFlagLevel(t, filepath.Join(t.TempDir(), "p"))
	defer l.Close()
	edittest.Check(t, l.StartPlay(edit.Op{}))
	for _, step := range []struct {
		file   string
		data   []byte
		metres float64
		pixels int
	}{
		{"kit/flag.bin", triangleOf(2), 2, 1},
		{"kit/maps/cloth.png", imageOf(3), 2, 3},
		{"kit/maps/cloth.png", imageOf(4)[:40], 2, 3},
		{"kit/maps/cloth.png", imageOf(4), 2, 4},
		{"kit/flag.bin", triangleOf(5)[:20], 2, 4},
		{"kit/flag.gltf", nil, 2, 4},
		{"kit/flag.bin", triangleOf(5), 2, 4},
		{"kit/flag.gltf", []byte(flagModel), 5, 4},
	} {
		l.write(step.file, step.data)
		l.Refresh()
		l.expect(fmt.Sprintf("with %d bytes of %s", len(step.data), step.file), step.metres, step.pixels)
	}
	if width := renderable.Of(l.Current.Source().World).Bounds().Max[0]; width != 5 {
		t.Errorf("the scene behind the running level is %v m wide", width)
	}
}

func TestAnOBJFollowsItsMTLAndIsNotShownHalfWritten(t *testing.T) {
	l := newFlagLevel(t, filepath.Join(t.TempDir(), "p"))
	defer l.Close()
	const sign = "mtllib sign.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 2 0 0\nf 1 2 3\nf 2 4 3\nf 2 5 4\n"
	paint := func(kd string) []byte { return []byte("newmtl paint\nKd " + kd + "\n") }
	l.write("sign.obj", []byte(sign))
	l.write("sign.mtl", paint("1 0 0"))
	expect := func(when string, triangles int, color uint32) {
		l.Refresh()
		id, _ := l.Project.Assets.Find("sign", "")
		model, err := l.Project.Assets.Model(id)
		edittest.Check(t, err)
		if s := model.Shapes[0].Surfaces[0]; s.Mesh.TriangleCount() != triangles || s.Material.Color != geom.RGB(color) {
			t.Errorf("%s: %d triangles in %v", when, s.Mesh.TriangleCount(), s.Material.Color)
		}
	}
	expect("at first", 3, 0xff0000)
	for size := range len(sign) - len("\nf 2 5 4\n") + 1 {
		if cut := sign[:size]; !strings.HasSuffix(cut, "3\n") {
			l.write("sign.obj", []byte(cut))
			expect(fmt.Sprintf("with %q", cut), 3, 0xff0000)
		}
	}
	l.write("sign.obj", []byte(strings.TrimSuffix(sign, "f 2 5 4\n")))
	expect("with a face less", 2, 0xff0000)
	l.write("sign.mtl", nil)
	expect("with an empty MTL", 2, 0xff0000)
	_, err := l.Assets.Move("sign.obj", "signs/")
	edittest.Check(t, err)
	l.write("sign.mtl", paint("0 0 1"))
	expect("with another colour", 2, 0x0000ff)
}

func TestAMaterialsImageIsReloaded(t *testing.T) {
	l := newFlagLevel(t, filepath.Join(t.TempDir(), "p"))
	defer l.Close()
	l.write("paint.png", imageOf(6))
	l.Refresh()
	f, _ := l.Project.Assets.File(l.Project.Catalog().At("assets/paint.png").Meta.ID)
	edittest.Check(t, l.Current.Do(edit.Paint([]scene.Slot{l.Current.Scene.LastChild(scene.Root)}, f)))
	l.write("paint.png", imageOf(7))
	l.Refresh()
	l.expect("afterwards", 1, 7)
}

func TestNoWayOfMovingFilesBreaksAReference(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		dir, err := os.MkdirTemp(t.TempDir(), "")
		edittest.Check(r, err)
		l := newFlagLevel(r, filepath.Join(dir, "p"))
		defer func() { l.Close() }()
		places := []string{"kit/flag.gltf", "kit/flag.bin", "kit/maps/cloth.png"}
		for step := range 5 {
			i := rapid.IntRange(0, 2).Draw(r, "file")
			from := places[i]
			to := fmt.Sprint(rapid.SampledFrom([]string{"", "kit/", "a/b/"}).Draw(r, "folder"), "n", step, filepath.Ext(from))
			if rapid.Bool().Draw(r, "keeps its name") {
				to = fmt.Sprint("d", step, "/", filepath.Base(from))
			}
			switch rapid.SampledFrom([]string{"console", "with meta", "without"}).Draw(r, "way") {
			case "console":
				_, err := l.Assets.Move("assets/"+from, "assets/"+to)
				edittest.Check(r, err)
			case "with meta":
				_ = os.Rename(l.file(from+".meta"), l.file(to+".meta")) // an earlier move may have left it behind
				fallthrough
			default:
				edittest.Check(r, os.Rename(l.file(from), l.file(to)))
			}
			places[i] = to
			switch rapid.SampledFrom([]string{"reopen", "refresh", "window", "save"}).Draw(r, "then") {
			case "reopen":
				l.reopen()
			case "refresh":
				l.Refresh()
			case "window":
				l.Refresh()
				l.Assets.FollowMoves()
			case "save":
				edittest.Check(r, l.Save())
			}
			l.expect("after a move", 1, 1)
		}
		l.reopen()
		l.write(places[1], triangleOf(2))
		l.Refresh()
		l.expect("after a change", 2, 1)
		shown := scene.Get[component.Model](l.Current.Scene.At(l.Current.Scene.LastChild(scene.Root))).Asset
		if got := l.Project.Assets.Path(shown); got != "assets/"+places[0] {
			r.Fatalf("the scene names %s", got)
		}
	})
}

func TestImportingAgainKeepsTheIDOfAFileWhoseNameWasDecomposed(t *testing.T) {
	s := newSite(t).launch()
	source := filepath.Join(t.TempDir(), "T\u00fcr.png")
	edittest.Check(t, errors.Join(os.WriteFile(source, imageOf(2), 0o666), s.importAll(source)))
	before := s.Project.Assets.Files()[0].ID
	edittest.Check(t, errors.Join(os.Rename(s.path("assets/T\u00fcr.png"), s.path("assets/Tu\u0308r.png")), s.importAll(source)))
	if files := s.Project.Assets.Files(); len(files) != 1 || files[0].ID != before {
		t.Errorf("the assets are %v, want one with the ID %s", files, before)
	}
}
