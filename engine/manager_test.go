package engine

import (
	"errors"
	"strings"
	"testing"
)

// recorded returns managers a, b and c that note what is done to them. The one named does so in its Start.
func recorded(log *[]string, name string, start func() error) (list []Manager) {
	for _, each := range []string{"a", "b", "c"} {
		list = append(list, Manager{
			Name: each,
			Start: func() error {
				*log = append(*log, "+"+each)
				if each == name {
					return start()
				}
				return nil
			},
			Stop: func() { *log = append(*log, "-"+each) },
		})
	}
	return list
}

func TestManagersStopInReverseAndOnlyOnce(t *testing.T) {
	var log []string
	var running managers
	if err := running.start(recorded(&log, "", nil)); err != nil {
		t.Fatal(err)
	}
	running.stop()
	running.stop()
	if got := strings.Join(log, " "); got != "+a +b +c -c -b -a" {
		t.Error(got)
	}
}

func TestAManagerThatFailsStopsThoseBeforeIt(t *testing.T) {
	var log []string
	cause := errors.New("no device")
	err := new(managers).start(recorded(&log, "c", func() error { return cause }))
	if got := strings.Join(log, " "); got != "+a +b +c -b -a" || !errors.Is(err, cause) || !strings.Contains(err.Error(), "the c") {
		t.Errorf("%s, with error %v", got, err)
	}
}

func TestAManagerThatPanicsStopsThoseBeforeIt(t *testing.T) {
	var log []string
	defer func() {
		if got := strings.Join(log, " "); recover() == nil || got != "+a +b -a" {
			t.Error(got)
		}
	}()
	_ = new(managers).start(recorded(&log, "b", func() error { panic("broken") }))
}
