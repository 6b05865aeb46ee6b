package terrain

import "strconv"

// Unpack makes it [component.Packed]: a chunk merges vertex by vertex.
func (*Terrain) Unpack(field, text string) []string {
	if field != "sculpt" && field != "paint" {
		return nil
	}
	o := new(offsets)
	if text != "" {
		var err error
		o, err = parseOffsets(text)
		if err != nil {
			return nil
		}
	}
	cells := make([]string, len(o))
	for i, offset := range o {
		cells[i] = strconv.Itoa(int(offset))
	}
	return cells
}

// Pack returns the text of a chunk.
func (*Terrain) Pack(_ string, cells []string) string {
	var o offsets
	for i, cell := range cells {
		offset, _ := strconv.ParseInt(cell, 10, 32) // Unpack has written it
		o[i] = int32(offset)
	}
	if o == (offsets{}) {
		return ""
	}
	return o.String()
}
