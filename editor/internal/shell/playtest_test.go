package shell

import (
	"testing"
	"time"

	"plinth/engine/geom"
)

// chasm has a gap of 2 m between the player and the Goal.
func chasm(t *testing.T) *user {
	return editing(t, "shape box -3 -1 -2 3 0 3", "shape box -3 -1 -14 3 0 -4", "set name Far", "add goal Exit", "move 0 0 -8", "add walker Player", "save")
}

func (u *user) leap() { u.run("hold forward", "step 30", "hold jump", "step 120") }

func TestThePanelRecordsAPlaytestThatIsRecoveredAndReplayedAfterAnEdit(t *testing.T) {
	u := chasm(t)
	u.run("panel Playtests")
	u.click("Playtests/record")
	u.leap()
	u.press("F5")
	u.enter("Playtests/list/main run/name", "leap")
	u = u.died()
	u.click("Banner/Recover")
	test, err := u.Session.Workspace.Playtests.Find("leap")
	u.check(err)
	u.run("select Far", "move 0 0 -2")
	for i := 0; i < 1000 && !test.Failed(); i++ {
		u.wait(time.Second)
	}
	wantIn(t, test.Summary(), "no longer reaches Exit")
}

func TestTheSliderRewindsAndATweakMadeThereIsKept(t *testing.T) {
	u := chasm(t)
	u.run("select Far", "move 0 0 -2", "select Player", "play")
	u.leap()
	slider := u.rect("Rewind/time")
	u.drag(u.at("Rewind/time"), geom.Vec2{slider.X + slider.W/10, slider.Y + 5})
	if now := u.Playing().History.Now(); now < 5 || now > 25 || !u.Playing().Paused() {
		t.Fatalf("a tenth of 150 steps is step %d", now)
	}
	goals := func() int { return len(u.Playing().Trail(func(int) bool { return true }).Goals) }
	want(t, "Goals on the trail", goals(), 0)
	u.enter(components+"Walker/jumpHeight", "3")
	want(t, "Goals on the trail of a higher jump", goals(), 1)
	u.press("F5")
	u.click("Tweaks/Keep")
	u.run("get Walker.jumpHeight")
	wantIn(t, u.said(), "3")
}
