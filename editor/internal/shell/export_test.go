package shell

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheFileMenuExportsUnsavedEdits(t *testing.T) {
	u := editing(t, "add cube Crate")
	file := filepath.Join(u.home, "level.glb")
	export := func(chosen string) string {
		u.window.chosen = chosen
		u.click("Menu/File", "Menu/File/Export…")
		u.send()
		data, _ := os.ReadFile(file)
		return string(data)
	}
	want(t, "after a cancelled dialog", export(""), "")
	first := export(filepath.Join(u.home, "level"))
	wantIn(t, first, `"name":"Crate"`)
	want(t, "the message", u.said(), "Exported main to "+file)
	want(t, "unsaved", u.Doc().Unsaved(), true)

	u.run("add cube Barrel")
	want(t, "replaced without the dialog's question", export(filepath.Join(u.home, "level")) != first, false)
	wantIn(t, u.said(), "level.glb exists")
	wantIn(t, export(file), `"name":"Barrel"`)
}
