package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/internal/spelling"
	"plinth/project/edit"
	"plinth/project/internal/disk"
)

// Broken says why scenes have failed to open, by name.
func (list *Scenes) Broken() map[string]error { return list.broken }

// Refresh looks for scenes that other programs have added or removed.
func (list *Scenes) Refresh() {
	if names, err := list.w.folder.SceneNames(); err == nil {
		list.onDisk = names
	}
}

// Names lists the project's scenes as they will be once it is saved, sorted.
func (list *Scenes) Names() []string {
	return slices.DeleteFunc(list.DocumentNames(), func(name string) bool { return content.PrefabName(name) != "" })
}

// DocumentNames is Scenes with the prefabs, whose names have their prefix.
func (list *Scenes) DocumentNames() []string {
	names := slices.Clone(list.onDisk)
	for _, d := range list.w.all {
		file := content.SceneName(storedOf(d).File())
		names = slices.DeleteFunc(names, func(name string) bool { return name == file })
	}
	for _, d := range list.w.open {
		names = append(names, d.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Start returns the scene that the project opens with, or "" if it has no scene.
func (list *Scenes) Start() string {
	if name, err := list.find(list.WantedStart()); err == nil {
		return name
	}
	return append(list.Names(), "")[0]
}

// WantedStart returns the start scene as project.json will name it, whether or not there is such a scene; or what that has been renamed to.
func (list *Scenes) WantedStart() string {
	wanted := list.w.shown.project.StartScene
	if wanted == "" {
		return ""
	}
	found, _ := list.findReferred(wanted)
	return cmp.Or(found, wanted)
}

// find returns the spelling of a scene's name, or of a prefab's with its prefix.
func (list *Scenes) find(name string) (string, error) {
	names, kind, command := list.Names(), "scene", "newscene"
	bare, isPrefab := strings.CutPrefix(name, content.PrefabPrefix)
	prefix := name[:len(name)-len(bare)]
	if isPrefab {
		names, kind, command = list.w.Prefabs.Names(), "prefab", "prefab"
	}
	if slices.Contains(names, bare) || list.w.Opened(name) != nil {
		return name, nil
	}
	if i := slices.IndexFunc(names, func(n string) bool { return spelling.Same(n, bare) }); i >= 0 {
		return prefix + names[i], nil
	}
	if len(names) == 0 {
		return "", fmt.Errorf("there is no %s %q; make one with `%s`", kind, bare, command)
	}
	return "", fmt.Errorf("there is no %s %q; did you mean %q?", kind, bare, spelling.Nearest(bare, names))
}

// open opens a scene if it is not open.
func (list *Scenes) open(name string) (*edit.Document, error) {
	name, err := list.find(name)
	if err != nil {
		return nil, err
	}
	if d := list.w.Opened(name); d != nil {
		return d, nil
	}
	d, err := list.load(name)
	if err == nil {
		delete(list.broken, name)
	} else if !errors.Is(err, context.Canceled) {
		list.broken[name] = err
	}
	return d, err
}

func (list *Scenes) load(name string) (*edit.Document, error) {
	list.w.Project.Assets.Request(list.w.folder.PeekAssets(name)) // they load while the rest is read
	stored, err := list.w.store.Open(content.ScenePath(name))
	if err != nil {
		return nil, err
	}
	d := documentOf(stored)
	var problems []string
	for _, err := range renderable.Of(d.World).Problems() {
		problems = append(problems, fmt.Sprintf("scene %s: %v", name, err))
	}
	for _, err := range d.Instances().Problems() {
		problems = append(problems, fmt.Sprintf("scene %s: %v", name, err))
	}
	slices.Sort(problems)
	for _, problem := range slices.Compact(problems) {
		list.w.log.Warn(problem)
	}
	return d, nil
}

// read reads the file of a scene or a prefab without opening it. A Work may call it too.
func (list *Scenes) read(name string) (*content.SceneFile, disk.Stamp, error) {
	text, stamp, err := list.w.folder.Read(content.ScenePath(name))
	if err != nil {
		return nil, stamp, err
	}
	file, err := content.DecodeProjectScene(list.w.Definitions.All().Types, content.ScenePath(name), text)
	if err == nil {
		file.Scene.Define(list.w.Definitions.All().Types)
	}
	return file, stamp, err
}

// recordsOf returns a scene's or a prefab's records, without opening it.
func (list *Scenes) recordsOf(name string) (*scene.Scene, error) {
	if d := list.w.Opened(name); d != nil {
		d.HideOverlay()
		return d.Scene, nil
	}
	var file *content.SceneFile
	if err := list.w.wait("Reading "+name, func(ctx context.Context, _ func(int, int)) (err error) {
		file, _, err = list.read(name)
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	return file.Scene, nil
}

// findReferred is [Workspace.find] for a stored reference, which also leads to a scene that has been renamed.
func (list *Scenes) findReferred(name string) (string, error) {
	found, err := list.find(name)
	if err == nil {
		return found, nil
	}
	found = content.Successor(name, list.Names(), func(each string) []string {
		if d := list.w.Opened(each); d != nil {
			return content.FormerNames(d.Scene.At(scene.Root))
		}
		return content.PeekFormerNames(list.w.Project.Files(), each)
	})
	if found == "" {
		return "", err
	}
	return found, nil
}

// FindScene says why a running level could not switch from a scene to one of that name, or is nil.
func FindScene(d *edit.Document, name string) (err error) {
	if w := Of(d); w != nil {
		_, err = w.Scenes.findReferred(name)
	}
	return err
}
