package gltfread

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
)

// part is a clip or a skin, which may be damaged without the rest of its model.
type part[T any] struct {
	name  string
	value T
	err   error
}

// UnmarshalJSONFrom keeps a value of the wrong type as the part's own error.
func (p *part[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	text, err := d.ReadValue()
	if err != nil {
		return err
	}
	var head struct {
		Name string `json:"name"`
	}
	_ = json.Unmarshal(text, &head, lenient) // the next line tells
	p.name, err = named(head.Name), json.Unmarshal(text, &p.value, lenient)
	if err != nil {
		_, p.err = explainMeaning(err)
	}
	return nil
}

// fault names a damaged part, and warns of it.
func (r *reader) fault(kind, name string, err error) error {
	r.Warn("the %s %.100q is left out: %v", kind, name, err)
	return fmt.Errorf("%s: the %s %.100q is damaged: %w", r.Model, kind, name, err)
}

// partAccessors are those whose damage is only that of a clip or a skin.
func (d *document) partAccessors() map[whole]bool {
	used := map[whole]bool{}
	for _, clip := range d.Animations {
		for _, s := range clip.value.Samplers {
			used[s.Input], used[s.Output] = true, true
		}
	}
	for _, skin := range d.Skins {
		used[orDefault(skin.value.InverseBinds, absent)] = true
	}
	return used
}

func (r *reader) readClips(model *asset.Model) error {
	names := make([]string, len(r.doc.Animations))
	for i, from := range r.doc.Animations {
		names[i] = cmp.Or(from.name, "Clip "+strconv.Itoa(i))
	}
	source.NumberRepeats(names)
	for i, from := range r.doc.Animations {
		clip, err := asset.Clip{Name: names[i]}, from.err
		if err == nil {
			err = r.readClip(&clip, &from.value, model)
		}
		if err != nil {
			clip = asset.Clip{Name: names[i], Err: r.fault("clip", names[i], err)}
		}
		model.Clips = append(model.Clips, clip)
	}
	return nil
}

func (r *reader) readClip(clip *asset.Clip, from *animationJSON, model *asset.Model) error {
	for i, each := range from.Channels {
		c := asset.Channel{Property: asset.Property(each.Target.Path)}
		if each.Target.Node == nil { // an extension's
			continue
		}
		node, err := lookup(model.Nodes, *each.Target.Node, "node")
		if err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
		widths := map[asset.Property]int{asset.Translation: 3, asset.Rotation: 4, asset.Scale: 3, asset.MorphWeights: len(node.Weights)}
		width, known := widths[c.Property]
		if !known {
			return damaged("channel %d: the path %.20q is not in the specification", i, c.Property)
		} else {
			c.Node, c.Width = int(*each.Target.Node), width
			if width == 0 { // exporters write weights for nodes without targets
				continue
			}
		}
		keys, err := lookup(from.Samplers, each.Sampler, "sampler")
		if err == nil {
			err = r.readKeys(&c, keys)
		}
		if err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
		clip.Channels, clip.Duration = append(clip.Channels, c), max(clip.Duration, float64(c.Times[len(c.Times)-1]))
	}
	return nil
}

func (r *reader) readKeys(c *asset.Channel, from *keysJSON) (err error) {
	c.Interpolation = cmp.Or(asset.Interpolation(from.Interpolation), asset.Linear)
	perKey := map[asset.Interpolation]int{asset.Step: 1, asset.Linear: 1, asset.CubicSpline: 3}[c.Interpolation] * c.Width
	if perKey == 0 {
		return damaged("the interpolation %.20q is not in the specification", from.Interpolation)
	}
	c.Times = r.times[from.Input]
	if c.Times == nil {
		if c.Times, err = r.numbers(from.Input, "SCALAR", false); err != nil {
			return err
		} else if len(c.Times) == 0 || !slices.IsSorted(c.Times) {
			return damaged("the times of its keys (accessor %d) are missing or out of order", from.Input)
		}
		r.times[from.Input] = c.Times
	}
	kind := "VEC" + strconv.Itoa(c.Width)
	if c.Property == asset.MorphWeights {
		kind = "SCALAR"
	}
	if c.Values, err = r.numbers(from.Output, kind, c.Property == asset.Rotation || c.Property == asset.MorphWeights); err != nil {
		return err
	} else if len(c.Values) != perKey*len(c.Times) {
		return damaged("%d keys need %d numbers, but accessor %d has %d", len(c.Times), perKey*len(c.Times), from.Output, len(c.Values))
	}
	return nil
}

// numbers decodes an accessor into a list of the caller's own. With fractions, integers are normalised whatever the file says.
func (r *reader) numbers(index whole, kind string, fractions bool) ([]float32, error) {
	a, err := lookup(r.accessors, index, "accessor")
	switch {
	case err != nil:
		return nil, err
	case a.err != nil:
		return nil, a.err
	case a.kind != kind:
		return nil, damaged("accessor %d is %s, not %s", index, a.kind, kind)
	}
	width, size := widths[kind], a.component.size()
	if err := r.budget.spend(a.count, 4*width); err != nil {
		return nil, err
	}
	values := make([]float32, a.count*width)
	err = a.each(func(i int, element []byte) {
		for j := range width {
			values[i*width+j] = a.component.number(element[j*size:], a.normalized || fractions)
		}
	})
	if err == nil && !zeroNonFinite(values) {
		err = damaged("accessor %d holds a number that is NaN or infinite", index)
	}
	return values, err
}
