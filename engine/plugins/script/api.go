package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"plinth/engine/action"
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/engine/world"
)

// open makes the Lua state, with all that definitions.lua tells of.
func (sys *system) open(r *action.Runner) {
	l := newState(&sys.budget, &sys.random)
	sys.scheduler.open(l, &sys.budget)
	base := l.G.Global
	sys.runner, sys.state, sys.paths = r, l, map[string]schema.Path{}
	sys.shared = sys.sealed(base)
	sys.openEntities()
	define(l, base, "wait", sys.wait)
	define(l, base, "find", sys.find)
	define(l, base, "spawn", sys.spawn)
	define(l, base, "raycast", sys.raycast)
	define(l, base, "tile", sys.tile)
	define(l, base, "print", sys.print)
	define(l, base, "time", func(l *lua.LState) int { return push(l, lua.LNumber(r.Seconds())) })
	define(l, base, "player", func(l *lua.LState) int { return push(l, sys.wrapSlot(r.Level.Player())) })
	define(l, base, "restart", func(*lua.LState) int {
		r.Step.Restart()
		return 0
	})
	base.RawSetString("vars", sys.variables())
	base.RawSetString("input", sys.input())
	base.RawSetString("draw", sys.drawing())
}

// sealed returns a metatable that scripts can neither see nor replace.
func (sys *system) sealed(index lua.LValue) *lua.LTable {
	meta := sys.state.NewTable()
	meta.RawSetString("__index", index)
	meta.RawSetString("__metatable", lua.LFalse)
	return meta
}

func raise(l *lua.LState, err error) {
	if err != nil {
		l.RaiseError("%s", err.Error())
	}
}

func (sys *system) self() scene.Slot { return sys.runner.World.Scene.Slot(sys.current.of.entity) }

func (sys *system) wait(l *lua.LState) int {
	seconds, w := float64(l.OptNumber(1, 0)), sys.current
	switch {
	case !(seconds < 1e9):
		l.ArgError(1, "too long a wait")
	case w.handler == "":
		l.RaiseError("wait works only in a function such as start")
	case sys.waiting >= maxWaiting:
		l.RaiseError("more than %d calls of wait are under way", maxWaiting)
	case !canWait():
		l.RaiseError("wait does not work in a metamethod, an iterator, or a function that sort or gsub calls")
	}
	return sys.scheduler.wait(l, max(action.Steps(max(seconds, 0)), 1))
}

// find prefers the entity that is nearest in the tree, so that a script in a prefab finds the parts of its own instance.
func (sys *system) find(l *lua.LState) int {
	s, path := sys.runner.World.Scene, l.CheckString(1)
	candidates := s.Named(path)
	if i := strings.LastIndex(path, "/"); i >= 0 {
		for _, slot := range s.Named(path[i+1:]) {
			if strings.HasSuffix("/"+s.Path(slot), "/"+path) {
				candidates = append(candidates, slot)
			}
		}
	}
	sys.budget.spent += len(candidates)
	for top := sys.self(); ; top = s.Parent(top) {
		best := scene.Root
		for _, slot := range candidates {
			_, alive := sys.runner.Population.Slot(s.At(slot).ID)
			if alive && (top == scene.Root || s.Under(slot, top)) && (best == scene.Root || scene.Precedes(s, slot, best)) {
				best = slot
			}
		}
		if best != scene.Root || top == scene.Root {
			return push(l, sys.wrapSlot(best))
		}
	}
}

func (sys *system) spawn(l *lua.LState) int {
	name, pose := l.CheckString(1), geom.Identity()
	if l.GetTop() == 1 {
		pose = sys.runner.World.NextMatrix(sys.self())
	} else {
		pose.Origin, _ = sys.point(l, 2)
	}
	var slot scene.Slot
	var err error
	sys.budget.excuse(func() { slot, err = sys.runner.Population.Spawn(name, &pose) })
	if err != nil && sys.runner.RanAway() {
		sys.budget.err = err // so that no pcall can go on with it
	}
	raise(l, err)
	return push(l, sys.wrapSlot(slot))
}

func (sys *system) raycast(l *lua.LState) int {
	w, self := sys.runner.World, sys.self()
	from, next := sys.point(l, 1)
	way, next := sys.point(l, next)
	ray, limit := geom.Ray{Origin: from, Dir: geom.Unit(way)}, float64(l.OptNumber(next, 1000))
	if way == (geom.Vec3{}) || !(limit > 0 && limit <= 1e6) {
		return push(l, lua.LNil)
	}
	sys.budget.spent += 100
	accept := func(slot scene.Slot) bool { return w.Scene.At(slot) != nil && !w.Scene.Under(slot, self) }
	var found scene.Slot
	if !w.Is2D() {
		found, limit, _ = collision.Of(w).Raycast(ray, limit, accept)
	}
	for _, caster := range play.Systems[play.Caster](sys.runner.Level) {
		if slot, distance, ok := caster.Cast(ray, limit, accept); ok {
			found, limit = slot, distance
		}
	}
	if found == scene.Root {
		return push(l, lua.LNil)
	}
	return push(l, sys.wrapSlot(found), lua.LNumber(limit), sys.vector(ray.At(limit), 3))
}

// tile returns the properties of all the tiles at a point, in one table; or nil if there is no tile.
func (sys *system) tile(l *lua.LState) int {
	w, found := sys.runner.World, lua.LNil
	at, _ := sys.point(l, 1)
	for _, t := range schema.Implementing[component.Tiled]() {
		for _, m := range w.Members(t) {
			into, solid := w.Matrix(m.Slot).Inverse()
			properties, painted := m.Data.(component.Tiled).Cells(w.Assets).Properties(into.Point(at).Vec2())
			sys.budget.spent += 50
			if !painted || !solid || w.Flags(m.Slot)&world.Hidden != 0 {
				continue
			} else if found == lua.LNil {
				found = l.NewTable()
			}
			for _, name := range slices.Sorted(maps.Keys(properties)) {
				found.(*lua.LTable).RawSetString(name, fromVariable(properties[name].Value()))
			}
		}
	}
	return push(l, found)
}

func (sys *system) print(l *lua.LState) int {
	var words []string
	for i := 1; i <= min(l.GetTop(), 50); i++ {
		words = append(words, fmt.Sprintf("%.500s", display(l, l.Get(i))))
	}
	sys.budget.spent += 2000 // so that a loop cannot flood the console
	sys.runner.Level.Print(sys.runner.World.Scene.At(sys.self()).Name + ": " + strings.Join(words, " "))
	return 0
}

func fromVariable(v variable.Value) lua.LValue {
	switch v.Kind() {
	case variable.Number:
		return lua.LNumber(v.Number())
	case variable.Bool:
		return lua.LBool(v.True())
	default:
		return lua.LString(v.String())
	}
}

func checkVariable(l *lua.LState, i int) variable.Value {
	switch v := l.Get(i).(type) {
	case lua.LNumber:
		return variable.OfNumber(float64(v))
	case lua.LBool:
		return variable.OfBool(bool(v))
	case lua.LString:
		return variable.OfText(string(v))
	}
	l.RaiseError("expected a number, true or false, or text, not %s", l.Get(i).Type())
	return variable.Value{}
}

func (sys *system) variables() lua.LValue {
	meta := sys.sealed(sys.state.NewFunction(func(l *lua.LState) int {
		v, ok := sys.runner.World.Scope(sys.self()).Get(l.CheckString(2))
		if !ok {
			raise(l, &variable.MissingError{Name: l.CheckString(2)})
		}
		return push(l, fromVariable(v))
	}))
	define(sys.state, meta, "__newindex", func(l *lua.LState) int {
		name, v := l.CheckString(2), checkVariable(l, 3)
		if old, _ := sys.runner.World.Scope(sys.self()).Get(name); old.Kind() == variable.Text {
			sys.budget.store(len(old.String()), len(v.String()))
		}
		raise(l, sys.runner.Variables.Set(sys.self(), name, v))
		return 0
	})
	return &lua.LUserData{Metatable: meta}
}

func (sys *system) input() *lua.LTable {
	t, in := sys.state.NewTable(), sys.runner.Level.Input
	define(sys.state, t, "held", func(l *lua.LState) int { return push(l, lua.LBool(in.Held(l.CheckString(1)))) })
	define(sys.state, t, "pressed", func(l *lua.LState) int { return push(l, lua.LBool(in.Pressed(l.CheckString(1)))) })
	define(sys.state, t, "value", func(l *lua.LState) int { return push(l, lua.LNumber(in.Value(l.CheckString(1)))) })
	return t
}

func (sys *system) drawing() *lua.LTable {
	t := sys.state.NewTable()
	shape := func(name string, draw func(l *lua.LState, b *debugdraw.Buffer, at geom.Vec3, next int)) {
		define(sys.state, t, name, func(l *lua.LState) int {
			at, next := sys.point(l, 1)
			sys.budget.spent += 200
			draw(l, sys.runner.Step.Debug, at, next)
			return 0
		})
	}
	style := func(l *lua.LState, i int, width float32) debugdraw.Style {
		color, err := geom.ParseColor(l.OptString(i, "#ffd24a"))
		raise(l, err)
		return debugdraw.Style{Color: color, Width: width}
	}
	shape("point", func(l *lua.LState, b *debugdraw.Buffer, at geom.Vec3, next int) { b.Point(at, style(l, next, 8)) })
	shape("line", func(l *lua.LState, b *debugdraw.Buffer, at geom.Vec3, next int) {
		to, next := sys.point(l, next)
		b.Line(at, to, style(l, next, 2))
	})
	shape("sphere", func(l *lua.LState, b *debugdraw.Buffer, at geom.Vec3, next int) {
		b.Sphere(at, float64(l.CheckNumber(next)), style(l, next+1, 1))
	})
	shape("text", func(l *lua.LState, b *debugdraw.Buffer, at geom.Vec3, next int) {
		b.Text(at, fmt.Sprintf("%.200s", display(l, l.Get(next))), style(l, next+1, 0))
	})
	return t
}
