package tilemap

import (
	"image"
	"maps"
	"reflect"
	"slices"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/engine/world"
)

func init() {
	play.Register(play.Plugin{Name: "Tilemap", Previews: true, Start: start})
	play.RegisterOpaque(func(t reflect.Type) bool { return t == reflect.TypeFor[blocks]() || t == reflect.TypeFor[Tileset]() })
}

// system runs the tiles' animations, and tells each Tilemap's rules of the tiles that the player touches.
type system struct {
	level     *play.Level
	animated  []scene.Slot
	described []described
	player    scene.Slot
	touched   map[scene.ID]properties
	run       func(*play.Step)
}

type properties = map[string]schema.Literal

// described is a Tilemap some of whose tiles have properties.
type described struct {
	slot scene.Slot
	grid Grid
}

func start(l *play.Level) play.System {
	sys := &system{level: l, touched: map[scene.ID]properties{}}
	sys.run = sys.feel
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.stopAnimations()
	sys.animated, sys.described = sys.animated[:0], sys.described[:0]
	for _, m := range f.World.Members(Type) {
		t := m.Data.(*Tilemap)
		if t.Tileset == "" || f.World.Flags(m.Slot)&world.Hidden != 0 {
			continue
		}
		g := t.Grid(f.World.Assets)
		if g.Tileset.rules().animated && sys.previews(m.Slot) {
			sys.animated = append(sys.animated, m.Slot)
		}
		if g.Tileset.rules().described && g.Texture != nil && sys.level.Preview == nil {
			sys.described = append(sys.described, described{m.Slot, g})
		}
	}
	if len(sys.animated)+len(sys.described) > 0 {
		sys.player = sys.level.Player()
		f.Add(sys.run)
	}
}

func (sys *system) previews(slot scene.Slot) bool {
	preview := sys.level.Preview
	return preview == nil || preview.All || preview.Selected(slot)
}

func (sys *system) stopAnimations() {
	for _, slot := range sys.animated {
		if !sys.previews(slot) {
			renderable.Of(sys.level.World).ShowTime(slot, 0)
		}
	}
}

func (sys *system) Finish() {
	for _, slot := range sys.animated {
		renderable.Of(sys.level.World).ShowTime(slot, float64(sys.level.Steps)*play.Seconds)
	}
}

// Rewound makes it a [play.Rewinder].
func (sys *system) Rewound() { sys.Finish() }

// feel sends the name of each property that the player has come to touch. A variable of the Tilemap's own that has that name follows its value.
func (sys *system) feel(s *play.Step) {
	if sys.player == scene.Root {
		return
	}
	w := s.World
	body, player := geom.Box{}, w.Scene.At(sys.player)
	if own, t := scene.Find[component.PlanarBody](player); t != nil {
		body = own.Footprint()
	}
	const skin = 0.03 // metres, which is more than two bodies keep between them
	body = new(body.Mapped(w.Matrix(sys.player))).Grown(skin)
	for _, d := range sys.described {
		into, solid := w.Matrix(d.slot).Inverse()
		if !solid {
			continue
		}
		e := w.Scene.At(d.slot)
		before, now := sys.touched[e.ID], d.grid.touching(body.Mapped(&into))
		sys.touched[e.ID], s.Subject = now, d.slot
		for _, name := range slices.Sorted(maps.Keys(before)) {
			if now[name] == "" {
				tell(s, e, player.ID, name, "")
			}
		}
		for _, name := range slices.Sorted(maps.Keys(now)) {
			if now[name] != before[name] {
				tell(s, e, player.ID, name, now[name])
			}
		}
	}
}

// blanks are the values of properties that count as not being there.
var blanks = map[variable.Kind]schema.Literal{variable.Number: "0", variable.Bool: "false", variable.Text: `""`}

// tell takes "" for a property that the player has left.
func tell(s *play.Step, e *scene.Entity, player scene.ID, name string, value schema.Literal) {
	request := action.Request{Event: action.Event{Kind: action.Message, Entity: e.ID, Other: player, Name: name}, Quiet: value == ""}
	if own := scene.Get[component.Variables](e); own != nil && own.Values[name] != "" {
		if value == "" {
			value = blanks[own.Values[name].Value().Kind()]
		}
		request.List = action.List{Entity: e.ID, Other: player, Component: Type.Name, Actions: []action.Action{{Do: "set", Variable: name, Value: string(value)}}}
	}
	play.Emit(s, request)
}

// touching returns the properties of the tiles whose pictures meet a box of the entity's space.
func (g Grid) touching(box geom.Box) (found properties) {
	const furthest = 32 // cells across
	low, high := g.CellAt(box.Min.Vec2()), g.CellAt(box.Max.Vec2())
	for y := low.Y; y <= min(high.Y, low.Y+furthest); y++ {
		for x := low.X; x <= min(high.X, low.X+furthest); x++ {
			k := g.known(Cell{x, y})
			if k == nil || len(k.Properties) == 0 || !g.meets(Cell{x, y}, box) {
				continue
			}
			for name, value := range k.Properties {
				if value != blanks[value.Value().Kind()] {
					if found == nil {
						found = properties{}
					}
					found[name] = value
				}
			}
		}
	}
	return found
}

// meets goes by the pixels that are not clear, and takes the whole cell for a tile that has none.
func (g Grid) meets(c Cell, box geom.Box) bool {
	t := g.Shown(c)
	if !g.Sheet.Has(t) {
		return false
	}
	pixels, drawn, own := g.Sheet.Pixels(t), g.opaque(t), geom.EmptyBox()
	if drawn.Empty() {
		return true
	}
	share := func(p image.Point) geom.Vec2 {
		return geom.Vec2{float64(p.X-pixels.Min.X) / float64(pixels.Dx()), float64(p.Y-pixels.Min.Y) / float64(pixels.Dy())}
	}
	for _, p := range placed([]geom.Vec2{share(drawn.Min), share(drawn.Max)}, t.picture()) {
		own.Add(geom.Vec3{(float64(c.X) + p[0]) * g.CellSize[0], (float64(c.Y) + 1 - p[1]) * g.CellSize[1], box.Min[2]})
	}
	return own.Touches(&box)
}
