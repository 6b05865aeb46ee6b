package inspector

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/timeline"
	"plinth/engine/variable"
	"plinth/engine/world"
	"plinth/project/edit"
)

// maxElements is how many elements of one list get rows. They are those round
// the selected handle, or else the first.
const maxElements = 200

// Row is one line of a section.
type Row struct {
	Label    string
	Depth    int
	Path     schema.Path
	Cells    []Cell // one; one for each axis of a vector; none for a struct, a list or a map
	Modified bool   // some entity's value is not the default
	Lacking  bool   // it is required, and some entity's value is empty

	Words    []Word // if it reads as a sentence, in place of its label and cells
	Heads    bool   // actions follow it
	Problem  error  // of that sentence
	Declares bool   // it is a map to which the designer adds variables by name

	Ramp   *Ramp        // if the list is a gradient or a curve
	Length Shared[int]  // of a list or a map
	List   *schema.Path // that the row is an element of, or nil
	Index  int          // in that list
	Handle bool         // the element is also the component's handle of that number
}

// Cell is one value.
type Cell struct {
	Path    schema.Path
	Value   schema.Value // the active entity's
	Mixed   bool
	Options []component.Suggestion // of a choice; or that make sense for a text, if the component knows

	Hint string // shows while a text is empty

	put       func(schema.Value) edit.Op // or nil; set if the value is stored in another form than that of Path.Field
	otherwise *schema.Value              // what a map's entry reads as where it is left out, or nil
}

type builder struct {
	all       []schema.Data // the active entity's first
	context   scene.Context
	world     *world.World // nil for what is no entity's
	selection edit.Selection
	rows      []Row
	problem   error
	untried   []*asset.Shader
}

// focus leaves out the entries of a [component.Focuser] that belong to no selected handle.
func (b *builder) focus(t *schema.Type) {
	if focuser, ok := b.all[0].(component.Focuser); ok {
		var handles []int
		if b.selection.Component == t {
			handles = b.selection.Handles
		}
		b.all = append([]schema.Data{focuser.Focused(handles)}, b.all[1:]...)
	}
}

// each visits the value at p in every entity that has one, until visit returns false.
func (b *builder) each(p schema.Path, visit func(schema.Value) bool) bool {
	for _, data := range b.all {
		if v, err := p.Get(data); err == nil && !visit(v) {
			return false
		}
	}
	return true
}

func (b *builder) members(p schema.Path, depth int) {
	for _, f := range p.Field.Fields {
		if unused := b.each(p, func(v schema.Value) bool { return !v.Uses(f) }); unused || f.Show == "none" {
			continue
		}
		if shaded, ok := b.all[0].(component.Shaded); ok && depth == 0 && f.Name == "inputs" {
			b.shaderRows(p.Member(f), shaded)
		} else {
			b.add(Row{Label: f.Label, Depth: depth, Path: p.Member(f)})
		}
	}
}

func (b *builder) add(row Row) {
	p := row.Path
	if initial, ok := p.Default(); ok && row.List == nil {
		row.Modified = !b.each(p, initial.Equal) || row.Depth == 0 && slices.ContainsFunc(b.all, func(data schema.Data) bool {
			return slices.ContainsFunc(p.Type.Kept(data), func(k schema.Kept) bool { return strings.EqualFold(k.Name, p.Field.Name) })
		})
	}
	row.Modified = row.Modified || p.IsEntry()
	if _, defaulted := b.all[0].(component.Defaulted); defaulted && (p.IsEntry() || p.Field.Kind == schema.Map) {
		stored, err := p.Get(b.context.Entity.Component(p.Type))
		row.Modified = err == nil && (p.IsEntry() || stored.Len() > 0)
	}
	row.Lacking = p.Field.Required && !b.each(p, func(v schema.Value) bool { return !v.Empty() })
	active, _ := p.Get(b.all[0]) // the path was made from its own values
	if b.world != nil && b.sentences(row, active) {
		return
	}
	row.Declares = p.Type == component.VariablesType && p.Field.Kind == schema.Map
	switch p.Field.Kind {
	case schema.Vector:
		for _, axis := range p.Field.Fields {
			row.Cells = append(row.Cells, b.cell(p.Member(axis), active.Member(axis)))
		}
	case schema.List, schema.Map:
		row.Length = Shared[int]{active.Len(), !b.each(p, func(v schema.Value) bool { return v.Len() == active.Len() })}
	case schema.Struct:
	default:
		row.Cells = []Cell{b.cell(p, active)}
	}
	if p.Field.Show == "gradient" || p.Field.Show == "curve" {
		row.Ramp = b.ramp(p, active)
	}
	b.rows = append(b.rows, row)
	switch depth := row.Depth + 1; {
	case row.Ramp != nil:
	case p.Field.Kind == schema.Struct:
		b.members(p, depth)
	case p.Field.Kind == schema.List && !row.Length.Mixed:
		b.elements(p, active.Len(), depth)
	case p.Field == timeline.CuesPath.Field:
		for _, id := range b.all[0].(*timeline.Timeline).CueIDs() {
			b.add(Row{Label: "Cue", Depth: depth, Path: p.Entry(id)})
		}
	case p.Field.Kind == schema.Map:
		for key := range active.Entries() {
			if len(b.rows) < maxElements {
				b.add(Row{Label: key, Depth: depth, Path: p.Entry(key)})
			}
		}
	}
}

func (b *builder) elements(list schema.Path, length, depth int) {
	handled, ok := b.all[0].(scene.HandleList)
	areHandles := ok && len(b.selection.Slots) == 1 && depth == 1 && len(handled.Handles(b.context)) == length
	first := 0
	if areHandles && b.selection.Component == list.Type {
		first = max(0, min(slices.Min(b.selection.Handles)-maxElements/2, length-maxElements))
	}
	for i := first; i < min(length, first+maxElements); i++ {
		b.add(Row{Label: strconv.Itoa(i), Depth: depth, Path: list.Index(i), List: &list, Index: i, Handle: areHandles})
	}
}

func (b *builder) cell(p schema.Path, active schema.Value) Cell {
	c := Cell{Path: p, Value: active, Mixed: slices.ContainsFunc(b.all, func(data schema.Data) bool {
		v, err := p.Get(data)
		return err != nil || !v.Equal(active)
	})}
	if p.Field.Literal {
		return variableCell(c, schema.Literal(active.Text()).Value(), func(v variable.Value) edit.Op { return edit.Set(p, p.Field.Of(schema.LiteralOf(v))) })
	}
	if suggester, ok := b.all[0].(component.Suggester); ok && p.Field.Kind == schema.Text {
		c.Options = suggester.Suggest(b.context, p.Field.Name)
	}
	for _, choice := range p.Field.Choices {
		c.Options = append(c.Options, component.Suggestion{Value: choice, Title: capitalized(choice)})
	}
	return c
}

func capitalized(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}
