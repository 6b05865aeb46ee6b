package command

import (
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "add", Usage: "KIND [NAME]", Needs: NeedsScene, Complete: first(kindNames),
		Help: "Adds an entity at the origin. The kinds are empty, cube, sphere, cylinder, cone, wedge, plane, sun, pointlight, spotlight, camera, path, note, audiosource, emitter, terrain, trigger, walker; for 2D sprite, tilemap, light2d, body2d, actor and player; on the screen text and image; the blockout shapes box, ramp, stairs, column, arch and wall; solid and room; the sweeps walls, road, rail and flight; figure; and each component that the project defines.",
		Run:  func(c *Call) error { return c.addAtOrigin(c.newEntity(c.Arg(1))) },
	})
	Register(Command{
		Name: "place", Usage: "ASSET [NAME]", Needs: NeedsScene, Complete: first(pieceNames),
		Help: "Adds an entity at the origin that shows a whole model, plays a sound, is an instance of a prefab, or in a 2D scene is a sprite of an image. ASSET is a path in the project, a file name that is unique there, or a prefab's name.",
		Run:  func(c *Call) error { return c.addAtOrigin(c.newPlaced(c.Arg(1))) },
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
			return c.create(edit.AddUnder(e, geom.Vec3{}, parent, c.Doc.Scene.LastChild(parent)))
		},
	})
	Register(Command{
		Name: "spawn", Usage: "WHAT [X Y]", Needs: NeedsScene | NeedsWindow, moreActions: addActions,
		Help:     "Adds a kind of entity, a model, a sound or a prefab instance on the surface at a viewport pixel; by default its centre.",
		Complete: first(func(s *Session) []string { return append(kindNames(s), pieceNames(s)...) }),
		Run:      spawn,
	})
	Register(Command{
		Name: "unpack", Help: "Turns a placed model into one entity for each of its nodes, or a prefab instance into plain entities, one level deep. The placed entity stays, as their root.", Needs: NeedsSelection,
		Actions: []Action{{"Unpack", "", "model"}},
		Ready: func(s *Session) error {
			if d := s.Document(); d.Scene.At(d.Selection().Slots[0]).IsInstance() {
				return nil
			}
			return firstHas(component.ModelType, "is neither a placed model nor a prefab instance, so there is nothing to unpack")(s)
		},
		Run: func(c *Call) error {
			if err := c.Workspace.Assets.Await(); err != nil {
				return err
			}
			return c.Doc.Do(edit.Unpack())
		},
	})
}

// create carries out an op that makes entities. Those made by mouse or key get names that tell them apart; a script's keep the names that it expects.
func (c *Call) create(op edit.Op) error {
	if c.pressed {
		op = edit.Numbered(op)
	}
	return c.Doc.Do(op)
}

// newEntity makes the kind that the first argument names.
func (c *Call) newEntity(name string) (*scene.Entity, error) {
	e, err := edit.NewEntity(c.Args[0], name, c.Types().Defined()...)
	if err == nil {
		c.Doc.FitDefaults(e)
	}
	return e, err
}

// newPiece returns an entity that is an instance of a prefab, or shows a whole model, or in a 2D scene an image. It is named for that if name is empty.
func (s *Session) newPiece(file, name string) (*scene.Entity, error) {
	found, err := s.Workspace.Prefabs.Find(file)
	if err == nil {
		return s.Workspace.Prefabs.NewInstance(found, name)
	} else if strings.HasSuffix(file, content.PrefabSuffix) {
		return nil, err
	}
	assets := s.Workspace.Project.Assets
	id, err := assets.Find(file, asset.ModelKind)
	if err != nil { // another program may have put it there since
		s.Workspace.Refresh()
		if image, lacking := assets.Find(file, asset.ImageKind); lacking == nil && s.Document().World.Is2D() {
			return s.Workspace.Assets.NewHolder(image, name)
		} else if id, err = assets.Find(file, asset.ModelKind); err != nil && lacking == nil {
			return nil, fmt.Errorf("%w; an image becomes a sprite in a 2D scene, which `2d on` makes of this one", err)
		} else if err != nil {
			return nil, err
		}
	}
	if err := s.Workspace.Assets.Load(id); err != nil {
		return nil, err
	}
	return edit.NewModel(assets, id, name)
}

// newPlaced is newPiece of the first argument, which may also name a sound.
func (c *Call) newPlaced(name string) (*scene.Entity, error) {
	e, err := c.newPiece(c.Args[0], name)
	if err == nil {
		return e, nil
	}
	assets := c.Workspace.Project.Assets
	id, _ := assets.Find(c.Args[0], "") // what is wrong has been found already
	if f, _ := assets.File(id); f.Kind == asset.ImageKind || component.HolderOf(f.Kind) == nil {
		return nil, err
	}
	return c.Workspace.Assets.NewHolder(id, name)
}

func (c *Call) addAtOrigin(e *scene.Entity, err error) error {
	if err != nil {
		return err
	}
	return c.create(edit.Add(e, geom.Vec3{}))
}

func spawn(c *Call) error {
	e, err := c.newEntity("")
	if err != nil {
		if e, err = c.newPlaced(""); err != nil {
			return err
		}
	}
	pixel, err := c.Pixel(1)
	if err != nil {
		return err
	}
	v, _ := c.Window.Viewport()
	return c.create(v.Placer().Place(e, pixel))
}

func addActions() (actions []Action) {
	for _, k := range edit.Kinds() {
		actions = append(actions, Action{"Add: " + k.Title, k.Name, k.Icon})
	}
	return actions
}
