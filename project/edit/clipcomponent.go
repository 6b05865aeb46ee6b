package edit

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// CopyComponent returns a component of the active entity as JSON: {"Light":{...}}.
func (d *Document) CopyComponent(t *schema.Type) (string, error) {
	d.HideOverlay()
	var data schema.Data
	switch e := d.Scene.At(d.selection.Active); {
	case t.Setting:
		data = d.Scene.Setting(t)
	case len(d.selection.Slots) == 0:
		return "", ErrNoSelection
	default:
		data = e.Component(t)
		if data == nil {
			return "", lacks(e, t)
		}
	}
	text := append(schema.AppendText([]byte("{"), t.Name), ':')
	return string(append(t.Value(d.Spelled(t, data)).AppendJSON(text, d.Names()), '}')), nil
}

// PasteComponent gives the selection what [Document.CopyComponent] gave, and attaches it where it is lacking.
func PasteComponent(text string) Op {
	return Op{"Paste component", func(e *Edit) error {
		var components map[string]jsontext.Value
		if err := json.Unmarshal([]byte(text), &components); err != nil || len(components) != 1 {
			return errors.New("the clipboard holds no component; copy one from its menu in the inspector")
		}
		var t *schema.Type
		var raw jsontext.Value
		for name, value := range components {
			t, raw = e.Scene.Types().Find(name), value
			if t == nil {
				return fmt.Errorf("the clipboard holds %q, which is no component", name)
			}
		}
		v, err := t.Path().Parse(string(raw), e.doc.Names())
		if err != nil {
			return err
		}
		if t.Setting {
			return Set(t.Path(), v).Run(e)
		}
		data := t.New()
		if err := t.Path().Set(data, v); err != nil {
			return err
		}
		return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
			entity.Set(t, data)
			return nil
		})
	}}
}
