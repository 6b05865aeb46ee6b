package tilemap

// Unpack makes it [component.Packed]: a strip merges tile by tile.
func (*Tilemap) Unpack(field, text string) []string {
	s, err := parseStrip(text)
	if field != "tiles" || err != nil {
		return nil
	}
	cells := make([]string, len(s))
	for i, t := range s {
		cells[i] = t.String()
	}
	return cells
}

// Pack returns the text of a strip.
func (*Tilemap) Pack(_ string, cells []string) string {
	var s strip
	for i, name := range cells {
		s[i], _ = ParseTile(name) // Unpack has written it
	}
	return s.String()
}
