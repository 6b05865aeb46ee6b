package check

import (
	"cmp"
	"errors"
	"fmt"
	"path"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/reference"
	"plinth/project/edit"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		c := assetCheck{d.World.Assets, report, map[asset.ID]bool{}, map[asset.ID]asset.ID{}}
		return func(slot scene.Slot, e *scene.Entity) {
			for _, each := range e.Components {
				if each.Type != component.ModelType {
					assetsOf(each, d.Scene.Types(), func(id asset.ID) { c.loads(d.World.Context(slot), slot, each, id) })
				} else if model := each.Data.(*component.Model); model.Asset != "" {
					c.shows(slot, model, renderable.Of(d.World).Problem(slot))
				}
			}
		}
	})
}

// assetsOf goes by an action's field to tell an asset in its value from text that only looks like an ID.
func assetsOf(c scene.Component, types *schema.Set, visit func(asset.ID)) {
	if !c.Type.HasTypedValues() {
		c.Type.Assets(c.Data, visit)
		return
	}
	reference.Visit(alone(c.Type, c.Data), types, func(r reference.Ref) {
		if r.Kind == reference.Asset && r.Pinned() {
			visit(asset.ID(r.Name))
		}
	})
}

type assetCheck struct {
	assets    *asset.Library
	report    func(Problem)
	reported  map[asset.ID]bool // of their warnings
	namesakes map[asset.ID]asset.ID
}

func (c *assetCheck) exists(slot scene.Slot, t *schema.Type, id asset.ID) bool {
	if _, ok := c.assets.File(id); ok || id.Builtin() {
		return true
	}
	swap := func(title string, to asset.ID) Fix {
		return Change(title, slot, func(e *scene.Entity) { e.Set(t, t.SwapAsset(e.Component(t), id, to)) })
	}
	p := Problem{Error: true, Text: fmt.Sprintf("the asset %s of its %s is missing", c.assets.Path(id), t.Name)}
	if _, known := c.namesakes[id]; !known {
		c.namesakes[id], _ = c.assets.Find(path.Base(c.assets.Path(id)), "") // there may be none, or several
	}
	if f, ok := c.assets.File(c.namesakes[id]); ok {
		p.Fixes = []Fix{swap("Use the moved file", f.ID)}
		p.Fixes[0].Tip = f.Path
	}
	p.Fixes = append(p.Fixes, swap("Clear the asset", ""))
	c.report(p)
	return false
}

func (c *assetCheck) loads(context scene.Context, slot scene.Slot, user scene.Component, id asset.ID) {
	if !c.exists(slot, user.Type, id) {
		return
	}
	err := c.problem(id)
	if err == nil || errors.Is(err, asset.ErrLoading) {
		return
	}
	if checked, ok := user.Data.(component.Checked); !ok || !errors.Is(checked.Check(context), err) { // or it is listed as the component's
		c.report(Problem{Error: true, Text: err.Error(), Cause: err})
	}
}

// problem says why an asset cannot be used, for the kinds that have no check of their own.
func (c *assetCheck) problem(id asset.ID) (err error) {
	switch f, _ := c.assets.File(id); f.Kind {
	case asset.ImageKind:
		_, err = c.assets.Texture(id)
	case asset.SoundKind:
		_, err = c.assets.Sound(id)
	case asset.ModelKind, asset.ShaderKind, "":
	default:
		if _, err = c.assets.Value(id, f.Kind); err != nil {
			return err
		}
		for _, used := range content.DocumentUses(c.assets, id) {
			if other, ok := c.assets.File(used); !ok && used != "" {
				return fmt.Errorf("the asset %s of %s is missing", c.assets.Path(used), f.Path)
			} else if other.Kind == asset.ImageKind {
				err = cmp.Or(err, c.problem(used))
			}
		}
	}
	return err
}

func (c *assetCheck) shows(slot scene.Slot, m *component.Model, problem error) {
	if problem == nil && c.reported[m.Asset] || !c.exists(slot, component.ModelType, m.Asset) {
		return
	}
	switch model, err := c.assets.Model(m.Asset); {
	case err != nil:
		c.report(Problem{Error: true, Text: err.Error(), Cause: err})
	case problem != nil:
		c.report(Problem{Error: true, Text: problem.Error(), Cause: problem, Fixes: []Fix{Change("Show the whole model", slot, func(e *scene.Entity) {
			e.Set(component.ModelType, &component.Model{Asset: m.Asset})
		})}})
	default:
		c.reported[m.Asset] = true
		for _, warning := range model.Warnings {
			c.report(Problem{Text: warning})
		}
	}
}
