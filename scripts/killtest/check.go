package main

import (
	"errors"
	"fmt"
	"time"
)

// checkFiles wants each file as the last save left it, or as the one that was cut off would have.
func (t *trial) checkFiles() error {
	if !t.unanswered.IsZero() && t.unanswered.Before(t.killed) {
		t.inSave = 1
	}
	var failures []error
	for _, s := range t.scenes {
		found, err := s.read(t.project)
		if err == nil && !found.equal(s.versions[s.saved].state) && !found.equal(s.versions[s.saving].state) {
			err = fmt.Errorf("it has %v, which no save wrote", found)
		}
		if err != nil {
			t.damaged++
			failures = append(failures, fmt.Errorf("the file of %s is damaged: %w", s.name, err))
		}
	}
	return errors.Join(failures...)
}

// checkRecovered wants each scene as some edit left it, with none after that one saved or past the allowance.
func (t *trial) checkRecovered() error {
	var failures []error
	for _, s := range t.scenes {
		found, err := s.read(t.project)
		kept := len(s.versions) - 1
		for kept >= s.saved && !found.equal(s.versions[kept].state) {
			kept--
		}
		if err != nil || kept < s.saved {
			t.damaged++
			failures = append(failures, errors.Join(fmt.Errorf("%s is recovered as %v, which no edit since its save made", s.name, found), err))
			continue
		}
		for i := s.saved + 1; i < len(s.versions) && !s.versions[i].done.IsZero(); i++ {
			age := t.killed.Sub(s.versions[i].done)
			if age >= t.allowance && i > s.saving {
				t.atStake = 1
			}
			if i <= kept {
				continue
			}
			if t.lost, t.oldest = t.lost+1, max(t.oldest, age); age >= t.allowance {
				t.overdue++
				failures = append(failures, fmt.Errorf("%s lost its edit %d, made %v before the kill", s.name, i, age.Round(time.Millisecond)))
			}
		}
	}
	return errors.Join(failures...)
}
