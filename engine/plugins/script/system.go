package script

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"plinth/engine/action"
	"plinth/engine/asset"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

func init() {
	play.Register(play.Plugin{Name: "Script", Start: func(*play.Level) play.System { return new(system) }})
}

// maxWaiting is the most calls of wait that are under way at a time.
const maxWaiting = 10_000

// system has one Lua state, in which each entity's script has globals of its own.
type system struct {
	runner                 *action.Runner
	state                  *lua.LState // nil until a script needs it
	shared                 *lua.LTable // the metatable of each script's globals
	entityType, vectorType *lua.LTable
	paths                  map[string]schema.Path
	budget                 budget
	roster                 world.Roster
	byEntity               map[scene.ID]*instance
	ordered                []*instance // by slot; nil while out of date
	files                  map[asset.ID]loaded
	reaction               int
	scheduler              scheduler
	random                 rand.PCG
	waiting                int
	current                *worker
}

// loaded is the state of a file when it was last looked at.
type loaded struct {
	program *Program
	problem string
}

func (*system) Plan(*play.Frame) {}

func (sys *system) Follow(r *action.Runner) {
	if sys.reaction != r.Reactions {
		sys.reaction = r.Reactions
		sys.budget.reset()
		sys.followFiles(r)
	}
	sys.roster.Follow(r.World, Type, func(_ scene.Slot, id scene.ID, data schema.Data) {
		now, _ := data.(*Script)
		in := sys.byEntity[id]
		if in != nil && now != nil && in.File == now.File {
			in.Script = now
			sys.fillInputs(in)
			return
		}
		if in != nil {
			sys.halt(in)
			delete(sys.byEntity, id)
			sys.ordered = nil
		}
		if now != nil && now.File != "" {
			sys.add(r, id, now)
		}
	})
}

func (sys *system) add(r *action.Runner, id scene.ID, s *Script) {
	if sys.state == nil {
		sys.byEntity, sys.files = map[scene.ID]*instance{}, map[asset.ID]loaded{}
		sys.budget = budget{Context: context.Background(), held: sys.held}
		sys.open(r)
	}
	in := &instance{Script: s, entity: id}
	sys.byEntity[id], sys.ordered = in, nil
	if _, known := sys.files[s.File]; !known {
		sys.files[s.File] = look(r, s.File)
	}
	sys.load(r, in)
}

func look(r *action.Runner, file asset.ID) (l loaded) {
	var err error
	if l.program, err = (&Script{File: file}).Program(r.World.Assets); err != nil {
		l.problem = err.Error()
	}
	return l
}

func (sys *system) followFiles(r *action.Runner) {
	var changed []asset.ID
	for file, old := range sys.files {
		if now := look(r, file); now != old {
			sys.files[file], changed = now, append(changed, file)
		}
	}
	if changed == nil {
		return
	}
	for _, in := range sys.all() {
		if slices.Contains(changed, in.File) {
			sys.load(r, in)
		}
	}
}

func (sys *system) all() []*instance {
	if sys.ordered == nil {
		for _, listed := range sys.roster.All() {
			if in := sys.byEntity[listed.ID]; in != nil {
				sys.ordered = append(sys.ordered, in)
			}
		}
	}
	return sys.ordered
}

// load has an instance run its file, as that is now. One that cannot be read leaves the version before it running.
func (sys *system) load(r *action.Runner, in *instance) {
	r.Schedule(action.Event{Kind: action.Start, Entity: in.entity}, func() {
		file := sys.files[in.File]
		if file.problem != "" {
			r.Fail(sys.about(in, errors.New(file.problem)))
			return
		}
		if in.env == nil {
			in.env, in.inputs = sys.state.CreateTable(0, 8), sys.state.CreateTable(0, 2)
			in.env.Metatable = sys.shared
			in.env.RawSetString("self", sys.wrap(in.entity))
			in.env.RawSetString("inputs", in.inputs)
			in.env.RawSetString(inputsName, in.inputs)
		}
		in.program, in.stopped = file.program, false
		sys.fillInputs(in)
		top := sys.state.NewFunctionFromProto(in.program.proto)
		top.Env = in.env
		in.reload(func() { sys.run(in, "", top) })
		if !in.started && !in.stopped {
			in.started = true
			sys.call(in, "start")
		}
	})
}

func (sys *system) fillInputs(in *instance) {
	if in.program == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(in.program.inputs)) {
		v := in.program.inputs[name].Value()
		if own, err := in.Inputs[name].Value().As(v.Kind()); err == nil && in.Inputs[name] != "" {
			v = own
		}
		in.inputs.RawSetString(name, fromVariable(v))
	}
}

func (sys *system) Advance(*action.Runner) {
	var dt lua.LValue = lua.LNumber(play.Seconds)
	for _, in := range sys.all() {
		if !in.updating {
			sys.call(in, "update", dt)
		}
	}
}

func (sys *system) Handle(r *action.Runner, e action.Event) {
	in := sys.byEntity[e.Entity]
	if in == nil || e.Kind == action.Changed || in.handler(string(e.Kind)) == nil {
		return
	}
	r.Log(e, Type.Name, "", false)
	if e.Kind == action.Message {
		sys.call(in, "message", lua.LString(e.Name), sys.wrap(e.Other))
	} else {
		sys.call(in, string(e.Kind), sys.wrap(e.Other))
	}
}

// Usables makes it [action.Usables].
func (sys *system) Usables() iter.Seq[scene.Slot] {
	return func(yield func(scene.Slot) bool) {
		for _, in := range sys.all() {
			if in.handler("use") != nil && !yield(sys.runner.World.Scene.Slot(in.entity)) {
				return
			}
		}
	}
}

func (in *instance) handler(name string) *lua.LFunction {
	if in.env == nil || in.stopped {
		return nil
	}
	f, _ := in.env.RawGetString(name).(*lua.LFunction)
	return f
}

func (sys *system) call(in *instance, name string, args ...lua.LValue) {
	if f := in.handler(name); f != nil {
		sys.run(in, name, f, args...)
	}
}

func (sys *system) run(in *instance, handler string, f *lua.LFunction, args ...lua.LValue) {
	sys.proceed(&worker{of: in, handler: handler, first: append([]lua.LValue{f}, args...)})
}

// proceed lets a worker go on until it waits or ends.
func (sys *system) proceed(w *worker) {
	in, r := w.of, sys.runner
	slot, alive := r.Population.Slot(in.entity)
	if !alive {
		return
	}
	steps := 1 // once another has used the step up
	if sys.budget.err == nil {
		r.Step.Blame(Type.Name, slot)
		sys.current = w
		steps = sys.scheduler.resume(w)
		sys.current = nil
	}
	if w.handler == "update" {
		in.updating = steps != finished
	}
	if steps != finished {
		sys.suspend(w, steps)
	} else if w.err != nil {
		sys.fail(w)
	}
}

func (sys *system) suspend(w *worker, steps int) {
	in := w.of
	in.workers = append(in.workers, w)
	sys.waiting++
	held := weak.Make(w) // so that one which is halted is freed before its time
	sys.runner.After(steps, func() {
		if i := slices.Index(in.workers, held.Value()); i >= 0 {
			due := in.workers[i]
			in.workers = slices.Delete(in.workers, i, i+1)
			sys.waiting--
			sys.proceed(due)
		}
	})
}

func (sys *system) fail(w *worker) {
	in, text := w.of, message(w.err)
	if !strings.HasPrefix(text, in.program.name) {
		text = in.program.name + ": " + text
	}
	sys.runner.Fail(sys.about(in, fmt.Errorf("%.500s", text)))
	sys.runner.Level.Game.Log.Add(play.Entry{Seconds: sys.runner.Seconds(), Entity: in.entity, Name: sys.runner.World.Scene.Get(in.entity).Name, What: fmt.Sprintf("Script: %.500s", text)})
	in.started = in.started && w.handler != "start"
	sys.halt(in)
	if sys.budget.full {
		in.started = false
		in.env.ForEach(func(key, _ lua.LValue) {
			if !slices.Contains([]string{"self", "inputs", inputsName}, key.String()) {
				in.env.RawSet(key, lua.LNil)
			}
		})
	}
}

func (sys *system) about(in *instance, err error) error {
	s := sys.runner.World.Scene
	return fmt.Errorf("the Script of %s: %w", s.Path(s.Slot(in.entity)), err)
}

func (sys *system) halt(in *instance) {
	sys.waiting -= len(in.workers)
	in.workers, in.stopped, in.updating = nil, true, false
}

func (sys *system) held() int {
	const callStack = 16 << 10 // bytes of each thread, which the limit on waits bounds
	roots, threads := []lua.LValue{sys.state}, 0
	add := func(w *worker) {
		for _, thread := range w.threads {
			roots = append(roots, thread)
		}
		threads += min(len(w.threads), 1)
	}
	if sys.current != nil {
		add(sys.current)
	}
	for _, in := range sys.byEntity {
		if in.env != nil {
			roots = append(roots, in.env)
		}
		for _, w := range in.workers {
			add(w)
		}
	}
	return sizeOf(roots, maxMemory+threads*callStack) - threads*callStack
}
