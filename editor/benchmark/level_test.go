//go:build cgo

// Package benchmark times the editor on huge levels, without drawing. `make bench` runs it.
package benchmark

import (
	"fmt"
	"io"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/job"
	_ "plinth/engine/plugins"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project"
	"plinth/project/workspace"
)

// level is a project whose scene "level" has n props 2 m apart, and an empty named Shelf.
type level struct {
	shape string // "tree": in blocks of 100; "flat": all siblings; "kit": in blocks, and the pieces of a kit
	n     int
}

const realKit = "../../../shared/corpus/kit/dungeon"

var (
	shapes = []string{"tree", "flat", "kit"}
	quiet  = slog.New(slog.DiscardHandler)
	folder string
)

func TestMain(m *testing.M) {
	var err error
	if folder, err = os.MkdirTemp("", "plinth-benchmark"); err != nil {
		panic(err)
	}
	code := m.Run()
	_ = os.RemoveAll(folder)
	os.Exit(code)
}

func (l level) String() string { return fmt.Sprintf("%s/%d", l.shape, l.n) }

func check(b testing.TB, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// dir makes the project the first time that it is asked for.
func (l level) dir(b testing.TB) string {
	dir := filepath.Join(folder, fmt.Sprint(l.shape, l.n))
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	check(b, project.CreateSample(dir))
	w, err := workspace.Open(dir, quiet, job.Block)
	check(b, err)
	defer w.Close()
	p := w.Project
	kit := p.Assets.Files()
	if plan, err := w.Assets.PlanImport([]string{realKit}); err == nil {
		report, err := w.Assets.Import(plan)
		check(b, err)
		kit = slices.DeleteFunc(slices.Clone(p.Assets.Files()), func(f asset.File) bool { return !slices.Contains(report.Paths, f.Path) })
	} else if l.shape == "kit" {
		b.Log("the sample's pieces stand in for the corpus's kit: ", err)
	}
	check(b, os.WriteFile(filepath.Join(dir, content.ScenePath("level")), content.EncodeScene(nil, l.entities(kit), p.Assets.Path), 0o666))
	return dir
}

func (l level) entities(kit []asset.File) []*scene.Entity {
	random, side := rand.New(rand.NewPCG(1, 2)), int(math.Ceil(math.Sqrt(float64(l.n)/100)))
	last := map[scene.ID]scene.Order{}
	var all []*scene.Entity
	add := func(name string, parent scene.ID, position geom.Vec3) *scene.Entity {
		e := scene.NewEntity(name)
		last[parent] = scene.Between(last[parent], "")
		e.Parent, e.Order, e.Transform.Position, all = parent, last[parent], position, append(all, e)
		return e
	}
	add("Shelf", 0, geom.Vec3{0, 1, 0})
	var block scene.ID
	for i := range l.n {
		corner := geom.Vec3{float64(i/100%side - side/2), 0, float64(i/100/side - side/2)}.Mul(20)
		position := geom.Vec3{float64(i % 10), 0, float64(i % 100 / 10)}.Mul(2)
		if l.shape == "flat" {
			position = position.Add(corner)
		} else if i%100 == 0 {
			block = add(fmt.Sprintf("Block_%05d", i/100), 0, corner).ID
		}
		e, size := add(fmt.Sprintf("Prop_%06d", i), block, position), 0.5+float64(random.IntN(1000))/1000
		e.Transform.Rotation[1], e.Transform.Scale = geom.Round(360*random.Float64()), geom.Vec3{size, size, size}
		model := asset.Primitive([]string{"cube", "wedge", "cylinder", "cone"}[random.IntN(4)])
		if l.shape == "kit" {
			model = kit[random.IntN(len(kit))].ID
		}
		e.Set(component.ModelType, &component.Model{Asset: model})
		m := component.MaterialType.New().(*component.Material)
		m.Color = geom.RGB(0x404040 + 0x40<<(8*random.IntN(3)))
		e.Set(component.MaterialType, m)
	}
	return all
}

// middle names a prop in the middle of the tree and of the ground.
func (l level) middle() string { return fmt.Sprintf("Prop_%06d", l.n/2+55) }

// console is a session with the level open.
type typist struct {
	*command.Session
	b *testing.B
}

func (l level) open(b *testing.B) typist { return typist{l.session(b), b} }

func (l level) session(b testing.TB) *command.Session {
	w, err := workspace.Open(l.dir(b), quiet, job.Block)
	check(b, err)
	s := command.NewSession(io.Discard, quiet)
	check(b, s.Enter(w, "level"))
	return s
}

func (c typist) run(line string) {
	c.b.Helper()
	check(c.b, c.Run(line))
}

// each runs a benchmark for every shape of level, at each size.
func each(b *testing.B, sizes []int, run func(*testing.B, level)) {
	for _, shape := range shapes {
		for _, n := range sizes {
			l := level{shape, n}
			b.Run(l.String(), func(b *testing.B) { run(b, l) })
		}
	}
}

// The benchmarks are not run with the tests, so this keeps what they stand on working.
func TestTheLevelsOpen(t *testing.T) {
	for _, shape := range shapes {
		c := level{shape, 200}.session(t)
		check(t, c.Run("select Prop_*"))
		if len(c.Document().Tops()) != 200 || renderable.Of(c.Document().World).Triangles() < 200*8 {
			t.Errorf("%s has %d props and %d triangles", shape, len(c.Document().Tops()), renderable.Of(c.Document().World).Triangles())
		}
		c.Workspace.Close()
	}
}
