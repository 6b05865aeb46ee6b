package shell

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/viewport"
)

var seeds = flag.Int("seeds", 4, "how many runs of random input to make")

var (
	randomKeys = strings.Fields("Q W E R X Z F H [ ] ` 1 - Esc Esc Esc Enter Enter Tab Shift+Tab Up Down Left Right Delete Backspace F1 F2 F3 Shift+H " +
		"Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+C Ctrl+X Ctrl+V Ctrl+D Ctrl+A Ctrl+G Ctrl+Shift+G Ctrl+P Ctrl+F Keypad1 Keypad5 Keypad7")
	randomTexts = []string{"0", "1e15", "-1e15", "1e-300", "*=2", "a##b", "100%s", "Tür/2", "has:Light", "*"}
	randomLines = []string{"setscene main", "setscene cave", "newscene cave", "deletescene", "closescene", "add path", "add cube", "add spotlight",
		"add camera", "attach Probe", "handle Path 0", "delete", "undo", "unpack", "reloadscene", "resetlayout", "resetkeys", "uiscale 0"}
)

// stumble does one random thing. It keeps buttons down across other things, as a hand can.
func (u *user) stumble(r *rand.Rand) {
	somewhere := func() geom.Vec2 {
		paths := u.paths()
		box := u.Screen
		if len(paths) > 0 && r.IntN(6) > 0 {
			box = u.rect(paths[r.IntN(len(paths))])
		}
		return geom.Vec2{box.X + r.Float64()*box.W, box.Y + r.Float64()*box.H}
	}
	button := input.Button(max(r.IntN(8)-5, 0))
	switch n := r.IntN(40); {
	case n < 12:
		u.clickAt(somewhere(), button)
	case n < 13:
		u.doubleClick(somewhere())
	case n < 16:
		u.holding(input.Mods(r.IntN(8)), func() { u.drag(somewhere(), somewhere()) })
	case n < 18:
		u.pull(somewhere(), somewhere())
	case n < 20:
		u.pull(u.viewMiddle().Add(geom.Vec2{float64(r.IntN(60))}), somewhere())
	case n < 22:
		for b := range input.Buttons {
			u.up(b)
		}
	case n < 23:
		u.grab(somewhere(), button)
	case n < 24:
		u.wheel(float64(r.IntN(21) - 10))
	case n < 26:
		u.write(randomTexts[r.IntN(len(randomTexts))])
	case n < 30:
		u.Run(randomLines[r.IntN(len(randomLines))])
		u.send()
	case n < 31:
		u.resize(float64(640+r.IntN(1000)), float64(400+r.IntN(600)), 1)
	default:
		u.press(randomKeys[r.IntN(len(randomKeys))])
	}
}

func (u *user) viewMiddle() geom.Vec2 {
	return u.View.Corner.Add(u.View.Size.Mul(0.5)).Mul(1 / u.Scale)
}

func TestRandomInputNeverPanicsOrSpoilsTheView(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			u, _ := probing(t)
			u.dropTile()
			r, marks := rand.New(rand.NewPCG(uint64(seed), 0)), new(debugdraw.Buffer)
			for step := range 400 {
				if u.Session.Quitting = false; u.project == nil {
					u.check(u.OpenProject(u.dir(), "", true))
				}
				if r.IntN(5) == 0 {
					u.atOnce(func() { u.stumble(r); u.stumble(r); u.stumble(r) })
				} else {
					u.stumble(r)
				}
				if v := u.Viewport(); v != nil {
					marks.Clear()
					if v.Draw(marks, viewport.FrameStats{}); !v.Camera.Valid() {
						t.Fatalf("after step %d the camera is %+v", step, v.Camera)
					}
				}
			}
		})
	}
}
