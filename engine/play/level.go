package play

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"reflect"

	"plinth/engine/debugdraw"
	"plinth/engine/input"
	"plinth/engine/internal/checkpoint"
	"plinth/engine/scene"
	"plinth/engine/task"
	"plinth/engine/variable"
	"plinth/engine/world"
	"plinth/internal/logging"
)

// Level is a scene that runs. It belongs to one goroutine, and all its memory goes with it.
type Level struct {
	World *world.World
	Input *input.Actions // whose EndStep the caller must call after each step
	Tasks task.Queue
	Steps int // that have been run
	// Preview is nil unless the world is one that is being edited.
	Preview *Preview
	Sound   Sound
	// Outlines asks the systems to draw the shapes that they simulate.
	Outlines bool
	Editor   Editor // or nil
	// Quiet is for steps that nobody watches: they make no sound, and print nothing.
	Quiet bool
	// Game is a Host's, or else the level's own.
	Game    *Game
	log     *slog.Logger
	plugins []Plugin
	systems []System
	frame   Frame
	pool    task.Pool[Step]
	steps   []*Step
	drawn   debugdraw.Buffer // by the step that is running
	planned error
	next    string
	again   bool // a restart has been asked for
	begun   bool
	opening error // of the reactors, before the first step
	serial  Step  // theirs
	warned  map[string]bool

	saver     checkpoint.Saver
	spawner   scene.Spawner
	subtree   []scene.Slot           // scratch
	listeners map[reflect.Type][]any // each a func of that type
}

// Start runs a world, which becomes the level's own, with the registered plugins and any more.
func Start(w *world.World, in *input.Actions, log *slog.Logger, more ...Plugin) *Level {
	w.Run()
	if w.Variables == nil {
		w.Variables = new(variable.Table)
	}
	return newLevel(w, in, log, nil, inTurn(more))
}

func newLevel(w *world.World, in *input.Actions, log *slog.Logger, preview *Preview, plugins []Plugin) *Level {
	l := &Level{World: w, Input: in, Preview: preview, log: log, plugins: plugins, warned: map[string]bool{}, listeners: map[reflect.Type][]any{}}
	l.Game = &Game{Variables: w.Variables}
	l.frame = Frame{World: w, Input: in, Tasks: &l.Tasks, level: l}
	for _, p := range l.plugins {
		l.systems = append(l.systems, p.Start(l))
	}
	return l
}

// Time returns the seconds that the level has run.
func (l *Level) Time() float64 { return Duration(l.Steps) }

// Step runs one step.
func (l *Level) Step() error {
	l.Begin()
	return l.Finish()
}

// Begin starts a step's tasks on the other cores. Until Finish the caller may read the World, as to draw it, and must not change it or the Input.
func (l *Level) Begin() {
	if !l.begun && l.Preview == nil {
		l.begun, l.opening = true, l.React()
	}
	for _, s := range l.steps {
		l.pool.Put(s)
	}
	l.steps, l.frame.turn = l.steps[:0], ""
	l.Tasks.Reset()
	l.drawn.Clear()
	l.planned = logging.Catch(l.plan)
	l.Tasks.Start()
}

func (l *Level) plan() error {
	for i, system := range l.systems {
		before := len(l.steps)
		l.frame.plugin, l.frame.since, l.frame.gate = &l.plugins[i], before, noGate
		system.Plan(&l.frame)
		if l.plugins[i].Moves > 0 && len(l.steps) > before {
			l.frame.turn = l.plugins[i].Name
		}
	}
	return nil
}

// Finish waits for the step and makes it the present. If a task has panicked, the World stays as it was and the error names its entity.
func (l *Level) Finish() error {
	if err := cmp.Or(l.explain(l.Tasks.Wait()), l.explainPlan()); err != nil {
		if l.Preview == nil {
			l.World.DiscardMoves()
		}
		return err
	}
	if l.Preview != nil {
		l.Steps++
		return logging.Catch(l.finishSystems)
	}
	l.spawner.Recycle(l.World.Scene, func(slot scene.Slot) { l.World.Concealed().Put(slot, false) })
	failed := cmp.Or(l.opening, l.applyEffects())
	l.CatchUp()
	failed, l.opening = cmp.Or(failed, l.react(l.Steps+1)), nil
	l.CatchUp()
	failed = cmp.Or(failed, logging.Catch(l.resolve))
	l.World.Debug.Follow(&l.drawn)
	l.Steps++
	return cmp.Or(l.World.Swap(&l.Tasks), failed, logging.Catch(l.finishSystems))
}

// applyEffects returns the first panic. Other errors are warnings.
func (l *Level) applyEffects() (failed error) {
	for _, s := range l.steps {
		for _, e := range s.effects {
			err := logging.Catch(func() error { return e.do(l) })
			if _, panicked := errors.AsType[*logging.Panic](err); panicked {
				failed = cmp.Or(failed, l.about(s, e.subject, err))
			} else if err != nil {
				l.Warn(l.about(s, e.subject, err).Error())
			}
		}
	}
	return failed
}

func (l *Level) resolve() error {
	l.World.RetryBlocked()
	for again := true; again; {
		again = false
		for _, system := range l.systems {
			if resolver, ok := system.(Resolver); ok {
				again = resolver.Resolve(&l.serial) || again
			}
		}
	}
	return nil
}

func (l *Level) finishSystems() error {
	for _, system := range l.systems {
		if finisher, ok := system.(Finisher); ok {
			finisher.Finish()
		}
	}
	return nil
}

// Close ends the level, which must take no more steps.
func (l *Level) Close() {
	for _, system := range l.systems {
		if closer, ok := system.(Closer); ok {
			closer.Close()
		}
	}
	l.systems = nil
}

func (l *Level) explain(err error) error {
	if failure, ok := errors.AsType[*task.Failure](err); ok {
		for _, s := range l.steps {
			if s.id == failure.Task {
				return l.about(s, s.Subject, failure.Err)
			}
		}
	}
	return err
}

func (l *Level) explainPlan() error {
	if l.planned == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", l.frame.plugin.Name, l.planned)
}

func (l *Level) about(s *Step, subject scene.Slot, err error) error {
	if subject == scene.Root || l.World.Scene.At(subject) == nil {
		return fmt.Errorf("%s: %w", s.plugin.Name, err)
	}
	return fmt.Errorf("the %s of %s: %w", s.plugin.Name, l.World.Scene.Path(subject), err)
}

func (l *Level) change(slot scene.Slot, change func(*scene.Entity) error) error {
	w := l.World
	old := w.Scene.At(slot)
	if old == nil {
		return nil // it has been destroyed
	}
	e, now := old.Copy(), *w.NextLocal(slot)
	e.Transform = now
	if err := change(e); err != nil {
		return err
	}
	for _, c := range e.Components {
		if err := c.Type.Check(c.Data); err != nil {
			return err
		}
	}
	if e.Transform != now {
		*w.Move(slot) = e.Transform
	}
	e.ID, e.Parent, e.Order, e.Transform = old.ID, old.Parent, old.Order, old.Transform
	if !e.Equal(old) {
		w.Scene.Amend(slot, e)
	}
	return nil
}

// Ending reports whether a task has asked for another scene, or for this one again.
func (l *Level) Ending() bool { return l.next != "" || l.again }

// TakeSwitch returns, once, the scene that a task has asked for; otherwise "".
func (l *Level) TakeSwitch() (name string) {
	name, l.next = l.next, ""
	return name
}

// Memory is what a level holds.
type Memory struct {
	Scratch task.Usage // bytes in the arenas, in the last step
	Pooled  task.Usage // objects
	World   int        // bytes
}

// Memory tells of the last step. Call it between steps.
func (l *Level) Memory() Memory { return Memory{l.Tasks.Scratch(), l.pool.Usage(), l.World.Bytes()} }

func (m Memory) String() string {
	return fmt.Sprintf("arena %.1f of %.1f KiB, pools %d of %d objects, world %.1f MiB",
		float64(m.Scratch.Used)/(1<<10), float64(m.Scratch.Held)/(1<<10), m.Pooled.Used, m.Pooled.Held, float64(m.World)/(1<<20))
}

// SystemOf returns a level's system of that type; false if it has none, as when it has been closed.
// While a level starts, it has those that take an earlier turn.
func SystemOf[T System](l *Level) (system T, ok bool) {
	for _, each := range l.systems {
		system, ok = each.(T)
		if ok {
			break
		}
	}
	return system, ok
}

// WarnOf is [Step.Warn] for a Finisher, about the component of that name.
func (l *Level) WarnOf(slot scene.Slot, component string, err error) {
	l.Warn("the " + component + " of " + l.World.Scene.Path(slot) + ": " + err.Error())
}

// Warn tells the designer of something, once. No task may call it.
func (l *Level) Warn(text string) {
	if !l.warned[text] && !l.Quiet {
		l.warned[text] = true
		l.log.Warn(text)
	}
}

// Print writes a line to the designer's console. No task may call it.
func (l *Level) Print(text string) {
	if !l.Quiet {
		l.log.Info(text)
	}
}

// Duration returns the seconds that some steps take. Whole seconds come out exact.
func Duration(steps int) float64 { return float64(steps) / (1 / Seconds) }
