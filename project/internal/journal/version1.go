package journal

import (
	"io/fs"

	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// Version1 is what only the first format has. There a log is of one scene, which it knows by
// name, and any of them may also hold the unsaved changes to the files that are no scenes.
type Version1 struct {
	Name    string `json:"name,omitzero"`
	Start   bool   `json:"start,omitzero"`   // the scene is to become the start scene
	Input   string `json:"input,omitzero"`   // JSON: the controls of each action that is bound anew, or null
	Defined string `json:"defined,omitzero"` // JSON: the "text" and "base" of definitions and materials, by path
}

func (h *header) migrate() {
	if h.Version > 1 {
		return
	}
	h.Path = content.ScenePath(h.Name)
	if h.File != "" {
		h.File = content.ScenePath(h.File)
	}
}

// outdated reports whether a log of the first format is older than its scene's file.
// ID.saved has the checksum of the file that was about to replace it.
func (l *Abandoned) outdated() bool {
	saved, err := fs.ReadFile(l.folder.fsys, l.folder.path(l.id+".saved"))
	if err != nil {
		return false
	}
	now, _ := disk.StampOf(l.folder.fsys, content.ScenePath(l.Version1.Name)) // a file that cannot be read has replaced nothing
	return string(saved) == now.Content.String()
}
