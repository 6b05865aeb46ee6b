package logging

import (
	"log/slog"
	"strings"
	"testing"
)

func TestATerminalShowsOnlyWarningsAndErrors(t *testing.T) {
	var out strings.Builder
	log := slog.New(To(Printer(&out)))
	log.Info("saved")
	log.Warn("100% full")
	log.With("scene", "cave").Error("failed", "line", 4)
	if want := "warning: 100% full\nerror: failed scene=cave line=4\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
