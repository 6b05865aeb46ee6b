package panel

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/inspector"
	"plinth/project/edit"
)

// maxMatches is the most entities that a link's search lists.
const maxMatches = 200

func (p *Inspector) asset(h *Host, r ui.Rect, c inspector.Cell) {
	name, f, assets := inspector.NameOf(c.Path), c.Path.Field, p.doc.World.Assets
	fits := func(kind asset.Kind) bool { return kind != "" && (f.Wants == "" || f.Wants == string(kind)) }
	shown := ui.Option{Label: unlessMixed(c, "None", "—")}
	if id := c.Value.Asset(); id != "" && !c.Mixed {
		shown = ui.Option{Label: path.Base(assets.Path(id)), Detail: assets.Path(id)}
	}
	h.Select(name, r, shown)
	ids := []asset.ID{""}
	chosen := h.Search(name, r, max(r.W, 300), 280, "Search assets", func(search string) (options []ui.Option) {
		if search == "" {
			options = append(options, ui.Option{Label: "None", Icon: "close"})
		} else {
			ids = nil
		}
		for _, file := range assets.Files() {
			if fits(file.Kind) && holds(file.Path, search) {
				ids, options = append(ids, file.ID), append(options, ui.Option{Label: asset.Stem(file.Path), Icon: string(file.Kind), Detail: path.Dir(file.Path)})
			}
		}
		for _, shape := range mesh.Primitives() {
			if fits(asset.ModelKind) && holds(shape, search) {
				ids, options = append(ids, asset.Primitive(shape)), append(options, ui.Option{Label: shape, Icon: shape, Detail: "built in"})
			}
		}
		return options
	})
	if chosen >= 0 {
		h.Do(c.SetAsset(ids[chosen]))
	}
	if h.Dragged != nil && h.Dragged.Asset != nil && fits(h.Dragged.Asset.Kind) && h.Over(r) {
		h.Outline(r, ui.AccentColor)
		if h.Dropped() {
			h.Do(c.SetAsset(h.Dragged.Asset.ID))
		}
	}
}

func (p *Inspector) entity(h *Host, r ui.Rect, c inspector.Cell) {
	name, s, unset := inspector.NameOf(c.Path), p.doc.Scene, cmp.Or(c.Path.Field.Unset, "None")
	shown := ui.Option{Label: unlessMixed(c, unset, "—")}
	if target := s.Get(c.Value.Entity()); target != nil && !c.Mixed {
		shown = ui.Option{Label: target.Name, Icon: component.Icon(target), Detail: s.Path(s.Slot(target.ID))}
	} else if c.Value.Entity() == schema.Other && !c.Mixed {
		shown = ui.Option{Label: c.Path.Field.Other, Detail: otherDetail}
	} else if c.Value.Entity() == schema.NoTarget && !c.Mixed {
		shown = ui.Option{Label: "Needs a target", Icon: "warning", Detail: "This link does nothing until you choose an entity."}
	} else if c.Value.Entity() != 0 && !c.Mixed {
		shown = ui.Option{Label: "Missing", Icon: "warning", Detail: "The entity that this links to has been deleted."}
	}
	if h.Button(name+"/pick", r.Right(ui.RowHeight-2), ui.Button{Icon: "lookat", Tip: "Pick it by a click in the viewport", Color: ui.DimColor}) {
		pickLink(h, c)
	}
	h.Select(name, r, shown)
	chosen := h.Search(name, r, max(r.W, 300), 280, "Search entities", func(search string) []ui.Option { return p.links.find(p.doc, search, c.Path.Field) })
	if chosen >= 0 {
		h.Do(c.Set(c.Path.Field.Of(p.links.ids[chosen])))
	}
	if h.Dragged != nil && h.Dragged.Asset == nil && h.Over(r) {
		h.Outline(r, ui.AccentColor)
		if h.Dropped() {
			h.Do(c.Set(c.Path.Field.Of(s.At(h.Dragged.Entity).ID)))
		}
	}
}

const otherDetail = "whoever set it off"

func pickLink(h *Host, c inspector.Cell) {
	doc, selected := h.Doc(), h.Doc().Selection().Slots
	v, _ := h.Session.Window.Viewport()
	h.Soon(func() {
		v.PickOne(func(slot scene.Slot) error {
			if !slices.Equal(selected, doc.Selection().Slots) {
				return errors.New("the selection has changed, so nothing is linked")
			}
			return doc.Do(c.Set(c.Path.Field.Of(doc.Scene.At(slot).ID)))
		})
	})
}

// linkSearch keeps the entities that a link's search found, since finding them reads the whole scene.
type linkSearch struct {
	doc     *edit.Document
	key     searchKey
	field   *schema.Field
	ids     []scene.ID
	options []ui.Option
}

func (l *linkSearch) find(doc *edit.Document, search string, f *schema.Field) []ui.Option {
	key, s := searchKey{search, doc.World.Version()}, doc.Scene
	if doc == l.doc && key == l.key && f == l.field {
		return l.options
	}
	*l = (linkSearch{doc: doc, key: key, field: f})
	if search == "" {
		l.ids, l.options = []scene.ID{0}, []ui.Option{{Label: cmp.Or(f.Unset, "None"), Icon: "close"}}
	}
	if f.Other != "" && holds(f.Other, search) {
		l.ids, l.options = append(l.ids, schema.Other), append(l.options, ui.Option{Label: f.Other, Icon: "walker", Detail: otherDetail})
	}
	for slot, e := range s.All() {
		if len(l.ids) == maxMatches {
			break
		}
		if holds(e.Name, search) {
			l.ids, l.options = append(l.ids, e.ID), append(l.options, ui.Option{Label: e.Name, Icon: component.Icon(e), Detail: s.Path(s.Parent(slot))})
		}
	}
	return l.options
}
