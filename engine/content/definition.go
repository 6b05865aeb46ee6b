package content

import (
	"errors"
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

var definitionFormat = format{"plinth-component", 1, maxSmallBytes}

// DefinitionFile is the content of components/NAME.json.
type DefinitionFile struct {
	component.Definition
	Comments bool // the text had comments, which are not kept
}

// DecodeDefinition reads a definition that can work. One without a "name" has that of its file. Errors begin with name and the line.
func DecodeDefinition(name string, data []byte) (file DefinitionFile, err error) {
	comments, err := definitionFormat.decode(name, data, func(text *reader) error {
		r := definitionReader{reader: text, offsets: map[string]int64{}}
		r.Name = definitionName(name)
		if err := definitionFormat.read(text, r.member); err != nil {
			return err
		}
		file.Definition = r.Definition
		return r.check()
	})
	file.Comments = comments
	return file, err
}

type definitionReader struct {
	*reader
	component.Definition
	offsets      map[string]int64 // of the members that check may refuse
	fieldOffsets []int64
}

func (r *definitionReader) check() error {
	_, err := r.Type()
	if err == nil {
		return nil
	}
	if bad, ok := errors.AsType[*schema.FieldError](err); ok {
		return r.at(r.fieldOffsets[bad.Index], err)
	}
	if bad, ok := errors.AsType[*component.ShapeError](err); ok {
		return r.at(r.offsets[bad.Shape], err)
	}
	return r.at(r.offsets["name"], err)
}

func (r *definitionReader) member(key []byte) (err error) {
	name := string(key)
	texts := map[string]*string{"name": &r.Name, "help": &r.Help, "icon": &r.Icon, "model": &r.Model, "box": &r.Box, "radius": &r.Radius}
	switch {
	case texts[name] != nil:
		r.offsets[name] = r.in.InputOffset()
		*texts[name], err = r.string(name)
	case name == "arrow":
		r.Arrow, err = r.bool(name)
	case name == "color":
		var text string
		if text, err = r.string(name); err == nil {
			if r.Color, err = geom.ParseColor(text); err != nil {
				err = fmt.Errorf("color is %.40q; expected a colour such as #ff8000", text)
			}
		}
	case name == "assets":
		r.Assets = map[asset.ID]string{}
		err = r.object(name, func(key []byte) (err error) {
			id := asset.ID(key)
			r.Assets[id], err = r.string("an asset's path")
			return err
		})
	case name == "fields":
		err = r.list(name, "a list of fields", r.field)
	default:
		err = r.keep(&r.Unknown, "", key)
	}
	return err
}

func (r *definitionReader) field() error {
	var f schema.FieldSpec
	offset := int64(-1)
	err := r.object("a field", func(key []byte) (err error) {
		if offset < 0 {
			offset = r.in.InputOffset()
		}
		switch name := string(key); name {
		case "name":
			f.Name, err = r.string("a field's name")
		case "help":
			f.Help, err = r.string(name)
		case "type":
			f.Type, err = r.string(name)
			f.Type = strings.ToLower(f.Type)
		case "list":
			f.List, err = r.bool(name)
		case "required":
			f.Required, err = r.bool(name)
		case "min":
			f.Min, err = r.numberOrNull(name)
		case "max":
			f.Max, err = r.numberOrNull(name)
		case "default":
			var value schema.Unknown
			value, err = schema.ReadUnknown(r.in, "", name)
			f.Default = value.JSON
		case "was":
			err = r.list(name, "a list of the field's former names", func() error {
				former, err := r.string("a former name")
				f.Was = append(f.Was, former)
				return err
			})
		case "choices":
			err = r.list(name, `a list such as ["wood", "iron"]`, func() error {
				choice, err := r.string("a choice")
				f.Choices = append(f.Choices, choice)
				return err
			})
		default:
			err = r.keep(&f.Unknown, "", key)
		}
		return err
	})
	if offset < 0 {
		offset = r.in.InputOffset()
	}
	r.Fields, r.fieldOffsets = append(r.Fields, f), append(r.fieldOffsets, offset)
	return err
}

func (r *reader) numberOrNull(what string) (*float64, error) {
	token, err := r.expect(what, "a number", '0', 'n')
	if err != nil || token.Kind() == 'n' {
		return nil, err
	}
	x, _ := token.Float() // too large a number is infinite
	return &x, nil
}
