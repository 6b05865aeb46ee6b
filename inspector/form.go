package inspector

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/schema"
	"plinth/icons"
)

// Form is a definition as a designer types it, in the dialog or the console.
type Form struct {
	component.Definition // without its fields
	Rows                 []FieldForm

	opened component.Definition
}

// FieldForm is one field of a Form. Empty text leaves a setting out.
type FieldForm struct {
	Name, Type, Help  string
	List, Required    bool
	Default, Min, Max string
	Choices           string // parted by commas, or a JSON list

	opened schema.FieldSpec
}

// FormOf returns the form that gives d again.
func FormOf(d component.Definition) Form {
	form := Form{Definition: d, opened: d}
	for _, f := range d.Fields {
		row := FieldForm{
			Name: f.Name, Type: f.Type, Help: f.Help, List: f.List, Required: f.Required,
			Default: typedDefault(f), Min: typedNumber(f.Min), Max: typedNumber(f.Max), Choices: strings.Join(f.Choices, ", "), opened: f,
		}
		if again, _ := row.choices(); !slices.Equal(again, f.Choices) {
			text, _ := json.Marshal(f.Choices) // they are valid text
			row.Choices = string(text)
		}
		form.Rows = append(form.Rows, row)
	}
	form.Fields = nil
	return form
}

func typedDefault(f schema.FieldSpec) (text string) {
	if json.Unmarshal([]byte(f.Default), &text) != nil {
		return f.Default
	}
	return text
}

func typedNumber(x *float64) string {
	if x == nil {
		return ""
	}
	return string(schema.AppendNumber(nil, *x))
}

// Find returns the row of a field, in any letter case, or -1.
func (form *Form) Find(name string) int {
	return slices.IndexFunc(form.Rows, func(row FieldForm) bool { return strings.EqualFold(row.Name, name) })
}

// SetType changes a row's type, and clears what only made sense for the old one.
func (form *Form) SetType(i int, to string) {
	row := &form.Rows[i]
	if row.Type == to {
		return
	}
	if numbers := []string{"int", "number"}; !slices.Contains(numbers, row.Type) || !slices.Contains(numbers, to) {
		row.Default, row.Min, row.Max, row.Choices = "", "", "", ""
	}
	row.Type = to
	form.reshape(row.Name, "")
}

// Rename names a row, which stays the box or the radius if it was.
func (form *Form) Rename(i int, to string) {
	form.reshape(form.Rows[i].Name, strings.TrimSpace(to))
	form.Rows[i].Name = to
}

// Remove takes a row out.
func (form *Form) Remove(i int) {
	form.reshape(form.Rows[i].Name, "")
	form.Rows = slices.Delete(form.Rows, i, i+1)
}

func (form *Form) reshape(field, to string) {
	for _, shape := range []*string{&form.Box, &form.Radius} {
		if *shape != "" && strings.EqualFold(*shape, strings.TrimSpace(field)) {
			*shape = to
		}
	}
}

// Read returns the definition, or says why it cannot work.
func (form *Form) Read(assets *asset.Library) (d component.Definition, err error) {
	d = form.Definition
	d.Name = strings.TrimSpace(d.Name)
	if d.Icon != "" && d.Icon != form.opened.Icon && !slices.Contains(icons.Names(), d.Icon) {
		return d, fmt.Errorf("there is no icon %q; there are %s", d.Icon, strings.Join(icons.Names(), ", "))
	}
	if d.Model != "" && d.Model != form.opened.Model {
		id, err := assets.Find(d.Model, asset.ModelKind)
		if err != nil {
			return d, err
		}
		d.Model = assets.Path(id)
	}
	for _, row := range form.Rows {
		f, err := row.read(assets)
		if err != nil {
			return d, err
		}
		d.Fields = append(d.Fields, f)
	}
	d = d.WithAssets(assets)
	_, err = d.Type()
	return d, err
}

func (row *FieldForm) read(assets *asset.Library) (f schema.FieldSpec, err error) {
	f = schema.FieldSpec{
		Name: strings.TrimSpace(row.Name), Type: strings.ToLower(row.Type), Help: row.Help,
		List: row.List, Required: row.Required, Unknown: row.opened.Unknown, Was: row.opened.Was,
	}
	if old := row.opened.Name; old != "" && !strings.EqualFold(old, f.Name) {
		f.Was = append(slices.Clip(f.Was), old)
	}
	if f.Choices, err = row.choices(); err != nil {
		return f, fmt.Errorf("the choices of %s are not a list of text", f.Name)
	}
	if f.Min, err = readNumber(row.Min); err != nil {
		return f, fmt.Errorf("the min of %s: %w", f.Name, err)
	}
	if f.Max, err = readNumber(row.Max); err != nil {
		return f, fmt.Errorf("the max of %s: %w", f.Name, err)
	}
	if old := row.opened; f.Type == old.Type && f.List == old.List && row.Default == typedDefault(old) {
		f.Default = old.Default
	} else if strings.TrimSpace(row.Default) != "" {
		f.Default, err = readDefault(f, row.Default, assets)
	}
	return f, err
}

func (row *FieldForm) choices() (choices []string, err error) {
	if strings.HasPrefix(strings.TrimSpace(row.Choices), "[") {
		err = json.Unmarshal([]byte(row.Choices), &choices)
		return choices, err
	}
	for choice := range strings.SplitSeq(row.Choices, ",") {
		choice = strings.TrimSpace(choice)
		if choice != "" {
			choices = append(choices, choice)
		}
	}
	return choices, nil
}

func readNumber(text string) (*float64, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	x, err := schema.ParseNumber(text)
	return &x, err
}

// readDefault takes whatever `set` would, and returns JSON.
func readDefault(f schema.FieldSpec, text string, assets *asset.Library) (string, error) {
	const holder = "Default"
	t, err := component.Definition{Name: holder, Fields: []schema.FieldSpec{f}}.Type()
	if err != nil {
		return "", err
	}
	v, err := t.Path().Member(t.Fields()[0]).Parse(text, assetNames{assets})
	if err != nil {
		return "", errors.New("the default of " + strings.TrimPrefix(err.Error(), holder+"."))
	}
	return string(v.AppendJSON(nil, assetNames{assets})), nil
}

// assetNames is the names that a definition can hold.
type assetNames struct{ assets *asset.Library }

func (assetNames) EntityName(schema.EntityID) string { return "" }

func (assetNames) FindEntity(string) (schema.EntityID, error) {
	return 0, errors.New("a link cannot have one, since each scene has its own entities")
}

func (n assetNames) AssetName(id asset.ID) string { return n.assets.Path(id) }

func (n assetNames) FindAsset(name, kind string) (asset.ID, error) {
	return n.assets.Find(name, asset.Kind(kind))
}
