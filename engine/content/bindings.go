package content

import (
	"cmp"
	"maps"

	"plinth/engine/input"
	"plinth/engine/schema"
)

// bindings keeps a control that this build does not know as it is written.
func (r *reader) bindings() (input.Bindings, error) {
	all := input.Bindings{}
	return all, r.object("input", func(key []byte) error {
		action := string(key)
		all[action] = nil
		return r.list("input."+action, `a list of controls, such as ["Space"]`, func() error {
			name, err := r.string("a control of input." + action)
			known, _ := input.ParseControl(name)
			all[action] = append(all[action], cmp.Or(known, input.Control(name)))
			return err
		})
	})
}

func appendBindings(b []byte, all input.Bindings) []byte {
	if len(all) == 0 {
		return b
	}
	separator := ",\n  \"input\": {\n    "
	for _, action := range all.Names() {
		b, separator = append(schema.AppendText(append(b, separator...), action), ": ["...), ",\n    "
		for i, control := range all[action] {
			if i > 0 {
				b = append(b, ',')
			}
			b = schema.AppendText(b, string(control))
		}
		b = append(b, ']')
	}
	return append(b, "\n  }"...)
}

// Bind gives an action its controls, or with nil takes it out of the file.
func (p *Project) Bind(action string, controls *[]input.Control) {
	all := input.Bindings{}
	maps.Copy(all, p.Input)
	delete(all, action)
	if controls != nil {
		all[action] = *controls
	}
	p.Input = all
}
