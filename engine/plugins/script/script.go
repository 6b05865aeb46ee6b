// Package script runs Lua for entities. A script runs only in play, and reaches only the level.
package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Script gives its entity a Lua file.
type Script struct {
	File   asset.ID                  `asset:"script" help:"A .lua file under assets/. Saving it loads it again, during play too."`
	Inputs map[string]schema.Literal `help:"What the file's table inputs declares."`
}

// Type is the schema of [Script].
var Type = schema.Register(Script{}, schema.Info{Help: "Runs a Lua file for the entity, during play.", Icon: "script"})

// Program returns nil and no error if it has no file.
func (s *Script) Program(assets *asset.Library) (*Program, error) {
	p, err := asset.Get[Program](assets, s.File, Kind)
	if f, ok := assets.File(s.File); ok && err == nil {
		err = assets.Failure(f) // of a newer version
	}
	return p, err
}

// WithDefaults makes it [component.Defaulted].
func (s *Script) WithDefaults(assets *asset.Library) schema.Data {
	all := &Script{File: s.File, Inputs: map[string]schema.Literal{}}
	if p, _ := s.Program(assets); p != nil { // Check tells of the error
		maps.Copy(all.Inputs, p.inputs)
	}
	maps.Copy(all.Inputs, s.Inputs)
	return all
}

// Check tells of a syntax error, and of an input that the file does not take.
func (s *Script) Check(c scene.Context) error {
	p, err := s.Program(c.Assets)
	if err != nil {
		return err
	} else if p == nil {
		return errors.New("it has no file; choose one, or press New script")
	}
	for _, name := range slices.Sorted(maps.Keys(s.Inputs)) {
		declared, ok := p.inputs[name]
		if !ok {
			return fmt.Errorf("%s has no input %q; reset it, or declare it there", p.name, name)
		}
		if _, err := s.Inputs[name].Value().As(declared.Value().Kind()); err != nil {
			return fmt.Errorf("the input %s: %w", name, err)
		}
	}
	return nil
}

// Hears makes it an [action.Hearer].
func (s *Script) Hears(c scene.Context, _ string) bool {
	p, err := s.Program(c.Assets)
	return err != nil || p != nil && p.globals["message"]
}

// Mentions makes it a [plinth/engine/reach.Program].
func (s *Script) Mentions(c scene.Context) (texts []string, changes, player bool) {
	p, _ := s.Program(c.Assets) // Check tells of the error
	if p == nil {
		return nil, false, false
	}
	for todo := []*lua.FunctionProto{p.proto}; len(todo) > 0; todo = append(todo[1:], todo[0].FunctionPrototypes...) {
		for _, constant := range todo[0].Constants {
			if text, ok := constant.(lua.LString); ok {
				texts = append(texts, string(text))
			}
		}
	}
	for _, input := range s.Inputs {
		texts = append(texts, input.Value().String())
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return slices.Contains(names, text) })
	}
	return texts, has("set", "tween", "teleport", "lookat", "destroy"), has("teleport") && has("player", "enter", "leave", "use", "message")
}
