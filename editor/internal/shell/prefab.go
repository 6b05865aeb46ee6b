package shell

import (
	"plinth/editor/internal/ui"
	"plinth/engine/content"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// tabNames lists all scenes, and then the prefabs that are open.
func tabNames(w *workspace.Workspace) []string {
	names := w.Scenes.Names()
	for _, d := range w.Documents() {
		if d.Prefab() != "" {
			names = append(names, d.Name)
		}
	}
	return names
}

// tabButton returns the tab of a scene or of a prefab.
func tabButton(name string) ui.Button {
	if prefab := content.PrefabName(name); prefab != "" {
		return ui.Button{Label: prefab, Icon: "prefab", Tip: "The prefab " + prefab + "\nDouble-click to rename it."}
	}
	return ui.Button{Label: name, Icon: "scene", Tip: name + "\nDouble-click to rename it."}
}

// askPrefab suggests the name of the selection.
func askPrefab(d *edit.Document, w *workspace.Workspace) *nameDialog {
	name := "Prefab"
	if tops := d.Tops(); len(tops) == 1 {
		name = d.Scene.At(tops[0]).Name
	}
	return &nameDialog{title: "Make prefab", verb: "Make", name: content.PrefabName(w.Scenes.FreeName(content.PrefabPrefix + name)), accept: w.Prefabs.Make}
}
