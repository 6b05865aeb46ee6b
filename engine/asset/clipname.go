package asset

import (
	"slices"
	"strconv"
	"strings"

	"plinth/internal/spelling"
)

// Clip finds a clip by its name, its index, or its name in any letter case and Unicode form. It returns -1 if there is none.
func (m *Model) Clip(name string) int {
	if i := slices.IndexFunc(m.Clips, func(c Clip) bool { return c.Name == name }); i >= 0 {
		return i
	}
	name = strings.TrimSpace(name)
	if name != "" && name[0] >= '0' && name[0] <= '9' { // Atoi's error would allocate
		if i, err := strconv.Atoi(name); err == nil && i < len(m.Clips) {
			return i
		}
	}
	return slices.IndexFunc(m.Clips, func(c Clip) bool { return spelling.Same(c.Name, name) })
}

// ClipAt returns the name of the clip that a text finds by its index; false if it finds none, or finds one by name.
func (m *Model) ClipAt(text string) (name string, byIndex bool) {
	i := m.Clip(text)
	if i < 0 || m.Clips[i].Name == text || spelling.Same(m.Clips[i].Name, strings.TrimSpace(text)) {
		return "", false
	}
	return m.Clips[i].Name, true
}
