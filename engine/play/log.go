package play

import "plinth/engine/scene"

// logLength is how many entries a Log keeps.
const logLength = 1000

// Log is the latest things that have happened in a game, for the designer. The zero Log is empty.
type Log struct {
	entries []Entry // only ever appended to, so that a copy of the Log stays as it was
}

// Entry is one thing that has happened to an entity.
type Entry struct {
	Seconds float64 // since its level began
	Entity  scene.ID
	Name    string
	What    string
	Why     string // a condition with its variables' values, or empty
	Skipped bool   // that condition did not hold
}

// Add drops the oldest entry, if it must.
func (g *Log) Add(e Entry) {
	if len(g.entries) == 2*logLength {
		g.entries = append(make([]Entry, 0, 2*logLength), g.entries[logLength:]...)
	}
	g.entries = append(g.entries, e)
}

// Len returns the number of entries that are kept.
func (g *Log) Len() int { return min(len(g.entries), logLength) }

// Latest returns the entry that has i after it.
func (g *Log) Latest(i int) Entry { return g.entries[len(g.entries)-1-i] }

// Text tells what has happened, and why.
func (e *Entry) Text() string {
	switch {
	case e.Skipped:
		return e.What + ": not run, as it needs " + e.Why
	case e.Why != "":
		return e.What + ": since " + e.Why
	}
	return e.What
}
