package script

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"plinth/engine/action"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// wrap returns nil for no entity.
func (sys *system) wrap(id scene.ID) lua.LValue {
	if id == 0 {
		return lua.LNil
	}
	return &lua.LUserData{Value: id, Metatable: sys.entityType}
}

func (sys *system) wrapSlot(slot scene.Slot) lua.LValue {
	if slot == scene.Root {
		return lua.LNil
	}
	return sys.wrap(sys.runner.World.Scene.At(slot).ID)
}

func checkID(l *lua.LState, i int) scene.ID {
	if data, ok := l.Get(i).(*lua.LUserData); ok {
		if id, ok := data.Value.(scene.ID); ok {
			return id
		}
	}
	l.ArgError(i, "expected an entity; a method takes a colon, as in self:get")
	return 0
}

func (sys *system) checkSlot(l *lua.LState, i int) scene.Slot {
	s := sys.runner.World.Scene
	slot := s.Slot(checkID(l, i))
	if slot == scene.Root || s.At(slot) == nil {
		l.RaiseError("that entity has been destroyed; ask it whether it exists() first")
	}
	return slot
}

func (sys *system) openEntities() {
	r, methods := sys.runner, sys.state.NewTable()
	method := func(name string, f func(l *lua.LState, slot scene.Slot) int) {
		define(sys.state, methods, name, func(l *lua.LState) int { return f(l, sys.checkSlot(l, 1)) })
	}
	command := func(name string, f func(l *lua.LState, slot scene.Slot) error) {
		method(name, func(l *lua.LState, slot scene.Slot) int {
			raise(l, f(l, slot))
			return 0
		})
	}
	method("get", sys.get)
	method("parent", func(l *lua.LState, slot scene.Slot) int { return push(l, sys.wrapSlot(r.World.Scene.Parent(slot))) })
	method("position", func(l *lua.LState, slot scene.Slot) int {
		return push(l, sys.vector(r.World.NextMatrix(slot).Origin, 3))
	})
	method("distance", func(l *lua.LState, slot scene.Slot) int { return push(l, lua.LNumber(sys.wayFrom(l, slot).Len())) })
	command("set", sys.set)
	command("lookat", func(l *lua.LState, slot scene.Slot) error { return action.Face(r.Step, slot, sys.wayFrom(l, slot)) })
	command("teleport", func(l *lua.LState, slot scene.Slot) error {
		to, _ := sys.point(l, 2)
		return action.MoveTo(r.Step, slot, to)
	})
	command("tween", func(l *lua.LState, slot scene.Slot) error {
		p := sys.path(l)
		return sys.change(slot, p, sys.value(l, p, 3, 3), min(float64(l.CheckNumber(4)), 1e6), action.Ease(l.OptString(5, "")))
	})
	command("send", func(l *lua.LState, slot scene.Slot) error {
		sys.budget.spent += 50
		r.Raise(action.Event{Kind: action.Message, Entity: r.World.Scene.At(slot).ID, Other: sys.current.of.entity, Name: l.CheckString(2)})
		return nil
	})
	define(sys.state, methods, "destroy", func(l *lua.LState) int {
		if slot, alive := r.Population.Slot(checkID(l, 1)); alive {
			r.Population.Destroy(slot)
		}
		return 0
	})
	define(sys.state, methods, "exists", func(l *lua.LState) int {
		_, alive := r.Population.Slot(checkID(l, 1))
		return push(l, lua.LBool(alive))
	})
	sys.entityType = sys.sealed(methods)
	define(sys.state, sys.entityType, "__eq", func(l *lua.LState) int { return push(l, lua.LBool(checkID(l, 1) == checkID(l, 2))) })
	define(sys.state, sys.entityType, "__tostring", func(l *lua.LState) int { return push(l, lua.LString(r.World.Scene.Path(sys.checkSlot(l, 1)))) })

	axis := func(l *lua.LState) int { return slices.Index([]string{"x", "y", "z"}, lua.LVAsString(l.Get(2))) + 1 }
	sys.vectorType = sys.sealed(sys.state.NewFunction(func(l *lua.LState) int { return push(l, l.CheckTable(1).RawGetInt(axis(l))) }))
	define(sys.state, sys.vectorType, "__newindex", func(l *lua.LState) int {
		if axis(l) == 0 {
			l.RaiseError("a vector has only x, y and z")
		}
		l.CheckTable(1).RawSetInt(axis(l), l.Get(3))
		return 0
	})
}

func (sys *system) wayFrom(l *lua.LState, slot scene.Slot) geom.Vec3 {
	to, _ := sys.point(l, 2)
	return to.Sub(sys.runner.World.NextMatrix(slot).Origin)
}

// vector returns a list whose elements are also x, y and z.
func (sys *system) vector(v geom.Vec3, axes int) *lua.LTable {
	t := sys.state.CreateTable(axes, 0)
	for _, x := range v[:axes] {
		t.Append(lua.LNumber(x))
	}
	t.Metatable = sys.vectorType
	return t
}

// point reads three numbers, a vector, or an entity's place, from the i-th argument on; and returns the next argument's number.
func (sys *system) point(l *lua.LState, i int) (p geom.Vec3, next int) {
	switch v := l.Get(i).(type) {
	case *lua.LUserData:
		return sys.runner.World.NextMatrix(sys.checkSlot(l, i)).Origin, i + 1
	case *lua.LTable:
		for axis, name := range [3]string{"x", "y", "z"} {
			p[axis] = float64(cmp.Or(lua.LVAsNumber(v.RawGetInt(axis+1)), lua.LVAsNumber(v.RawGetString(name))))
		}
		next = i + 1
	default:
		p, next = geom.Vec3{float64(l.CheckNumber(i)), float64(l.CheckNumber(i + 1)), float64(l.OptNumber(i+2, 0))}, i+3
	}
	if !(math.Abs(p[0])+math.Abs(p[1])+math.Abs(p[2]) <= schema.Limit) {
		l.ArgError(i, "that is no point of the world")
	}
	return p, next
}

// path reads the second argument.
func (sys *system) path(l *lua.LState) schema.Path {
	field := l.CheckString(2)
	p, known := sys.paths[field]
	if known && !p.Type.Defined() {
		return p
	}
	p, err := action.ParseField(sys.runner.World.Scene.Types(), field)
	raise(l, err)
	if len(sys.paths) < 1024 && len(field) < 256 {
		sys.paths[field] = p
	}
	return p
}

func (sys *system) get(l *lua.LState, slot scene.Slot) int {
	switch e := sys.runner.World.Scene.At(slot); l.CheckString(2) {
	case "name":
		return push(l, lua.LString(e.Name))
	case "visible":
		return push(l, lua.LBool(!e.Hidden))
	}
	v, err := action.Get(sys.runner.World, slot, sys.path(l))
	raise(l, err)
	switch f := v.Field; {
	case f.Literal:
		return push(l, fromVariable(schema.Literal(v.Text()).Value()))
	case f.Kind == schema.Number || f.Kind == schema.Int:
		return push(l, lua.LNumber(v.Number()))
	case f.Kind == schema.Bool:
		return push(l, lua.LBool(v.Bool()))
	case f.Kind == schema.Vector:
		return push(l, sys.vector(v.Vec3(), len(f.Fields)))
	case f.Kind == schema.Entity:
		return push(l, sys.wrap(v.Entity()))
	case f.Kind == schema.Text:
		return push(l, lua.LString(v.Text()))
	}
	text := action.Spell(v)
	sys.budget.admitText(l, len(text))
	return push(l, lua.LString(text))
}

func (sys *system) set(l *lua.LState, slot scene.Slot) error {
	if l.CheckString(2) == "visible" {
		sys.runner.Step.Change(slot, func(e *scene.Entity) error {
			e.Hidden = !lua.LVAsBool(l.Get(3))
			return nil
		})
		return nil
	}
	p := sys.path(l)
	return sys.change(slot, p, sys.value(l, p, 3, l.GetTop()), 0, "")
}

func (sys *system) change(slot scene.Slot, p schema.Path, v schema.Value, seconds float64, ease action.Ease) error {
	if p.Type != scene.TransformType {
		sys.budget.spent += 50
		if old, err := action.Get(sys.runner.World, slot, p); err == nil {
			sys.budget.store(old.Bytes(), v.Bytes())
		} else { // a map gets another entry
			sys.budget.store(0, 256+len(p.String())+v.Bytes())
		}
	}
	return sys.runner.Tweens.Start(slot, p, v, seconds, ease)
}

// value reads the arguments from first to last as a value for a field.
func (sys *system) value(l *lua.LState, p schema.Path, first, last int) schema.Value {
	f, arg := p.Field, l.Get(first)
	switch number, isNumber := arg.(lua.LNumber); {
	case f.Literal:
		return f.Of(schema.LiteralOf(checkVariable(l, first)))
	case f.Kind == schema.Number && isNumber:
		return f.Of(float64(number))
	case f.Kind == schema.Text:
		return f.Of(checkVariable(l, first).String())
	case f.Kind == schema.Entity && arg == lua.LNil:
		return f.Zero()
	case f.Kind == schema.Entity && arg.Type() == lua.LTUserData:
		return f.Of(checkID(l, first))
	case f.Kind == schema.Vector && (arg.Type() == lua.LTTable || isNumber && last > first):
		point, _ := sys.point(l, first)
		if len(f.Fields) == 2 {
			return f.Of(point.Vec2())
		}
		return f.Of(point)
	}
	v, err := action.ParseValue(sys.runner.World.Context(scene.Root), p, checkVariable(l, first).String())
	raise(l, err)
	return v
}
