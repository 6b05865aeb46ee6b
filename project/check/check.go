// Package check finds what is wrong with a scene or a project, and offers
// fixes. Each check is one file that registers itself. It changes nothing: a
// fix is an [edit.Op] for the caller to carry out.
package check

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/merge"
)

// Problem is one finding.
type Problem struct {
	Error bool   // it fails `plinth check`; otherwise it is a warning
	File  string // where it is, if it is not in the open scene
	Slot  scene.Slot
	Text  string
	Cause error // of which Text tells, or nil
	// Fixes are the ways to put it right, the likeliest first.
	Fixes []Fix
	// Conflict marks a choice that only the designer can make.
	Conflict bool
}

// Fix is an edit, or for what lies outside the scene, a console command.
type Fix struct {
	Title, Tip string
	Op         edit.Op
	Command    string
}

// Check begins a scan of a scene, and returns what looks at each entity in turn, the settings first.
type Check func(d *edit.Document, report func(Problem)) func(slot scene.Slot, e *scene.Entity)

var checks []Check

// Register adds a check. Call it at start-up.
func Register(c Check) { checks = append(checks, c) }

// Scan runs the checks over a scene in as many steps as the caller likes. It is void once the scene has changed.
type Scan struct {
	doc      *edit.Document
	visitors []func(scene.Slot, *scene.Entity)
	next     scene.Slot
	found    []Problem
}

// NewScan looks at nothing yet.
func NewScan(d *edit.Document) *Scan {
	s := &Scan{doc: d}
	for _, begin := range checks {
		s.visitors = append(s.visitors, begin(d, func(p Problem) {
			p.Slot = s.next
			s.found = append(s.found, p)
		}))
	}
	return s
}

// Step looks at up to n more entities. After the last it returns true, and the problems: conflicts, other errors, then warnings.
func (s *Scan) Step(n int) ([]Problem, bool) {
	for ; int(s.next) < s.doc.Scene.Slots(); s.next++ {
		n--
		if n < 0 {
			return nil, false
		}
		if e := s.doc.Scene.At(s.next); e != nil {
			for _, visit := range s.visitors {
				visit(s.next, e)
			}
		}
	}
	sortProblems(s.found)
	return s.found, true
}

// sortProblems puts conflicts first, then other errors, then warnings.
func sortProblems(problems []Problem) {
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(b.weight(), a.weight()) })
}

func (p *Problem) weight() int {
	switch {
	case p.Conflict:
		return 2
	case p.Error:
		return 1
	}
	return 0
}

// Scene returns all the problems of a scene.
func Scene(d *edit.Document) []Problem {
	problems, _ := NewScan(d).Step(d.Scene.Slots())
	return problems
}

// Where names the problem's file, or its entity in the scene that was scanned.
func (p *Problem) Where(d *edit.Document) string {
	if p.File != "" {
		return p.File
	}
	return merge.Title(d.Scene, p.Slot)
}

// Change is the fix that hands a copy of one record to fix.
func Change(title string, slot scene.Slot, fix func(*scene.Entity)) Fix {
	return Fix{Title: title, Op: edit.Op{Label: title, Run: func(e *edit.Edit) error {
		if e.Scene.At(slot) == nil { // another fix has taken it
			return nil
		}
		entity := e.Scene.At(slot).Copy()
		fix(entity)
		return e.Put(slot, entity)
	}}}
}

// Refix carries out a fix of a problem that an older scan found, if the entity still has that problem.
func Refix(d *edit.Document, slot scene.Slot, text, title string) error {
	for _, p := range Scene(d) {
		for _, fix := range p.Fixes {
			if p.Slot == slot && p.Text == text && fix.Title == title {
				return d.Do(fix.Op)
			}
		}
	}
	return nil
}
