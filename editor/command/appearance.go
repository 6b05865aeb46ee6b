package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "tint", Usage: "COLOR", Needs: NeedsSelection, Run: tint,
		Help: "Multiplies the colours of the selection's geometry, which keeps its textures and the rest of its look.",
	})
	Register(Command{
		Name: "slot", Usage: "[NAME [MATERIAL]]", Needs: NeedsSelection, Run: slot, Complete: first(slotsOfSelection),
		Help: "Puts a material asset in place of one of the selected models' own, or without one takes that back. Alone it lists their names.",
	})
	Register(Command{
		Name: "shadows", Usage: "on|off", Needs: NeedsSelection, Run: castShadows, Actions: []Action{{Title: "Cast shadows", Args: "on"}, {Title: "Cast no shadows", Args: "off"}},
		Help: "Says whether the selection's geometry casts shadows.",
	})
	RegisterButtons(component.ModelType, func(s *Session) []Button {
		d := s.Document()
		e := d.Scene.At(d.Selection().Active)
		if m := scene.Get[component.Model](e); m == nil || e.Component(component.AppearanceType) != nil || d.Scene.Types().Shadows(component.AppearanceType) {
			return nil
		}
		return []Button{{Line: "attach Appearance", Label: "Tint, slots and shadows", Icon: "material", Tip: "Adds an Appearance, which keeps the rest of its look"}}
	})
}

func slotsOfSelection(s *Session) (names []string) {
	for _, slot := range s.Document().Selection().Slots {
		names = append(names, component.SlotsOf(s.Document().World.Context(slot))...)
		slices.Sort(names)
		names = slices.Compact(names)
	}
	return names
}

// changeAppearance hands a copy of each selected entity's, or a new one, to change, which reports whether that is to be kept.
func changeAppearance(label string, change func(a *component.Appearance, slots []string) bool) edit.Op {
	return edit.OnSelection(label, func(e *edit.Edit) error {
		return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
			c := scene.Context{Scene: e.Scene, Entity: entity, Assets: e.Assets}
			a := component.AppearanceType.New().(*component.Appearance)
			if own := scene.Get[component.Appearance](entity); own != nil {
				*a = *own
				a.Slots = maps.Clone(own.Slots)
			} else {
				a.SetDefaults(c)
			}
			if change(a, component.SlotsOf(c)) {
				entity.Set(component.AppearanceType, a)
			}
			return nil
		})
	})
}

func tint(c *Call) error {
	color, err := geom.ParseColor(c.Args[0])
	if err != nil {
		return err
	}
	return c.Doc.Do(changeAppearance("Tint", func(a *component.Appearance, _ []string) bool {
		a.Tint = color
		return true
	}))
}

func slot(c *Call) error {
	names := slotsOfSelection(c.Session)
	if len(c.Args) == 0 {
		return c.printAll(names)
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, asset.SlotName(c.Args[0])) })
	if i < 0 {
		return fmt.Errorf("no selected model has a material %q; `slot` lists those that they have", c.Args[0])
	}
	var material asset.ID
	if len(c.Args) > 1 {
		var err error
		if material, err = c.Workspace.Project.Assets.Find(c.Args[1], asset.MaterialKind); err != nil {
			return err
		}
	}
	return c.Doc.Do(changeAppearance("Replace material", func(a *component.Appearance, own []string) bool {
		if !slices.Contains(own, names[i]) {
			return false
		}
		if a.Slots == nil {
			a.Slots = map[string]asset.ID{}
		}
		a.Slots[names[i]] = material
		return true
	}))
}

func castShadows(c *Call) error {
	on, err := c.Switch(0, true)
	if err != nil {
		return err
	}
	return c.Doc.Do(changeAppearance("Cast shadows", func(a *component.Appearance, _ []string) bool {
		changed := a.Shadows != on
		a.Shadows = on
		return changed
	}))
}
