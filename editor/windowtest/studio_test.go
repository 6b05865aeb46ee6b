//go:build cgo && linux

package windowtest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/editor/command"
	_ "plinth/editor/plugins" // for their commands
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/engine/window"
	"plinth/internal/testenv"
	"plinth/project"
	"plinth/project/workspace"
)

// studio edits a project through the console and draws it, in this process.
type studio struct {
	testing.TB
	*command.Session
	render.Picture
	renderer *render.Renderer
	target   *render.Target
	stats    render.Stats
	shown    *image.NRGBA
}

// plainly is the settings under which a pixel's value follows from arithmetic.
const plainly = "reset Ambient; reset Post; set Post.toneMapping none; set Post.antiAliasing false; set Ambient.intensity 0; set Sky.kind none"

// newStudio looks down on the origin from 10 m, with -Z at the top, and sees 10 m across.
func newStudio(t testing.TB) *studio {
	testenv.Need(t, lacking)
	t.Setenv("DISPLAY", display)
	runtime.LockOSThread() // X11 needs one thread, but not the main one
	s, dir, log := &studio{TB: t, target: new(render.Target)}, filepath.Join(t.TempDir(), "level"), slog.New(slog.DiscardHandler)
	s.check(project.Create(dir))
	w, err := workspace.Open(dir, log, job.Block)
	s.check(err)
	s.Session = command.NewSession(io.Discard, log)
	s.check(s.Enter(w, ""))
	hidden, err := window.OpenHidden()
	s.check(err)
	s.renderer, err = render.New()
	s.check(err)
	s.renderer.Tolerance = 0 // or a picture would depend on whether its levels of detail were ready
	t.Cleanup(func() {
		if err := s.renderer.TakeFailure(); err != nil {
			t.Error(err)
		}
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("OpenGL error %#x", code)
		}
		s.target.Close()
		s.renderer.Close()
		hidden.Close()
		w.Close()
		runtime.UnlockOSThread()
	})
	s.Picture = render.Picture{Shading: renderable.LitShading, Background: geom.RGB(0x102030)}
	s.look(geom.Vec3{0, 10, 0}, geom.Vec3{-90, 0, 0})
	s.View.Ortho = 10
	s.do(plainly)
	return s
}

func (s *studio) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *studio) look(from, rotation geom.Vec3) {
	s.View = geom.View{Pose: geom.Euler(rotation), FOV: 60, Near: 0.1, Far: 500, Size: geom.Vec2{200, 200}, Scale: 1}
	s.View.Pose.Origin, s.shown = from, nil
}

func (s *studio) do(commands string) {
	s.Helper()
	s.check(s.Run(commands))
	s.shown = nil
}

func (s *studio) draw() render.Stats {
	s.World = s.Document().World
	s.renderer.Compile(s.World.Assets)
	s.stats = s.renderer.Draw(s.target, s.Picture)
	s.shown = s.target.Image()
	return s.stats
}

// seen returns the pixel of a point in the world.
func (s *studio) seen(x, y, z float64) color.NRGBA {
	if s.shown == nil {
		s.draw()
	}
	p, _ := s.View.Project(geom.Vec3{x, y, z})
	return s.shown.NRGBAAt(int(p[0]), int(p[1]))
}

// expect compares a point's pixel with linear light.
func (s *studio) expect(what string, p geom.Vec3, r, g, b float64) {
	s.Helper()
	got, want := s.seen(p[0], p[1], p[2]), geom.Linear(r, g, b, 1)
	for i, x := range [3]uint8{got.R, got.G, got.B} {
		if math.Abs(float64(x)-float64(want[i])) > 3 {
			s.Errorf("%s: %v is %v, want %v", what, p, got, want[:3])
			return
		}
	}
}

func (s *studio) expectGrey(what string, p geom.Vec3, light float64) {
	s.Helper()
	s.expect(what, p, light, light, light)
}

// write puts a file under assets/, as another program would.
func (s *studio) write(name string, data []byte) {
	s.Helper()
	path := filepath.Join(s.Workspace.Project.Dir, "assets", name)
	s.check(os.MkdirAll(filepath.Dir(path), 0o777))
	s.check(os.WriteFile(path, data, 0o666))
	s.Workspace.Refresh()
	s.shown = nil
}

// writeImage makes one of 64 by 64 pixels, in upright bands.
func (s *studio) writeImage(name string, bands ...color.NRGBA) {
	picture := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		picture.SetNRGBA(i%64, i/64, bands[i%64*len(bands)/64])
	}
	var file bytes.Buffer
	s.check(png.Encode(&file, picture))
	s.write(name, file.Bytes())
}
