package command

import (
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "newmaterial", Usage: "NAME", Needs: NeedsProject,
		Help: "Writes assets/NAME.material at once: a shared material, like the active entity's if that has one.",
		Run: func(c *Call) error {
			_, err := c.Workspace.NewMaterial(c.Args[0])
			return err
		},
	})
	Register(Command{
		Name: "material", Usage: "ASSET [FIELD [VALUE...]]", Needs: NeedsScene, Run: material, Complete: completeMaterial,
		Help: "Sets a field of a shared material, as an undo step that `save` writes. Without a value it prints that field, or all of them.",
	})
	Register(Command{
		Name: "editmaterial", Usage: "ASSET", Needs: NeedsScene, Complete: completeMaterial,
		Help: "Selects nothing, and shows a shared material in the inspector.",
		Run: func(c *Call) error {
			id, err := c.Workspace.Project.Assets.Find(c.Args[0], asset.MaterialKind)
			if err == nil {
				c.Doc.EditMaterial(id)
			}
			return err
		},
	})
	Register(Command{
		Name: "paint", Usage: "ASSET [FACE]", Needs: NeedsSelection, Complete: first(assetPaths),
		Help: "Gives the selection a shared material, an image or a shader. With a FACE, such as top, only that face of a blockout shape gets the material.",
		Run: func(c *Call) error {
			f, err := c.assetFile()
			if err != nil {
				return err
			} else if len(c.Args) == 2 {
				return c.Doc.Do(edit.PaintFace(c.Doc.Selection().Slots, f, c.Args[1]))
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

func completeMaterial(s *Session, args []string, _ string) (names []string) {
	for _, f := range s.Workspace.Project.Assets.Files() {
		if len(args) == 0 && f.Kind == asset.MaterialKind {
			names = append(names, f.Path)
		}
	}
	for _, f := range component.SharedMaterialType.Fields() {
		if len(args) == 1 {
			names = append(names, f.Name)
		}
	}
	return names
}

func material(c *Call) error {
	t, assets := component.SharedMaterialType, c.Workspace.Project.Assets
	id, err := assets.Find(c.Args[0], asset.MaterialKind)
	if err != nil {
		return err
	}
	p, err := schema.NewSet(t).ParsePath(strings.TrimSuffix(t.Name+"."+c.Arg(1), "."))
	if err != nil {
		return err
	}
	if len(c.Args) > 2 {
		v, err := c.value(p, 2)
		if err != nil {
			return err
		}
		return c.Doc.Do(edit.SetMaterial(id, p, v))
	}
	m, err := assets.Material(id)
	if err != nil {
		return err
	}
	v, err := p.Get(m)
	if err != nil {
		return err
	}
	return c.Print(string(v.AppendJSON(nil, c.Doc.Names())))
}
