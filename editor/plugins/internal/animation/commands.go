// Package animation is the editor's half of the Animator: scrubbing, previewing and listing clips and joints.
package animation

import (
	"errors"
	"fmt"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/animation"
	"plinth/engine/pose"
	"plinth/engine/renderable"
	"plinth/engine/schema"
	"plinth/project/edit"
)

func init() {
	command.Register(command.Command{
		Name: "scrub", Usage: "[SECONDS]", Needs: command.NeedsSelection, Ready: animated, Run: scrub,
		Help: `Shows the selection's clips at that time, which changes no file. Without a time it prints {"clip":..,"time":..,"duration":..} for each.`,
	})
	command.Register(command.Command{
		Name: "animate", Usage: "[on|off]", Needs: command.NeedsSelection, Run: animate,
		Help:    "Runs the selection's clips in the viewport without Play, or holds them.",
		Actions: []command.Action{{Title: "Run or hold the clip", Icon: "play"}},
		Ready: func(s *command.Session) error {
			if s.Workspace.Playing() != nil {
				return errors.New("clips run with the level; pause that, or set the speed to 0")
			}
			return animated(s)
		},
	})
	command.Register(command.Command{
		Name: "clips", Needs: command.NeedsSelection, Ready: animated, Run: listClips,
		Help: "Prints the names of the active entity's clips, one a line, in the order of their indices.",
	})
	command.Register(command.Command{
		Name: "joints", Needs: command.NeedsSelection, Ready: animated, Run: listJoints,
		Help: "Prints the names of the active entity's joints, one a line, in the order of their handles.",
	})
	command.RegisterButtons(animation.Type, buttons)
}

func animated(s *command.Session) error {
	d := s.Document()
	for _, slot := range d.Selection().Slots {
		c := d.World.Context(slot)
		if c.Entity.Component(animation.Type) == nil {
			return fmt.Errorf("%s has no Animator; add one with `attach Animator`", c.Entity.Name)
		} else if c.Pose == nil {
			return fmt.Errorf("%s shows no model that its Animator can move", c.Entity.Name)
		}
	}
	return nil
}

func active(d *edit.Document) *pose.Pose {
	return renderable.Of(d.World).Poses.Current(d.Selection().Active)
}

func resetPose(d *edit.Document, change func(*pose.Pose)) {
	for _, slot := range d.Selection().Slots {
		renderable.Of(d.World).Poses.Change(slot, change)
	}
}

func scrub(c *command.Call) error {
	if len(c.Args) == 0 {
		return printTimes(c)
	}
	n, err := c.Numbers(0, 1)
	if err != nil {
		return err
	} else if n[0] < 0 {
		return errors.New("a clip begins at 0 seconds")
	}
	resetPose(c.Doc, func(f *pose.Pose) {
		f.Running = false
		f.Seek(n[0])
	})
	return nil
}

func printTimes(c *command.Call) error {
	for _, slot := range c.Doc.Selection().Slots {
		f, clip := renderable.Of(c.Doc.World).Poses.Current(slot), []byte("null")
		if f.Clip() >= 0 {
			clip = schema.AppendText(nil, f.Rig.Model.Clips[f.Clip()].Name)
		}
		time, duration := f.Time()
		number := func(x float64) []byte { return schema.AppendNumber(nil, geom.Snap(x, 1e-6)) }
		if err := c.Print(fmt.Sprintf(`{"clip":%s,"time":%s,"duration":%s}`, clip, number(time), number(duration))); err != nil {
			return err
		}
	}
	return nil
}

func animate(c *command.Call) error {
	on, err := c.Switch(0, active(c.Doc).Running)
	if err != nil {
		return err
	}
	resetPose(c.Doc, func(f *pose.Pose) {
		time, duration := f.Time()
		f.Running = on
		if on && time == duration {
			time = 0
		}
		f.Seek(time)
	})
	return nil
}

func listClips(c *command.Call) (err error) {
	for _, clip := range active(c.Doc).Rig.Model.Clips {
		err = errors.Join(err, c.Print(clip.Name))
	}
	return err
}

func listJoints(c *command.Call) (err error) {
	for _, joint := range active(c.Doc).Rig.Joints {
		err = errors.Join(err, c.Print(joint.Name))
	}
	return err
}

func buttons(s *command.Session) []command.Button {
	f := active(s.Document())
	if f == nil || f.Clip() < 0 {
		return nil
	}
	time, duration := f.Time()
	run := command.Button{Line: "animate", Icon: "play", Tip: "Run the clip in the viewport"}
	if f.Running {
		run.Icon, run.Tip, run.On = "pause", "Hold the clip", true
	}
	return []command.Button{run, {Line: "scrub", Label: fmt.Sprintf("%.2f of %.2f s", time, duration), Tip: "Drag to scrub through the clip", Slider: &command.Slider{Value: time, Max: duration}}}
}
