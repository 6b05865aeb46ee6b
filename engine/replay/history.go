package replay

import (
	"cmp"
	"slices"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/scene"
)

// History is all that has gone into a game, so that it can be taken to any of its steps: it goes back to a checkpoint, and plays the input again.
type History struct {
	recorder
	// Reenter runs the scene of an earlier visit from its start again, and calls Enter.
	Reenter func(visit int) error

	end         int // the steps that the tape has
	touches     int // of the controls, when the tape began to play
	checkpoints checkpoints
	edits       []edit    // of the level that runs, by step
	commands    []command // by step
	commanded   int       // those that have been carried out
	busy        bool      // what changes the scene now is no edit
	former      []geom.Vec3
}

// edit is what the designer has changed between two steps.
type edit struct {
	step  int
	patch scene.Patch
}

// command is something else that the designer has done then. It counts as input.
type command struct {
	step int
	run  func() error
}

// NewHistory follows a host, which must not have begun. Enter must be called for each level that it runs.
func NewHistory(host *play.Host) *History {
	h := &History{recorder: recorder{host: host}}
	host.Observer = h
	return h
}

// Enter tells of a level that has just been started.
func (h *History) Enter(l *play.Level, name string) {
	h.enter(l, name)
	h.edits, h.checkpoints, h.former = nil, nil, nil
	h.checkpoints.take(l, h.now, 0)
	l.World.OnFollow = func(p scene.Patch) {
		if !h.busy && len(p) > 0 {
			h.edits = append(h.edits, edit{h.now, slices.Clone(p)})
		}
	}
}

// Now returns the steps that have been run, in all the game's levels.
func (h *History) Now() int { return h.now }

// Visits counts the levels that have been entered up to now.
func (h *History) Visits() int { return len(h.visits) }

// End returns how many steps there is input for. It is more than Now after a rewind.
func (h *History) End() int { return h.end }

// Load gives the game a tape of so many steps, which plays until the player touches the controls.
func (h *History) Load(tape *input.Tape, steps int) {
	h.tape, h.end, h.touches = tape.Before(steps), steps, h.host.Input.Touches()
}

// Command carries out something that the designer does to the game, such as sending a message, and again whenever this step is replayed.
func (h *History) Command(run func() error) error {
	if h.busy {
		return run()
	}
	h.commands = slices.Insert(h.commands, h.commanded, command{h.now, run})
	return h.runCommands()
}

// Commanded reports whether there have been any.
func (h *History) Commanded() bool { return h.commanded > 0 }

func (h *History) runCommands() (err error) {
	defer h.work()()
	for h.commanded < len(h.commands) && h.commands[h.commanded].step <= h.now {
		h.commanded++
		err = cmp.Or(err, h.commands[h.commanded-1].run())
	}
	return err
}

func (h *History) work() (done func()) {
	before := h.busy
	h.busy = true
	return func() { h.busy = before }
}

// BeforeStep makes it a [play.Observer].
func (h *History) BeforeStep() {
	in := &h.host.Input
	if h.now < h.end && in.Touches() != h.touches {
		h.tape, h.end, h.commands, h.former = h.tape.Before(h.now), h.now, h.commands[:h.commanded], nil
	}
	if h.checkpoints.due(h.now) && h.level.World.Scene.Open() == nil && !h.isCommanded(h.now) {
		h.checkpoints.take(h.level, h.now, len(h.edits))
	}
	_ = h.runCommands() // what went wrong has been told, the first time
	if h.now == h.end {
		h.tape.Record(h.now, in)
		h.end, h.former = h.end+1, nil
	}
	in.Play(&h.tape, h.now)
	h.busy = true
}

// isCommanded reports whether a step has any commands. A checkpoint must come before them.
func (h *History) isCommanded(step int) bool {
	return h.commanded > 0 && h.commands[h.commanded-1].step == step
}

// AfterStep makes it a [play.Observer].
func (h *History) AfterStep() {
	h.recorder.AfterStep()
	h.busy = false
}

// Seek pauses the game at a step up to End. Edits that were made after it stay, as if they had been made then. No transaction may be open.
func (h *History) Seek(step int) (err error) {
	step, h.touches = min(max(step, 0), h.end), h.host.Input.Touches()
	h.host.Quiet = true
	defer func() {
		h.host.Quiet, h.level.Quiet = false, false
		for _, r := range play.Systems[play.Rewinder](h.level) {
			r.Rewound()
		}
		h.host.Pause(true)
	}()
	var pending []edit
	if step < h.now {
		if pending, err = h.goBack(step); err != nil {
			return err
		}
	}
	for level := h.level; ; {
		for ; len(pending) > 0 && level == h.level && (pending[0].step <= h.now || h.now == step); pending = pending[1:] {
			level.World.WriteBack()
			level.World.Scene.Reapply(pending[0].patch, false)
			level.CatchUp() // which lists it again
		}
		if h.now == step {
			_ = h.runCommands() // likewise
			return nil
		}
		_ = h.host.Step(nil) // play has gone on from any failure before
	}
}

// goBack goes to the last checkpoint up to a step, and returns the edits that have been made since that.
func (h *History) goBack(step int) (pending []edit, err error) {
	defer h.work()()
	i := len(h.visits) - 1
	for h.visits[i].first > step {
		i--
	}
	v, former := h.visits[i], h.former
	if i == len(h.visits)-1 {
		c := h.checkpoints.backTo(step)
		h.level.Restore(c.Checkpoint)
		h.now, pending, h.edits = c.step, slices.Clone(h.edits[c.edits:]), h.edits[:c.edits]
		h.current().route = v.route[:min(len(v.route), h.now-v.first)]
	} else {
		visits, now, game := h.visits, h.now, h.host.Game.Checkpoint()
		h.visits, h.now, former = slices.Clone(visits[:i]), v.first, nil
		v.game()
		if err := h.Reenter(i); err != nil {
			h.visits, h.now = visits, now
			game()
			return nil, err
		}
	}
	h.former = former
	if former == nil {
		h.former = slices.Clone(v.route)
	}
	h.goals = h.goals[:len(h.host.Game.Reached)]
	h.commanded, _ = slices.BinarySearchFunc(h.commands, h.now, func(c command, step int) int { return cmp.Compare(c.step, step) })
	return pending, nil
}

// Route returns where the player has been in this level, after each step. The caller must not change it.
func (h *History) Route() []geom.Vec3 { return h.current().route }

// Former returns how that went on before it was rewound, or nil.
func (h *History) Former() []geom.Vec3 { return h.former[min(len(h.former), len(h.Route())):] }

// Trail is what the input that is still to come would do.
type Trail struct {
	Points []geom.Vec3 // of the player, after each step
	Goals  []content.ReachedGoal
	Leaves bool // it ends with a restart, or a switch of scenes
}

// Predict plays that input for as long as more says, and puts all back. A drag may be under way.
func (h *History) Predict(more func(steps int) bool) (t Trail) {
	l, in, editor := h.level, &h.host.Input, h.level.Editor
	defer h.work()()
	defer l.World.Scene.Suspend()()
	saved := l.Checkpoint()
	l.Editor, l.Quiet = nil, true
	defer func() {
		l.Restore(saved)
		l.Editor, l.Quiet = editor, false
		in.Play(nil, 0)
	}()
	for step := h.now; step < h.end && !t.Leaves && more(step-h.now); step++ {
		in.Play(&h.tape, step)
		err := l.Step()
		at, ok := h.place()
		if err != nil || !ok {
			break
		}
		t.Points, t.Leaves = append(t.Points, at), l.Ending()
		for _, goal := range l.Game.Reached[len(h.goals)+len(t.Goals):] {
			t.Goals = append(t.Goals, content.ReachedGoal{Entity: goal.Entity, Name: goal.Name, Step: step + 1})
		}
	}
	return t
}
