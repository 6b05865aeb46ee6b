package content

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"plinth/engine/schema"
	"plinth/engine/variable"
)

func (r *reader) variables() (map[string]variable.Value, error) {
	all := map[string]variable.Value{}
	return all, r.object("variables", func(key []byte) error {
		name := string(key)
		token, err := r.expect("variables."+name, "a number, true or false, or text", '0', 't', 'f', '"')
		if err != nil {
			return err
		}
		v := variable.OfText(token.String())
		if token.Kind() != '"' {
			v = variable.Parse(token.String())
		}
		if err := cmp.Or(variable.CheckName(name), v.Check()); err != nil {
			return fmt.Errorf("variables.%s: %w", name, err)
		}
		all[name] = v
		return nil
	})
}

func appendVariables(b []byte, all map[string]variable.Value) []byte {
	if len(all) == 0 {
		return b
	}
	separator := ",\n  \"variables\": {\n    "
	for _, name := range slices.Sorted(maps.Keys(all)) {
		b = append(schema.AppendText(append(b, separator...), name), ": "+all[name].JSON()...)
		separator = ",\n    "
	}
	return append(b, "\n  }"...)
}

// Declare gives a variable its first value, or with nil takes it out of the file.
func (p *Project) Declare(name string, first *variable.Value) {
	all := map[string]variable.Value{}
	maps.Copy(all, p.Variables)
	delete(all, name)
	if first != nil {
		all[name] = *first
	}
	p.Variables = all
}
