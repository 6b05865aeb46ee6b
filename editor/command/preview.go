package command

import "plinth/project/edit"

// Preview runs the line of an arranging command, but leaves its edit open: to be ended as one step, or cancelled.
func (s *Session) Preview(line string) (*edit.Gesture, error) {
	var shown *edit.Gesture
	s.preview = &shown
	defer func() { s.preview = nil }()
	if err := s.Press(line); err != nil {
		shown.Cancel()
		return nil, err
	}
	return shown, nil
}

// do carries out an edit that can be previewed.
func (c *Call) do(op edit.Op) error {
	if c.preview == nil {
		return c.Doc.Do(op)
	}
	*c.preview = c.Doc.Begin()
	return (*c.preview).Update(op)
}
