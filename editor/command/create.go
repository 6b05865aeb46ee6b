package command

import (
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "add", Usage: "KIND [NAME]", Needs: NeedsScene, Complete: first(kindNames),
		Help: "Adds an entity at the origin. The kinds are empty, cube, sphere, cylinder, cone, wedge, plane, sun, pointlight, spotlight, camera, path, trigger, walker, and each component that the project defines.",
		Run:  func(c *Call) error { return c.addAtOrigin(c.newEntity(c.Arg(1))) },
	})
	Register(Command{
		Name: "place", Usage: "ASSET [NAME]", Needs: NeedsScene, Complete: first(assetPaths),
		Help: "Adds an entity at the origin that shows a whole model. ASSET is a path in the project, or a file name that is unique there.",
		Run:  func(c *Call) error { return c.addAtOrigin(c.newModel(c.Args[0], c.Arg(1))) },
	})
	Register(Command{
		Name: "addchild", Usage: "KIND [NAME]", Needs: NeedsSelection, Complete: first(kindNames),
		Help: "Adds an entity as the last child of the active one, at its origin.",
		Run: func(c *Call) error {
			e, err := c.newEntity(c.Arg(1))
			if err != nil {
				return err
			}
			c.Doc.CancelGesture()
			parent := c.Doc.Selection().Active
			return c.Doc.Do(edit.AddUnder(e, geom.Vec3{}, parent, c.Doc.Scene.LastChild(parent)))
		},
	})
	var adds []Action
	for _, k := range edit.Kinds() {
		adds = append(adds, Action{"Add: " + k.Title, k.Name, k.Icon})
	}
	Register(Command{
		Name: "spawn", Usage: "WHAT [X Y]", Needs: NeedsScene | NeedsWindow, Actions: adds,
		Help:     "Adds a kind of entity, or a model, on the surface at a viewport pixel; by default its centre.",
		Complete: first(func(s *Session) []string { return append(kindNames(s), assetPaths(s)...) }),
		Run:      spawn,
	})
	Register(Command{
		Name: "unpack", Help: "Turns a placed model into one entity for each of its nodes, under the placed entity.", Needs: NeedsSelection,
		Actions: []Action{{"Unpack model", "", "model"}},
		Ready:   firstHas(component.ModelType, "is not a placed model, so there is nothing to unpack"),
		Run: func(c *Call) error {
			if err := c.Workspace.AwaitAssets(); err != nil {
				return err
			}
			return c.Doc.Do(edit.Unpack())
		},
	})
}

// newEntity makes the kind that the first argument names.
func (c *Call) newEntity(name string) (*scene.Entity, error) {
	return edit.NewEntity(c.Args[0], name, c.Types().Defined()...)
}

func (c *Call) newModel(file, name string) (*scene.Entity, error) {
	assets := c.Workspace.Project.Assets
	id, err := assets.Find(file, asset.ModelKind)
	if err != nil { // another program may have put it there since
		c.Workspace.Refresh()
		if id, err = assets.Find(file, asset.ModelKind); err != nil {
			return nil, err
		}
	}
	if err := c.Workspace.LoadModels(id); err != nil {
		return nil, err
	}
	return edit.NewModel(assets, id, name)
}

func (c *Call) addAtOrigin(e *scene.Entity, err error) error {
	if err != nil {
		return err
	}
	return c.Doc.Do(edit.Add(e, geom.Vec3{}))
}

func spawn(c *Call) error {
	e, err := c.newEntity("")
	if err != nil {
		if e, err = c.newModel(c.Args[0], ""); err != nil {
			return err
		}
	}
	pixel, err := c.Pixel(1)
	if err != nil {
		return err
	}
	v, _ := c.Window.Viewport()
	return v.Place(e, pixel)
}
