package command

import (
	"plinth/engine/pose"
	"plinth/engine/renderable"
	"plinth/project/edit"
)

// Previews lists what can be shown in motion without Play, each with the argument of `preview` as its Args.
func Previews() ([]edit.PreviewMode, []Action) {
	return []edit.PreviewMode{edit.PreviewSelection, edit.PreviewAll, edit.PreviewNothing},
		[]Action{{"Preview: The selection's particles", "selection", ""}, {"Preview: All particles and clips", "all", ""}, {"Preview: No particles", "off", ""}}
}

func init() {
	modes, actions := Previews()
	Register(Command{
		Name: "preview", Usage: "selection|all|off", Needs: needsViewport, Actions: actions,
		Help: "Chooses what moves in the viewport without Play: the particles of the selection and what is below it, all particles and clips, or no particles.",
		Run: func(c *Call) error {
			i, err := c.Choice(0, actions[0].Args, actions[1].Args, actions[2].Args)
			if err != nil {
				return err
			}
			w := c.Doc.World
			if c.Settings.Editing.Preview == edit.PreviewAll && modes[i] != edit.PreviewAll && c.Workspace.Playing() == nil {
				for slot := range c.Doc.Scene.All() {
					if f := renderable.Of(w).Poses.Current(slot); f != nil && !f.Running {
						renderable.Of(w).Poses.Change(slot, func(f *pose.Pose) { f.Seek(0) })
					}
				}
			}
			c.Settings.Editing.Preview = modes[i]
			return nil
		},
	})
}
