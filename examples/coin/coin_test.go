package coin

import (
	"log/slog"
	"os"
	"testing"

	"plinth/engine/stage"
)

func TestThePlayerCollectsTheCoinsWithinReach(t *testing.T) {
	scenes, err := stage.Open(os.DirFS("../game/level"), slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	scene, err := scenes.Start("main")
	if err != nil {
		t.Fatal(err)
	}
	// The player walks along x = 0 from z = 8, at 4 m/s. Coins are 1 m up, and so are reached
	// from 1.12 m away on the ground: one at z = 3 is, and one that is 1.5 m aside is not.
	scenes.Input.Force("forward", 1)
	for _, c := range []struct{ steps, score int }{{54, 0}, {9, 1}, {120, 1}} {
		for range c.steps {
			if err := scenes.Step(nil); err != nil {
				t.Fatal(err)
			}
		}
		if score, all := Score(scene.Level().World); score != c.score || all != 8 {
			t.Errorf("after %d steps the score is %d of %d, not %d of 8", scene.Level().Steps, score, all, c.score)
		}
	}
}
