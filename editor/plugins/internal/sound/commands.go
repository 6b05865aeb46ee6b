// Package sound is the editor's half of the AudioSource: previews, and what is playing.
package sound

import (
	"fmt"
	"math"
	"slices"

	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/plugins/sound"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

func init() {
	command.Register(command.Command{
		Name: "listen", Usage: "[SOUND]", Needs: command.NeedsScene | command.NeedsWindow, Run: listen, Complete: soundPaths,
		Help: "Previews a sound file; or the selected AudioSources, as the viewport's camera hears them, for as long as they are selected. " +
			"During play it starts them in the level.",
		Actions: []command.Action{{Title: "Listen to the selection", Icon: "sound"}},
	})
	command.Register(command.Command{
		Name: "hush", Needs: command.NeedsScene | command.NeedsWindow, Run: stopAudition,
		Help:    "Ends the preview of a sound. If there is none, it stops the selected AudioSources of the running level.",
		Actions: []command.Action{{Title: "Stop listening", Icon: "stop"}},
	})
	command.Register(command.Command{
		Name: "mute", Usage: "[on|off]", Needs: command.NeedsWindow, Help: "Silences the editor and the running level, or lets them be heard again.",
		Actions: []command.Action{{Title: "Mute or unmute sound", Icon: "sound"}},
		Run: func(c *command.Call) error {
			muted, err := c.Switch(0, c.Audio.Muted())
			if err == nil {
				c.Audio.Mute(muted)
				message := "Sound is on"
				if muted {
					message = "Sound is muted"
				}
				c.Log.Info(message)
			}
			return err
		},
	})
	command.Register(command.Command{
		Name: "sounds", Needs: command.NeedsScene, Run: list,
		Help: "Prints a line of JSON for each AudioSource that is playing: its entity, its sound, the seconds into that, and its gain at the left and the right ear.",
	})
	command.RegisterMenuItem(command.MenuItem{Menu: "Play", Line: "mute", Title: "Mute sound", Checked: func(s *command.Session) bool { return s.Audio.Muted() }})
	command.RegisterButtons(sound.Type, buttons)
}

func buttons(s *command.Session) []command.Button {
	if p := playerOf(s); p != nil && slices.ContainsFunc(s.Document().Selection().Slots, p.Playing) {
		return []command.Button{{Line: "hush", Label: "Stop", Icon: "stop", On: true}}
	} else if s.Workspace.Playing() != nil {
		return []command.Button{{Line: "listen", Label: "Play", Icon: "play", Tip: "Play it in the running level"}}
	}
	return []command.Button{{Line: "listen", Label: "Listen", Icon: "play", Tip: "Hear it from where the viewport's camera is"}}
}

func soundPaths(s *command.Session, args []string, _ string) (paths []string) {
	for _, f := range s.Workspace.Project.Assets.Files() {
		if f.Kind == asset.SoundKind && len(args) == 0 {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func listen(c *command.Call) error {
	if c.Audio.Muted() {
		c.Log.Info("Sound is muted; `mute` turns it on")
	}
	if len(c.Args) == 0 {
		return listenToSelection(c)
	}
	assets := c.Workspace.Project.Assets
	id, err := assets.Find(c.Args[0], asset.SoundKind)
	if err != nil {
		return err
	}
	f, ok := assets.File(id)
	if !ok {
		return fmt.Errorf("the project has no file for %s", assets.Path(id))
	}
	return listenToFile(c.Session, f)
}

func listenToSelection(c *command.Call) error {
	v, _ := c.Window.Viewport()
	camera := v.View().Pose
	if err := playSelection(c.Session, camera); err != nil || c.Workspace.Playing() != nil {
		return err
	}
	active := c.Doc.Selection().Active
	e, distance := c.Doc.Scene.At(active), c.Doc.World.Matrix(active).Origin.Sub(camera.Origin).Len()
	if source := scene.Get[sound.AudioSource](e); source != nil && source.Spatial && distance >= source.Range {
		c.Log.Info(fmt.Sprintf("%s carries %g m, and the camera is %.0f m away. Move closer to hear it.", e.Name, source.Range, math.Ceil(distance)))
	}
	return nil
}

func stopAudition(c *command.Call) error {
	if c.Workspace.Playing() != nil && (c.Audition == nil || c.Audition.Asset() == "") {
		for _, slot := range c.Doc.Selection().Slots {
			playerOf(c.Session).Stop(slot)
		}
	}
	c.SetAudition(nil)
	return nil
}

func list(c *command.Call) error {
	p := playerOf(c.Session)
	if p == nil {
		return nil
	}
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 }
	for slot, status := range p.Voices() {
		e := c.Doc.Scene.At(slot)
		if e == nil || e.Component(sound.Type) == nil { // it stops with the next step
			continue
		}
		path, file := c.Doc.Scene.Path(slot), c.Doc.World.Assets.Path(scene.Get[sound.AudioSource](e).Sound)
		if err := c.Print(fmt.Sprintf(`{"entity":%s,"sound":%s,"seconds":%g,"left":%g,"right":%g}`,
			schema.AppendText(nil, path), schema.AppendText(nil, file), round(status.Seconds), round(status.Left), round(status.Right))); err != nil {
			return err
		}
	}
	return nil
}
