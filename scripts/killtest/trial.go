package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// moment is the kind of time at which a trial kills. Trials take them in turn.
type moment int

const (
	whenIdle     moment = iota // the allowance after the last edit, which is not saved
	duringSave                 // within the time that the save before took
	duringEdits                // long after the last save
	duringEither               // among edits and frequent saves
	moments
)

// trial is one project, edited, killed and recovered.
type trial struct {
	options
	*model
	report
	project    string
	victim     *victim
	saveTook   time.Duration
	unanswered time.Time // when the save that was cut off was asked for
	killed     time.Time
}

// runTrial keeps the project if it fails.
func runTrial(o options, number int) (report, error) {
	dir, err := os.MkdirTemp("", "killtest")
	if err != nil {
		return report{}, err
	}
	t := &trial{options: o, model: newModel(rand.New(rand.NewPCG(o.seed, uint64(number))), o.entities), project: filepath.Join(dir, "project")}
	if err := t.run(moment(number)%moments, dir); err != nil {
		return t.report, fmt.Errorf("%w\n\tthe project is kept in %s", err, t.project)
	}
	return t.report, os.RemoveAll(dir)
}

func (t *trial) run(when moment, home string) (err error) {
	if err := t.call("new", t.project); err != nil {
		return err
	}
	if err := t.writeFirst(t.project); err != nil {
		return err
	}
	if t.victim, err = startVictim(t.options, t.project, home); err != nil {
		return err
	}
	answered := t.play(when)
	if !answered {
		t.victim.kill()
	}
	if err := t.victim.wait(); err != nil {
		return err
	} else if !answered {
		return fmt.Errorf("the editor stopped answering: %s", &t.victim.stderr)
	}
	t.report.kills = 1
	if t.tamper != nil {
		if err := t.tamper(t.project); err != nil {
			return err
		}
	}
	if err := t.call("exec", t.project, "-c", "scenes"); err != nil { // a start ends a save that was cut off
		return err
	}
	if err := t.checkFiles(); err != nil {
		return err
	}
	if err := t.call("exec", t.project, "-c", "recover; save"); err != nil {
		return err
	}
	return t.checkRecovered()
}

func (t *trial) call(args ...string) error {
	if out, err := exec.Command(t.plinth, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("plinth %q: %w: %s", args, err, out)
	}
	return nil
}

func (t *trial) upTo(d time.Duration) time.Duration {
	return time.Duration(t.random.Float64() * float64(d))
}

// play edits and saves until the kill. It reports false, and does not kill, if the editor stops answering before.
func (t *trial) play(when moment) bool {
	if !t.editLarge() || !t.save() || !t.editLarge() {
		return false
	}
	var delay time.Duration
	var next func() bool // is done until it reports false
	switch when {
	case whenIdle:
		delay, next = t.allowance+t.upTo(50*time.Millisecond), func() bool { return false }
	case duringSave:
		for range t.random.IntN(20) { // so that the journal may be on disk, or behind
			if !t.editOnce() {
				return false
			}
		}
		delay, next = t.upTo(t.saveTook), func() bool { t.save(); return false }
	case duringEdits:
		delay, next = 600*time.Millisecond+t.upTo(600*time.Millisecond), t.editOnce
	default:
		delay, next = t.upTo(800*time.Millisecond), func() bool { return t.editOnce() && (t.random.IntN(8) > 0 || t.save()) }
	}
	killed := make(chan time.Time, 1)
	time.AfterFunc(delay, func() { killed <- t.victim.kill() })
	for next() {
	}
	t.killed = <-killed
	return true
}

// editLarge edits until the large scene is unsaved, so that a save takes its time.
func (t *trial) editLarge() bool {
	for large := t.documents[0]; large.last().equal(large.versions[large.saved].state); {
		if !t.editOnce() {
			return false
		}
	}
	return true
}

func (t *trial) editOnce() bool {
	time.Sleep(t.upTo(20 * time.Millisecond))
	line, d := t.edit()
	if d.atOnce() {
		d.saving = len(d.versions) - 1
	}
	d.last().done = t.victim.ask(line)
	if d.last().done.IsZero() {
		return false
	}
	d.saved = d.saving
	t.edits++
	return true
}

func (t *trial) save() bool {
	t.beginSave()
	asked := time.Now()
	done := t.victim.ask("time save")
	if done.IsZero() {
		t.unanswered = asked
		return false
	}
	t.endSave()
	t.saveTook = done.Sub(asked)
	return true
}
