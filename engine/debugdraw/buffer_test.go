//go:build !nodebugdraw

package debugdraw

import (
	"image"
	"math"
	"sync"
	"testing"

	"plinth/engine/geom"
)

type tally struct {
	points, lines, triangles, texts, icons int
	length                                 float64
}

func (c *tally) Point(geom.Vec3, Style)              { c.points++ }
func (c *tally) Triangle(_, _, _ geom.Vec3, _ Style) { c.triangles++ }
func (c *tally) Text(geom.Vec3, string, Style)       { c.texts++ }
func (c *tally) Icon(geom.Vec3, *image.Alpha, Style) { c.icons++ }
func (c *tally) Line(from, to geom.Vec3, _ Style) {
	c.lines, c.length = c.lines+1, c.length+to.Sub(from).Len()
}

func replay(b *Buffer, view int) (c tally) {
	b.Replay(view, &c)
	return c
}

var (
	origin, x, y geom.Vec3 = geom.Vec3{}, geom.Axis(0), geom.Axis(1)
	identity               = geom.Identity()
)

var outlines = map[string]struct {
	draw   func(*Buffer)
	length float64
}{
	"line":      {func(b *Buffer) { b.Line(origin, x, Style{}) }, 1},
	"axes":      {func(b *Buffer) { b.Axes(&identity, 2, Style{}) }, 6},
	"rectangle": {func(b *Buffer) { b.Rectangle(origin, x, y.Mul(2), Style{}) }, 12},
	"box":       {func(b *Buffer) { b.Box(geom.Box{Max: geom.Vec3{1, 2, 3}}, &identity, Style{}) }, 24},
	"empty box": {func(b *Buffer) { b.Box(geom.EmptyBox(), &identity, Style{}) }, 0},
	"circle":    {func(b *Buffer) { b.Circle(y, x, y, Style{}) }, 2 * math.Pi},
	"sphere":    {func(b *Buffer) { b.Sphere(y, 1, Style{}) }, 6 * math.Pi},
	"no arrow":  {func(b *Buffer) { b.Arrow(x, x, Style{}) }, 0},
}

func TestOutlinesHaveTheirLength(t *testing.T) {
	for name, shape := range outlines {
		var b Buffer
		shape.draw(&b)
		if got := replay(&b, 1).length; !(math.Abs(got-shape.length) < 0.01) {
			t.Errorf("%s is %g long, want %g", name, got, shape.length)
		}
	}
}

func TestAPrimitiveShowsOnlyInTheViewThatItNames(t *testing.T) {
	var b Buffer
	b.Triangle(origin, x, y, Style{View: 2})
	b.Text(origin, "all", Style{})
	b.Line(origin, x, Style{View: 1})
	if one, two := replay(&b, 1), replay(&b, 2); one != (tally{texts: 1, lines: 1, length: 1}) || two != (tally{texts: 1, triangles: 1}) {
		t.Errorf("the views show %+v and %+v", one, two)
	}
}

func TestAWarmBufferAllocatesNothing(t *testing.T) {
	var b, follower Buffer
	sink, mask := new(tally), new(image.Alpha)
	if n := testing.AllocsPerRun(10, func() { // which runs once first, to warm up
		b.Clear()
		for _, shape := range outlines {
			shape.draw(&b)
		}
		b.Point(x, Style{})
		b.Text(x, "text", Style{})
		b.Icon(x, mask, Style{})
		follower.Follow(&b)
		follower.Replay(1, sink)
	}); n != 0 {
		t.Errorf("a frame allocates %g times", n)
	}
}

func TestManyGoroutinesDrawAtOnce(t *testing.T) {
	var b Buffer
	var tasks sync.WaitGroup
	for range 8 {
		tasks.Go(func() {
			for range 500 {
				b.Line(origin, x, Style{})
				b.Point(y, Style{})
			}
			new(Buffer).Follow(&b)
		})
	}
	tasks.Wait()
	if got := replay(&b, 1); got != (tally{points: 4000, lines: 4000, length: 4000}) {
		t.Errorf("got %+v", got)
	}
}

func TestTheSamePictureIsNoChangeEvenWithNaN(t *testing.T) {
	var b, follower Buffer
	for frame, want := range []bool{true, false, true} {
		b.Clear()
		b.Point(geom.Vec3{float64(frame / 2), 0, 0}, Style{})
		b.Line(origin, geom.Vec3{0, math.NaN(), 0}, Style{})
		if follower.Follow(&b) != want {
			t.Errorf("frame %d: changed should be %v", frame, want)
		}
	}
}
