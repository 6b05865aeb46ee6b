package trigger_test

import (
	"strings"
	"testing"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/plugins/trigger"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

func TestActionsRunInOrderOnTheirTargetsOrTheTrigger(t *testing.T) {
	l := start(t, vec{0, 0, 0.5}, func(l *level, zone *trigger.Trigger) {
		l.lamp.Hidden = true
		l.lamp.Set(component.ModelType, component.ModelType.New())
		zone.Enter = []action.Action{
			{Do: action.Hide},
			{Do: action.Show, Target: l.lamp.ID},
			{Do: action.Set, Field: "Trigger.by", Value: "Player"},
			{Do: action.Set, Target: l.lamp.ID, Field: "Model.asset", Value: "builtin:cube"},
			{Do: action.Set, Target: l.player.ID, Field: "Transform.position", Value: "1 2 3"},
			{Do: action.Set, Target: l.player.ID, Field: "Transform.position.z", Value: "0.5"},
		}
	})
	zone := scene.Get[trigger.Trigger](l.zone)
	for _, a := range zone.Enter {
		if err := a.Check(l.World, l.Slot(l.zone)); err != nil || l.Now(l.zone).Hidden || !l.Now(l.lamp).Hidden {
			t.Errorf("checking %+v changed something, or gave %v", a, err)
		}
	}
	l.Hold(1, "forward")
	l.Run(1)
	if now := l.Now(l.zone); !now.Hidden || scene.Get[trigger.Trigger](now).By != l.player.ID || zone.By != 0 {
		t.Errorf("the trigger is %+v", now)
	}
	if renderable.Of(l.World).Triangles() != 12 || l.At(l.player) != (vec{1, 2, 0.5}) || len(l.Warnings()) != 0 {
		t.Errorf("%d triangles show, the player is at %v, and it warned %q", renderable.Of(l.World).Triangles(), l.At(l.player), l.Warnings())
	}
}

func TestABadActionIsAWarningThatCheckForetells(t *testing.T) {
	for want, bad := range map[string]action.Action{
		"no scene":          {Do: action.Switch},
		"deleted":           {Do: action.Hide, Target: 12345},
		"field to set":      {Do: action.Set},
		"no component":      {Do: action.Set, Field: "Lite.range"},
		"has no field":      {Do: action.Set, Field: "Trigger.colour"},
		"Zone has no Light": {Do: action.Set, Field: "Light.range", Value: "1"},
		"at least 0":        {Do: action.Set, Field: "Trigger.size.x", Value: "-1"},
		"does not exist":    {Do: action.Set, Field: "Trigger.enter.9.value", Value: "1"},
		"no entity":         {Do: action.Set, Field: "Trigger.by", Value: "Nobody"},
	} {
		l := start(t, vec{9, 0, 0}, func(_ *level, zone *trigger.Trigger) { zone.Enter = append([]action.Action{bad}, zone.Enter...) })
		if err := bad.Check(l.World, l.Slot(l.zone)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: Check gives %v", want, err)
		}
		l.Run(1)
		l.put(vec{})
		if got := l.Warnings(); len(got) != 1 || !strings.Contains(got[0], want) || !strings.Contains(got[0], "Trigger of Zone: enter.0") {
			t.Errorf("%s: it warned %q", want, got)
		}
		l.expect(t, true, false)
	}
}
