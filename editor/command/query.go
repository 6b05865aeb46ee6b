package command

import (
	"errors"
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

func init() {
	Register(Command{
		Name: "stats", Needs: NeedsScene, Run: stats,
		Help: "Prints the current scene's counts, and the exact bounds of its visible geometry, as JSON.",
	})
	Register(Command{
		Name: "raycast", Usage: "X Y Z DX DY DZ", Needs: NeedsScene, Run: raycast, countsItself: true,
		Help: "Prints the entity, point and normal that a click along a ray would hit, or null.",
	})
}

func stats(c *Call) error {
	d := c.Doc
	o := newObject().text("scene", d.Title()).count("entities", d.Scene.Len()).
		count("selected", len(d.Selection().Slots)).count("triangles", renderable.Of(d.World).Triangles())
	o = o.bounds(renderable.Of(d.World).Bounds()).flag("unsaved", d.Unsaved())
	tiles, tiled := 0, d.World.Is2D()
	for _, t := range schema.Implementing[component.Tiled]() {
		for _, m := range d.World.Members(t) {
			tiles, tiled = tiles+m.Data.(component.Tiled).Count(), true
		}
	}
	if tiled {
		o = o.count("tiles", tiles)
	}
	if c.Workspace.Playing() != nil {
		o = o.count("particles", renderable.ParticlesOf(d.World).Count())
	}
	return c.Print(o.String())
}

func raycast(c *Call) error {
	n, err := c.Numbers(0, 6)
	if err != nil {
		return err
	}
	ray, w := geom.Ray{Origin: geom.Vec3(n), Dir: geom.Unit(geom.Vec3(n[3:]))}, c.Doc.World
	if ray.Dir == (geom.Vec3{}) {
		return errors.New("the ray's direction cannot be zero")
	}
	hit, ok := renderable.Of(w).Raycast(ray, math.Inf(1), func(slot scene.Slot) bool { return w.Flags(slot)&world.Locked == 0 })
	if !ok {
		return c.Print("null")
	}
	return c.Print(newObject().text("entity", c.Doc.Scene.Path(hit.Slot)).vec("point", hit.Point).vec("normal", hit.Normal).String())
}
