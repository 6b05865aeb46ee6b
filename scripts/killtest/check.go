package main

import (
	"errors"
	"fmt"
	"time"
)

// checkFiles wants all files as the last save left them, or all as the one that was cut off would have.
func (t *trial) checkFiles() error {
	if !t.unanswered.IsZero() && t.unanswered.Before(t.killed) {
		t.inSave = 1
	}
	var failures []error
	var behind, ahead []string // of the save that was cut off
	for _, d := range t.documents {
		found, err := d.read(t.project)
		isOld, isNew := found.equal(d.versions[d.saved].state), found.equal(d.versions[d.saving].state)
		switch {
		case err == nil && !isOld && !isNew:
			err = fmt.Errorf("it has %v, which no save wrote", found)
		case err != nil || d.atOnce():
		case !isNew:
			behind = append(behind, d.name)
		case !isOld:
			ahead = append(ahead, d.name)
		}
		if err != nil {
			t.damaged++
			failures = append(failures, fmt.Errorf("the file of %s is damaged: %w", d.name, err))
		}
	}
	if t.inSave == 1 && len(behind)+len(ahead) > 1 {
		t.inSaveOfSeveral = 1
	}
	if behind != nil && ahead != nil {
		t.damaged++
		failures = append(failures, fmt.Errorf("a save has written %q, and not %q", ahead, behind))
	}
	return errors.Join(failures...)
}

// checkRecovered wants each document as some edit left it, with none after that one saved or past the allowance.
func (t *trial) checkRecovered() error {
	var failures []error
	for _, d := range t.documents {
		found, err := d.read(t.project)
		kept := len(d.versions) - 1
		for kept >= d.saved && !found.equal(d.versions[kept].state) {
			kept--
		}
		if err != nil || kept < d.saved {
			t.damaged++
			failures = append(failures, errors.Join(fmt.Errorf("%s is recovered as %v, which no edit since its save made", d.name, found), err))
			continue
		}
		for i := d.saved + 1; i < len(d.versions) && !d.versions[i].done.IsZero(); i++ {
			age := t.killed.Sub(d.versions[i].done)
			if age >= t.allowance && i > d.saving {
				t.atStake = 1
			}
			if i <= kept {
				continue
			}
			t.lost, t.oldest = t.lost+1, max(t.oldest, age)
			if age >= t.allowance {
				t.overdue++
				failures = append(failures, fmt.Errorf("%s lost its edit %d, made %v before the kill", d.name, i, age.Round(time.Millisecond)))
			}
		}
	}
	return errors.Join(failures...)
}
