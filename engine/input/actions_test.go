package input

import (
	"testing"

	"plinth/engine/geom"
)

func defaults() *Actions { return &Actions{Bindings: DefaultBindings()} }

func TestAKeyHoldsItsActionByPlaceAndIsPressedOnce(t *testing.T) {
	a := defaults()
	a.Handle(Event{Kind: KeyDown, Key: "Z", Place: "W", Mods: Shift})
	for step := range 3 {
		if !a.Held("forward") || !a.Held("run") || a.Pressed("forward") != (step == 0) {
			t.Errorf("step %d: %+v", step, a)
		}
		a.EndStep()
		a.Handle(Event{Kind: KeyDown, Place: "W", Mods: Shift, Repeat: true})
	}
	a.Release()
	if a.Held("forward") || a.Held("run") {
		t.Error("keys are held after Release")
	}
}

func TestATapBetweenStepsCountsForOne(t *testing.T) {
	a := &Actions{Bindings: Bindings{"fire": {"MouseRight"}}}
	a.Handle(Event{Kind: ButtonDown, Button: Right})
	a.Handle(Event{Kind: ButtonUp, Button: Right})
	pressed := a.Pressed("fire")
	a.EndStep()
	if !pressed || a.Held("fire") {
		t.Errorf("pressed is %t, and then held is %t", pressed, a.Held("fire"))
	}
}

func TestMotionAddsUpUntilAStepUsesItAndAStickStays(t *testing.T) {
	a := defaults()
	a.Look(geom.Vec2{3 * mouseUnit, 0})
	a.Look(geom.Vec2{-mouseUnit, -mouseUnit / 2})
	a.Set("PadLeftX-", 0.25)
	for _, want := range [][3]float64{{2, 0.5, -0.25}, {0, 0, -0.25}} {
		if got := [3]float64{a.Axis("turnLeft", "turnRight"), a.Axis("lookDown", "lookUp"), a.Axis("left", "right")}; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
		a.EndStep()
	}
}

func TestAForcedActionNeedsNoBindingAndIsPressedOnceEachTime(t *testing.T) {
	var a Actions
	for step, value := range []float64{1, 1, 0, 1} {
		a.Force("wave", value)
		if a.Pressed("wave") != (step%3 == 0) {
			t.Errorf("step %d: pressed is %t", step, a.Pressed("wave"))
		}
		a.EndStep()
	}
}

func TestOwnBindingsReplaceDefaultsActionByAction(t *testing.T) {
	if b := (Bindings{"jump": {"J"}, "run": nil}).WithDefaults(); len(b["jump"]) != 1 || b["run"] != nil || b["back"][0] != "S" {
		t.Errorf("got %v", b)
	}
}

func TestEveryDefaultControlIsKnownInAnyCase(t *testing.T) {
	for _, controls := range DefaultBindings() {
		for _, c := range controls {
			if _, err := ParseControl(string(c)); err != nil {
				t.Error(err)
			}
		}
	}
	if c, _ := ParseControl("padlefty-"); c != "PadLeftY-" {
		t.Errorf("got %q", c)
	}
	if _, err := ParseControl("Spacebar"); err == nil {
		t.Error("Spacebar is a control")
	}
}

func TestTapsInTwoStepsInARowAreTwoPresses(t *testing.T) {
	a := defaults()
	for step := range 2 {
		a.Handle(Event{Kind: KeyDown, Place: "Space"})
		a.Handle(Event{Kind: KeyUp, Place: "Space"})
		if !a.Pressed("jump") {
			t.Errorf("tap %d is no press", step)
		}
		a.EndStep()
	}
}

func TestLettingGoAndPressingAgainBetweenTwoStepsIsAPress(t *testing.T) {
	for name, c := range map[string]struct {
		between func(*Actions)
		pressed bool
	}{
		"the key":      {func(a *Actions) { a.Set("Space", 0); a.Set("Space", 1) }, true},
		"the keyboard": {func(a *Actions) { a.Release(); a.Set("Space", 1) }, true},
		"a second key": {func(a *Actions) { a.Set("PadA", 1); a.Set("Space", 0) }, false},
	} {
		a := defaults()
		a.Set("Space", 1)
		a.EndStep()
		c.between(a)
		if a.Pressed("jump") != c.pressed {
			t.Errorf("%s: pressed is %t", name, !c.pressed)
		}
	}
}
