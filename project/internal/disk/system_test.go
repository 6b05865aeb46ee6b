package disk

import (
	"errors"
	"io/fs"
	"testing"
	"time"
)

func TestARenameWaitsOutABriefLockButNoOtherFault(t *testing.T) {
	locked := errors.New("in use by another process")
	for _, c := range []struct {
		fault  error
		lasts  time.Duration
		want   error
		atMost time.Duration
	}{
		{locked, time.Second, nil, 2 * time.Second},
		{locked, time.Hour, locked, 3 * time.Second},
		{fs.ErrInvalid, time.Second, fs.ErrInvalid, 0},
	} {
		var clock time.Duration
		err := retry(func() error {
			if clock < c.lasts {
				return c.fault
			}
			return nil
		}, func(err error) bool { return errors.Is(err, locked) }, func(d time.Duration) { clock += d })
		if !errors.Is(err, c.want) || clock > c.atMost {
			t.Errorf("%v for %v: got %v after %v", c.fault, c.lasts, err, clock)
		}
	}
}
