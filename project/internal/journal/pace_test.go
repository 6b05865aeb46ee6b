package journal

import (
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestAHugeRecordStandsAsideForOneFrameAtMost(t *testing.T) {
	for name, c := range map[string]struct {
		entities  int
		awaited   bool
		sinceEdit time.Duration
		want      time.Duration
	}{
		"under a stream of edits":    {entities: huge + 1, want: frame},
		"in the middle of the frame": {entities: huge + 1, sinceEdit: frame / 4, want: frame * 3 / 4},
		"after the frame":            {entities: huge + 1, sinceEdit: frame},
		"while somebody waits":       {entities: huge + 1, awaited: true},
		"but not a small one":        {entities: huge},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { // whose clock moves only in a sleep
				log, start := new(Log), time.Now()
				w := (&pace{log: log, hurried: c.awaited}).writer(io.Discard, c.entities)
				for range 10 {
					log.edited = time.Now().Add(-c.sinceEdit)
					if _, err := io.WriteString(w, "text"); err != nil {
						t.Fatal(err)
					}
				}
				if got := time.Since(start); got != c.want {
					t.Errorf("it waited %v, want %v", got, c.want)
				}
			})
		})
	}
}
