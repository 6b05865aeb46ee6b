package shell

import (
	"testing"

	"plinth/editor/command"
	"plinth/engine/schema"
)

// Buzzer has a button.
type Buzzer struct{ Count int }

func init() {
	command.RegisterButtons(schema.Register(Buzzer{}, schema.Info{Help: "For tests."}), func(*command.Session) []command.Button {
		return []command.Button{{Line: "move 0 1 0", Label: "Up"}, {Line: "move 0 0 1", Label: "A label too long to share a line with another"}}
	})
}

func TestAPluginsButtonsRunTheirLines(t *testing.T) {
	u := editing(t, "add empty A", "attach Buzzer")
	u.click(components + "Buzzer/move 0 1 0")
	want(t, "height", u.position("A")[1], 1)
	u.click(components + "Buzzer/move 0 0 1")
	want(t, "depth", u.position("A")[2], 1)
}
