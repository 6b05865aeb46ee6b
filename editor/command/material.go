package command

import (
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "newmaterial", Usage: "NAME", Needs: NeedsProject,
		Help: "Writes assets/NAME.material at once: a shared material, like the active entity's if that has one.",
		Run: func(c *Call) error {
			_, err := c.Workspace.Assets.NewDocument(content.Materials, c.Args[0])
			return err
		},
	})
	materials := documents{asset.MaterialKind}
	Register(Command{
		Name: "material", Usage: "ASSET [FIELD [VALUE...]]", Needs: NeedsScene, Run: materials.field, Complete: materials.complete,
		Help: "Sets a field of a shared material, as an undo step that `save` writes. Without a value it prints that field, or all of them.",
	})
	Register(Command{
		Name: "editmaterial", Usage: "ASSET", Needs: NeedsScene, Run: materials.show, Complete: materials.complete,
		Help: "Selects nothing, and shows a shared material in the inspector.",
	})
	Register(Command{
		Name: "paint", Usage: "ASSET [FACE]", Needs: NeedsSelection, Complete: first(assetPaths),
		Help: "Gives the selection a shared material, an image or a shader. With a FACE, such as top, or while faces are selected, only those get the material.",
		Run: func(c *Call) error {
			f, err := c.assetFile()
			if err != nil {
				return err
			} else if len(c.Args) == 2 {
				return c.Doc.Do(edit.PaintFace(c.Doc.Selection().Slots, f, c.Args[1]))
			} else if c.Doc.SelectedFaces() != nil {
				return c.Doc.Do(edit.PaintSelectedFaces(f))
			}
			return c.Doc.Do(edit.Paint(c.Doc.Selection().Slots, f))
		},
	})
	RegisterButtons(component.MaterialType, func(s *Session) []Button {
		d := s.Document()
		if m := scene.Get[component.Material](d.Scene.At(d.Selection().Active)); m != nil && m.Shared != "" {
			return []Button{{Line: "editmaterial " + Quote(d.World.Assets.Path(m.Shared)), Label: "Edit shared material", Icon: "material", Tip: "Show it in the inspector"}}
		}
		return []Button{{Line: "askasset share", Label: "Share…", Icon: "material", Tip: "Make this a material asset, which others can use too"}}
	})
}
