package script

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"plinth/engine/scene"
)

// instance is the script of one entity.
type instance struct {
	*Script
	entity  scene.ID
	program *Program // that has been run, or nil
	env     *lua.LTable
	inputs  *lua.LTable
	initial map[string]lua.LValue // its globals and top-level locals, as the file's top level left them
	workers []*worker             // that wait

	started  bool
	updating bool // its update waits
	stopped  bool // by an error, until its file changes
}

// locals returns the top-level locals that its functions use, by name.
func (in *instance) locals() map[string]*lua.Upvalue {
	found := map[string]*lua.Upvalue{}
	in.eachLocal(func(name string, at **lua.Upvalue) { found[name] = *at })
	return found
}

func (in *instance) eachLocal(visit func(name string, at **lua.Upvalue)) {
	seen := map[*lua.LFunction]bool{}
	var walk func(lua.LValue)
	walk = func(v lua.LValue) {
		f, ok := v.(*lua.LFunction)
		if !ok || f.IsG || seen[f] {
			return
		}
		seen[f] = true
		for i, name := range f.Proto.DbgUpvalues {
			visit(name, &f.Upvalues[i])
			walk(f.Upvalues[i].Value())
		}
	}
	for key, v := in.env.Next(lua.LNil); key != lua.LNil; key, v = in.env.Next(key) {
		walk(v)
	}
}

// isCode reports whether a value is a function, or a table of them.
func isCode(v lua.LValue) (code bool) {
	if t, ok := v.(*lua.LTable); ok {
		t.ForEach(func(_, member lua.LValue) { code = code || member.Type() == lua.LTFunction })
	}
	return code || v.Type() == lua.LTFunction
}

// reload calls run, which runs the file's top level, and keeps the tables and whatever else play has changed.
// So a constant takes its new value, and a counter goes on.
func (in *instance) reload(run func()) {
	isState := func(name string, v lua.LValue) bool {
		return !isCode(v) && v != in.inputs && (v != in.initial[name] || v.Type() == lua.LTTable)
	}
	locals, globals := in.locals(), map[string]lua.LValue{}
	maps.DeleteFunc(locals, func(name string, u *lua.Upvalue) bool { return !isState("local "+name, u.Value()) })
	in.env.ForEach(func(key, v lua.LValue) {
		if name, ok := key.(lua.LString); ok && isState(string(name), v) {
			globals[string(name)] = v
		} else if v.Type() == lua.LTFunction {
			in.env.RawSet(key, lua.LNil)
		}
	})
	run()
	initial := map[string]lua.LValue{}
	in.env.ForEach(func(key, v lua.LValue) {
		if name := key.String(); globals[name] != v {
			initial[name] = v
		}
	})
	in.eachLocal(func(name string, at **lua.Upvalue) {
		if *at != locals[name] {
			initial["local "+name] = (*at).Value()
		}
		if locals[name] != nil {
			*at = locals[name]
		}
	})
	for name, v := range globals {
		in.env.RawSetString(name, v)
	}
	in.initial = initial
}
