package command

import "plinth/engine/schema"

// Button runs a command line from the inspector, under a component's rows.
type Button struct {
	Line        string
	Label, Icon string  // without a label it shows only its icon
	Tip         string  // by default, the title of the line's Action
	On          bool    // it shows as pressed, like a preview that is running
	Slider      *Slider // if set, it is that, and fills its line
}

// Slider is dragged from 0 to Max, and adds the number there to its button's Line.
type Slider struct{ Value, Max float64 }

var buttons = map[*schema.Type]func(*Session) []Button{}

// RegisterButtons puts buttons under a component's rows. List is called for each
// frame in which the whole selection has that component. Call it at start-up.
func RegisterButtons(t *schema.Type, list func(*Session) []Button) { buttons[t] = list }

// Buttons returns those of a component, as they are now.
func (s *Session) Buttons(t *schema.Type) []Button {
	if list := buttons[t]; list != nil {
		return list(s)
	}
	return nil
}
