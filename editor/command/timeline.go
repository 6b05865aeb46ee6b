package command

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/timeline"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "key", Usage: "TARGET FIELD SECONDS", Needs: NeedsSelection, Run: key,
		Help: "Keys the selection's FIELD, as it is now, in the Timeline of TARGET.",
	})
	Register(Command{
		Name: "unkey", Usage: "TARGET FIELD SECONDS", Needs: NeedsSelection, Run: unkey,
		Help: "Removes the key that the selection's FIELD has at that time in the Timeline of TARGET.",
	})
	Register(Command{
		Name: "seek", Usage: "TARGET|off [SECONDS] [--record]", Needs: NeedsScene, Run: seek, countsItself: true,
		Help: "Shows the Timeline of TARGET at a time, without play, and changes nothing. An edit ends that; with --record it becomes a key there instead.",
	})
}

// timelineTime reads TARGET, and the SECONDS in the i-th argument.
func (c *Call) timelineTime(i int) (scene.ID, float64, error) {
	slot, err := c.Doc.MatchOne(c.Arg(0))
	if err != nil {
		return 0, 0, err
	}
	v, err := timeline.KeysPath.Entry("new").Member(timeline.KeysPath.Field.Element.Member("time")).Parse(cmp.Or(c.Arg(i), "0"), nil)
	if err != nil {
		return 0, 0, errors.New(strings.Replace(err.Error(), "Timeline.keys.new.time", "the time", 1))
	}
	return c.Doc.Scene.At(slot).ID, v.Number(), nil
}

func (c *Call) keyArguments() (scene.ID, schema.Path, float64, error) {
	owner, seconds, err := c.timelineTime(2)
	p, wrong := action.ParseField(c.Types(), c.Args[1])
	return owner, p, seconds, cmp.Or(err, wrong)
}

func key(c *Call) error {
	owner, p, seconds, err := c.keyArguments()
	if err != nil {
		return err
	}
	op, err := c.Doc.Key(owner, p, seconds)
	if err != nil {
		return err
	}
	return c.Doc.Do(op)
}

func unkey(c *Call) error {
	owner, p, seconds, err := c.keyArguments()
	if err != nil {
		return err
	}
	matches := func(k timeline.Key) bool {
		return k.Time == seconds && strings.EqualFold(k.Field, p.String()) && c.Doc.Selected(c.Doc.Scene.Slot(cmp.Or(k.Target, owner)))
	}
	if t := scene.Get[timeline.Timeline](c.Doc.Scene.Get(owner)); t == nil || !slices.ContainsFunc(slices.Collect(maps.Values(t.Keys)), matches) {
		return fmt.Errorf("the selection has no key of %s at %g s there", p, seconds)
	}
	return c.Doc.Do(edit.ChangeTimeline("Delete a key", owner, func(t *timeline.Timeline) {
		maps.DeleteFunc(t.Keys, func(_ string, k timeline.Key) bool { return matches(k) })
	}))
}

func seek(c *Call) error {
	switch {
	case len(c.Args) == 1 && strings.EqualFold(c.Args[0], "off"):
		c.Doc.SetOverlay(nil)
		return nil
	case len(c.Args) != 2:
		return c.command.usageError()
	case c.Doc.Running():
		return edit.ErrPlaying
	}
	owner, seconds, err := c.timelineTime(1)
	if err != nil {
		return err
	}
	if c.Doc.Scene.Get(owner).Component(timeline.Type) == nil {
		return fmt.Errorf("%s has no Timeline", c.Args[0])
	}
	head := edit.Playhead{Document: c.Doc, Owner: owner, Seconds: seconds}
	if c.Flag("--record") {
		c.Doc.SetOverlay(edit.Recording{Playhead: head})
	} else {
		c.Doc.SetOverlay(head)
	}
	return nil
}
