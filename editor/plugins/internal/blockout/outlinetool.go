package blockout

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

type outlineOptions struct {
	Make      string  `choices:"room,solid,hole,walls,road,rail,stairs" help:"A room, a solid and a hole fill an outline. The others run along a line."`
	Height    float64 `range:"0.01,10000" unit:"m" when:"make=room,walls" help:"Drag upward from the last click for another."`
	Rise      float64 `range:"-1000,1000" unit:"m" when:"make=stairs" help:"From the first point to the last. Drag upward from the last click for another."`
	Thickness float64 `range:"0.01,100" unit:"m" step:"0.005" when:"make=room,walls" help:"Of the walls."`
	Width     float64 `range:"0.01,10000" unit:"m" when:"make=road,stairs" help:"Across the line."`
	Smooth    bool    `when:"make=walls,road,rail,stairs" help:"Makes a curve through the points."`
	Sides     int     `range:"3,64" when:"make=room,solid,hole,walls" help:"Of what a drag draws. 4 is a rectangle from its corner, and the others begin in their middle."`
}

var outlineKinds = []string{makeRoom, makeSolid, makeHole, makeWalls, makeRoad, makeRail, makeStairs}

func init() {
	command.RegisterTool(command.Tool{
		Name: "outline", Title: "Outline tool", Icon: "outline", Key: "O", Order: 51, Only3D: true,
		Help: "Click out the corners of a room, a solid or a hole, or the line of walls, a road, a rail or stairs.",
	}, outlineOptions{Make: makeRoom, Height: 3, Rise: 3.25, Thickness: 0.25, Width: 2, Sides: 4}, func(c *command.Call, o *outlineOptions) (viewport.Tool, error) {
		return &outlineTool{options: o}, choose(c, &o.Make, outlineKinds...)
	})
}

// closeReach is how near, in points, a click must be to a corner to mean it.
const closeReach = 9

// outlineTool shows a sweep, and whatever is being pulled up, as the real thing.
type outlineTool struct {
	options *outlineOptions
	polyline
	phase            phase
	over             bool
	held, figured    bool      // the button is down from the press that began the phase; that has become a drag
	pressed          geom.Vec2 // where the phase began
	entered, erasing bool      // keys that the next update acts on
	sketch, shown    sketch
	start            float64 // the height before it is pulled
	gesture          *edit.Gesture
	id               scene.ID
	on               scene.Slot // what the first corner lies on
}

// Gridded makes it snap by default.
func (*outlineTool) Gridded() {}

func (t *outlineTool) Update(v *viewport.Viewport, in viewport.Input) error {
	if t.phase != aiming && !t.gesture.Open() {
		t.Cancel()
	}
	defer func() { t.entered, t.erasing = false, false }()
	t.over = in.Over
	switch t.phase {
	case aiming:
		t.aim(v, in)
		return nil
	case footprint:
		return t.trace(v, in)
	default:
		return t.pull(v, in)
	}
}

func (t *outlineTool) aim(v *viewport.Viewport, in viewport.Input) {
	if !in.Over {
		return
	}
	plane, spot := planeUnder(v, in.Mouse)
	if kind := t.options.Make; kind != makeSolid && kind != makeHole {
		plane = draftAt(v, footing(v, spot))
	}
	if vertex, ok := t.vertexAt(v, in, &plane); ok && plane.out != 1 {
		plane.from = new(plane.frame.Transposed()).Vector(vertex)
	}
	t.polyline, t.on = polyline{plane: plane}, spot.Slot
	t.next = t.attracted(v, in, plane.frame.Point(plane.from))
	if in.Pressed[input.Left] {
		t.add()
		t.phase, t.held, t.figured, t.pressed, t.gesture, t.id, t.shown = footprint, true, false, in.Mouse, v.Doc().Begin(), scene.NewID(), sketch{}
		t.redraft(false)
	}
}

func (t *outlineTool) others(v *viewport.Viewport) func(scene.Slot) bool {
	return func(slot scene.Slot) bool { return t.phase == aiming || v.Doc().Scene.At(slot).ID != t.id }
}

// vertexAt returns the nearest vertex while that key is held, and on an upright plane, such as a gable's, one that is close to the mouse.
func (t *outlineTool) vertexAt(v *viewport.Viewport, in viewport.Input, plane *draft) (geom.Vec3, bool) {
	if !in.Vertex && (plane.out == 1 || !v.Snapping()) {
		return geom.Vec3{}, false
	}
	vertex, ok := v.VertexUnder(t.others(v))
	for i, x := range vertex {
		vertex[i] = geom.Round(geom.Snap(x, 1e-5)) // a mesh is only as fine as a float32
	}
	return vertex, ok && (in.Vertex || isAt(v, in.Mouse, vertex))
}

// attracted takes a point, within its plane, to such a vertex, or to the corner of a room that is close to the mouse.
func (t *outlineTool) attracted(v *viewport.Viewport, in viewport.Input, p geom.Vec3) geom.Vec3 {
	normal := t.plane.normal()
	onPlane := func(at geom.Vec3) geom.Vec3 { return geom.RoundVec(at.Sub(normal.Mul(at.Sub(p).Dot(normal)))) }
	if vertex, ok := t.vertexAt(v, in, &t.plane); ok {
		return onPlane(vertex)
	}
	w, found, reach := v.Doc().World, p, geom.Vec3{1, 1, 1}
	renderable.Of(w).Near(geom.Box{Min: p.Sub(reach), Max: p.Add(reach)}, func(slot scene.Slot) {
		if room := scene.Get[blockout.Room](w.Scene.At(slot)); room != nil && v.Snapping() && t.others(v)(slot) {
			for _, corner := range room.Outline().Points(0) {
				if at := onPlane(w.Matrix(slot).Point(corner)); isAt(v, in.Mouse, at) {
					found = at
				}
			}
		}
	})
	return found
}

func isAt(v *viewport.Viewport, mouse geom.Vec2, p geom.Vec3) bool {
	pixel, visible := new(v.View()).Project(p)
	return visible && pixel.Sub(mouse).Len() <= closeReach*v.Scale
}

// follow finds the next corner. Those of a road or a rail lie on the ground, however that rises.
func (t *outlineTool) follow(v *viewport.Viewport, in viewport.Input) {
	at, ok := t.plane.at(v, in.Mouse)
	if !ok {
		return
	}
	toward := t.plane.frame.Point(at)
	if kind := t.options.Make; kind == makeRoad || kind == makeRail {
		ground := draftAt(v, footing(v, v.Surface(in.Mouse, t.others(v))))
		toward = ground.from
	}
	t.steer(v, t.attracted(v, in, toward), in.Mods&input.Shift != 0)
	if len(t.corners) > 2 && !t.typed() && isAt(v, in.Mouse, t.corners[0]) {
		t.next = t.corners[0]
	}
}

func (t *outlineTool) closing() bool {
	return len(t.corners) > 2 && t.next.Sub(t.corners[0]).Len() < 1e-3
}

func (t *outlineTool) trace(v *viewport.Viewport, in viewport.Input) error {
	if in.Over || t.held || t.typed() {
		t.follow(v, in)
	}
	t.figured = t.figured || t.held && v.Moved(t.pressed) && t.next != t.corners[0]
	t.held = t.held && in.Down[input.Left]
	switch clicked, typed := in.Pressed[input.Left], t.typed(); {
	case t.erasing && len(t.corners) == 1, t.figured && !t.held && t.next == t.corners[0]:
		t.Cancel()
		return nil
	case t.erasing:
		t.corners = t.corners[:len(t.corners)-1]
	case t.figured && !t.held:
		t.redraft(true)
		return t.conclude(v, in)
	case !clicked && !t.entered:
	case t.closing() && (clicked || typed), !typed && (t.entered || t.next == t.last() || isAt(v, in.Mouse, t.last())):
		if len(t.corners) < 2 {
			return nil
		}
		t.redraft(false)
		t.sketch.closed = t.closing() && (clicked || typed)
		return t.conclude(v, in)
	case t.next != t.last() && len(t.corners) < blockout.MaxCorners:
		t.add()
	}
	t.redraft(true)
	if isSwept(t.options.Make) {
		t.show()
	}
	return nil
}

// redraft makes the sketch of the corners as they are, with or without the next.
func (t *outlineTool) redraft(withNext bool) {
	o := t.options
	t.sketch = sketch{kind: o.Make, points: slices.Clone(t.corners), normal: t.plane.normal(), height: o.Height, width: o.Thickness, smooth: o.Smooth, on: t.on}
	if o.Make == makeRoad || o.Make == makeStairs {
		t.sketch.width, t.sketch.height = o.Width, o.Rise
	}
	switch {
	case t.figured && (!isSwept(o.Make) || o.Make == makeWalls):
		t.sketch.points, t.sketch.closed = slices.Compact(t.figure(o.Sides)), true
		if line := t.sketch.points; len(line) == 3 && line[0] == line[2] { // a rectangle without width
			t.sketch.points = line[:2]
		}
		t.sketch.closed = len(t.sketch.points) > 2
	case withNext && t.closing():
		t.sketch.closed = true
	case withNext && t.next != t.last():
		t.sketch.points = append(t.sketch.points, t.next)
	}
}

// conclude goes on to the height, if the button is down or that is yet to be chosen.
func (t *outlineTool) conclude(v *viewport.Viewport, in viewport.Input) error {
	s := &t.sketch
	switch s.kind {
	case makeSolid:
		s.height = 1
	case makeHole:
		depth, first := thickness(v.Doc().World, t.inside(), s.normal)
		s.height, s.on = -cmp.Or(depth, 1), cmp.Or(first, s.on)
	}
	if err := t.gesture.Update(s.op(t.id)); err != nil {
		if t.figured {
			t.Cancel()
		}
		return err // the corners stay, to be taken back or added to
	}
	t.phase, t.held, t.pressed, t.start, t.shown = height, in.Down[input.Left], in.Mouse, s.height, *s
	t.length = viewport.NumberEntry{}
	if s.kind == makeSolid || t.held && s.kind != makeRoad && s.kind != makeRail {
		return nil
	}
	return t.finish()
}

// inside returns a point just within the outline, beside the middle of its first side.
func (t *outlineTool) inside() geom.Vec3 {
	p := t.sketch.points
	var area geom.Vec3
	for i := range p {
		area = area.Add(p[i].Sub(p[0]).Cross(p[(i+1)%len(p)].Sub(p[0])))
	}
	return p[0].Add(p[1]).Mul(0.5).Add(geom.Unit(area.Cross(p[1].Sub(p[0]))).Mul(0.02))
}

func (t *outlineTool) pull(v *viewport.Viewport, in viewport.Input) error {
	s := &t.sketch
	if typed, ok := t.length.Amount(); ok && math.Abs(typed) >= blockout.MinSize {
		s.height = typed
	} else if vertex, ok := t.vertexAt(v, in, &draft{out: 1}); ok && math.Abs(vertex.Sub(s.points[0]).Dot(s.normal)) >= blockout.MinSize {
		s.height = geom.Round(vertex.Sub(s.points[0]).Dot(s.normal))
	} else if (in.Over || t.held) && (v.Moved(t.pressed) || s.height != t.start) {
		s.height = snapSize(v, t.start+pulled(v, s.points[0], s.normal, t.pressed, in.Mouse))
	}
	if s.kind == makeRoom || s.kind == makeWalls {
		s.height = max(s.height, blockout.MinSize)
	}
	released := t.held && !in.Down[input.Left]
	t.held = t.held && !released
	if in.Pressed[input.Left] || t.entered || released && (s.kind != makeSolid || v.Moved(t.pressed)) {
		return t.finish()
	}
	t.show()
	return nil
}

// show keeps what it last showed while the sketch is refused.
func (t *outlineTool) show() {
	if !reflect.DeepEqual(t.sketch, t.shown) {
		t.shown = t.sketch
		op := edit.Op{}
		if len(t.sketch.points) > 1 {
			op = t.sketch.op(t.id)
		}
		_ = t.gesture.Update(op)
	}
}

func (t *outlineTool) finish() error {
	defer t.Cancel()
	return t.gesture.Finish(t.sketch.op(t.id))
}

func (t *outlineTool) Cancel() bool {
	begun := t.phase != aiming
	t.gesture.Cancel()
	t.phase, t.over, t.polyline = aiming, false, polyline{}
	return begun
}

func (t *outlineTool) Key(e input.Event) bool {
	switch {
	case t.phase == aiming || e.Mods&input.Ctrl != 0:
		return false
	case e.Key == "Enter":
		t.entered = true
	case t.phase == height:
		return t.length.Key(e)
	case e.Key == "Backspace" && !t.typed():
		t.erasing = true
	default:
		return t.key(e)
	}
	return true
}

func (t *outlineTool) Hint() string {
	switch {
	case t.phase == aiming:
		return "Click the first corner, or drag a whole figure   ·   V: to a vertex   ·   Ctrl: invert snapping   ·   Esc: put the tool down"
	case t.phase == height:
		return "Move the mouse to set the height, or type it   ·   V: to a vertex   ·   Click or Enter: done   ·   Esc: cancel"
	case t.figured:
		return "Release to keep the figure   ·   Esc: cancel"
	}
	return "Click a corner, or type a length, Tab, an angle, Enter   ·   Double-click or Enter: done   ·   Backspace: one less   ·   Shift: by angle steps"
}

func (t *outlineTool) Draw(v *viewport.Viewport, over, _ *debugdraw.Buffer) {
	s := &t.sketch
	switch {
	case t.phase == aiming && t.over:
		dot(over, t.next)
	case t.phase == height:
		top := s.points[0].Add(s.normal.Mul(s.height))
		drawSides(over, s.points, s.closed || !isSwept(s.kind), 0)
		drawSides(over, []geom.Vec3{s.points[0], top}, false, 1)
		t.length.Label(v, over)
	case t.phase == footprint:
		if !isSwept(s.kind) && len(s.points) > 2 {
			over.Line(s.points[len(s.points)-1], s.points[0], viewport.Style(toolColor.Fade(0.45), 1.25))
		}
		if t.figured {
			drawSides(over, s.points, s.closed, 2)
		} else {
			drawSides(over, s.points, s.closed, 12)
			if t.next != t.last() || t.length.Text != "" { // or it would only cover the last side's length
				v.Label(over, t.reading())
			}
		}
	}
}
