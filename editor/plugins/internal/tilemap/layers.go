package tilemap

import (
	"cmp"
	"slices"

	"plinth/editor/command"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
)

func init() {
	command.Register(command.Command{
		Name: "tilelayer", Usage: "TARGET hide|dim|lock [on|off]", Needs: command.NeedsScene, Run: switchLayer,
		Help: "Hides a Tilemap from you alone, or makes it faint, and it still collides; or locks it.",
	})
	command.Register(command.Command{
		Name: "newtilelayer", Needs: command.NeedsScene, Run: newLayer,
		Help: "Adds an empty Tilemap over the active one, with its place, its grid and its tileset.",
	})
}

func switchLayer(c *command.Call) error {
	slot, err := c.Doc.MatchOne(c.Args[0])
	if err != nil {
		return err
	}
	which, err := c.Choice(1, "hide", "dim", "lock")
	if err != nil {
		return err
	}
	w := c.Doc.World
	on, err := c.Switch(2, [3]bool{w.Concealed().Has(slot), renderable.Of(w).Dimmed(slot), w.Scene.At(slot).Locked}[which])
	switch {
	case err != nil:
	case which == 0:
		w.Conceal([]scene.Slot{slot}, on)
	case which == 1:
		renderable.Of(w).Dim(slot, on)
	default:
		err = c.Doc.Do(edit.Op{Label: "Set locked", Run: func(e *edit.Edit) error {
			entity := e.Scene.At(slot).Copy()
			entity.Locked = on
			return e.Put(slot, entity)
		}})
	}
	return err
}

func newLayer(c *command.Call) error {
	slot := c.Doc.Selection().Active
	under := tilemapIn(c.Doc, slot)
	if under == nil {
		return c.Press("add tilemap")
	}
	own, beside, entity := *under, c.Doc.Scene.At(slot), scene.NewEntity("Tilemap")
	own.Tiles, own.Order, own.Invisible = tilemap.Strips{}, under.Order+1, false
	entity.Transform, entity.Parent = beside.Transform, beside.Parent
	entity.Set(tilemap.Type, &own)
	return c.Doc.Do(edit.Op{Label: "Add", Run: func(e *edit.Edit) error {
		entity.Order = new(e.Gap(e.Scene.Parent(slot), slot)).Next()
		added, err := e.Add(entity)
		e.Select(added)
		return err
	}})
}

// layerRows lists the Tilemaps from the top one down.
func layerRows(d *edit.Document, active scene.Slot) (rows []command.PaletteRow) {
	w := d.World
	all := slices.Clone(w.Members(tilemap.Type))
	slices.SortStableFunc(all, func(a, b world.Member) int { return b.Data.(*tilemap.Tilemap).Order - a.Data.(*tilemap.Tilemap).Order })
	for _, m := range all {
		e := d.Scene.At(m.Slot)
		line := "tilelayer @" + e.ID.String()
		eye, lock := command.Button{Line: line + " hide", Icon: "eye", Tip: "Hide it from you alone. It still collides"}, command.Button{Line: line + " lock", Icon: "unlock", Tip: "Lock it"}
		if w.Concealed().Has(m.Slot) {
			eye.Icon, eye.On = "eye-off", true
		}
		if e.Locked {
			lock.Icon, lock.On = "lock", true
		}
		dim := command.Button{Line: line + " dim", Icon: "opacity", Tip: "Dim it", On: renderable.Of(w).Dimmed(m.Slot)}
		rows = append(rows, command.PaletteRow{Text: cmp.Or(e.Name, "Tilemap"), Line: selecting(e), On: m.Slot == active, Buttons: []command.Button{lock, dim, eye}})
	}
	return append([]command.PaletteRow{{Text: "Layers", Buttons: []command.Button{{Line: "newtilelayer", Icon: "add", Tip: "Add a layer over this one"}}}}, rows...)
}
