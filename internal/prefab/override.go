package prefab

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

const removed = "null"

// apply puts an override into a record that is not yet in a Scene, and reports whether it fits.
func apply(e *scene.Entity, o scene.Override, types *schema.Set) bool {
	return applyNext(e, e.Components, o, types)
}

// applyNext is apply for one of several overrides. A component that is not among the shared ones is e's own already, and is not copied again.
func applyNext(e *scene.Entity, shared []scene.Component, o scene.Override, types *schema.Set) bool {
	switch flag, isFlag := o.JSON == "true", o.JSON == "true" || o.JSON == "false"; {
	case o.Field == "name" || o.Field == "order":
		text, err := jsontext.AppendUnquote(nil, o.JSON)
		if err != nil || o.Field == "order" && !scene.Order(text).Valid() {
			return false
		} else if o.Field == "name" {
			e.Name = string(text)
		} else {
			e.Order = scene.Order(text)
		}
	case o.Field == "visible" && isFlag:
		e.Hidden = !flag
	case o.Field == "locked" && isFlag:
		e.Locked = flag
	case strings.Contains(o.Field, "."):
		return applyField(e, shared, o, types)
	default:
		return o.Field != "" && applyComponent(e, o, types)
	}
	return true
}

func applyField(e *scene.Entity, shared []scene.Component, o scene.Override, types *schema.Set) bool {
	p, err := types.ParsePath(types.Current(o.Field))
	if err != nil || e.Component(p.Type) == nil {
		return false
	}
	data := e.Component(p.Type)
	if slices.Contains(shared, scene.Component{Type: p.Type, Data: data}) {
		data = p.Type.Clone(data)
	}
	if p.IsEntry() && o.JSON == removed {
		err = p.Delete(data)
	} else if v, misfit := p.Parse(o.JSON, nil); misfit != nil {
		return false
	} else {
		err = p.Set(data, v)
	}
	if err == nil {
		e.Set(p.Type, data)
	}
	return err == nil
}

func applyComponent(e *scene.Entity, o scene.Override, types *schema.Set) bool {
	t, fits := types.Find(o.Field), o.JSON == removed || strings.HasPrefix(o.JSON, "{")
	if !fits || t == scene.TransformType || t != nil && t.Setting {
		return false
	}
	var data schema.Data
	var unknown []schema.Unknown
	switch {
	case o.JSON == removed:
	case t == nil:
		unknown = []schema.Unknown{{In: scene.InComponents, Name: o.Field, JSON: o.JSON}}
	case t.Defined():
		data = t.Adopt(o.JSON)
	default:
		var err error
		data = t.New()
		if unknown, err = t.ReadStored(jsontext.NewDecoder(strings.NewReader(o.JSON)), data); err != nil {
			return false
		}
	}
	if t != nil {
		e.Remove(t)
	}
	if data != nil {
		e.Set(t, data)
	}
	e.Unknown = slices.DeleteFunc(slices.Concat(e.Unknown), func(u schema.Unknown) bool { return u.In == scene.InComponents && u.Name == o.Field })
	e.Unknown = append(e.Unknown, unknown...)
	sortUnknown(e)
	return true
}

func sortUnknown(e *scene.Entity) {
	slices.SortStableFunc(e.Unknown, func(a, b schema.Unknown) int { return strings.Compare(a.In, b.In) })
}

// Within reports whether a field is outer or lies in it. Everything lies in "".
func Within(field, outer string) bool {
	rest, ok := strings.CutPrefix(field, outer)
	return ok && (outer == "" || rest == "" || rest[0] == '.')
}

// overlap reports whether one of two fields lies in the other.
func overlap(a, b string) bool { return Within(a, b) || Within(b, a) }

// relinkOverrides returns overrides in which each ID has become what to makes of it.
func relinkOverrides(overrides []scene.Override, to func(scene.ID) scene.ID) []scene.Override {
	own := false
	for i, o := range overrides {
		if json := relink(o.JSON, to); json != o.JSON {
			if !own {
				overrides, own = slices.Clone(overrides), true
			}
			overrides[i].JSON = json
		}
	}
	return overrides
}

func relink(json string, to func(scene.ID) scene.ID) string {
	return schema.SwapIDs(json, func(digits string) string {
		id, err := schema.ParseEntityID(digits)
		if err != nil {
			return digits
		}
		return to(id).String()
	})
}
