// Package godot turns a project's scenes and prefabs into those of a Godot 4 project, and keeps them up to date there;
// docs/godot.md is the contract. It needs no display and no Godot. Geometry and collision are a World's, whichever
// component they come from, and a plugin's components are read by their fields.
package godot

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/internal/prefab"
	"plinth/internal/spelling"
	"plinth/project/internal/godot/tscn"
)

// folder holds all that is written, but for a new project's project.godot.
const folder = "plinth"

// Project is what is exported.
type Project struct {
	Name, StartScene string
	Scenes, Prefabs  []string
	Files            fs.FS
	Assets           *asset.Library // it must wait for what it loads
	Library          *prefab.Library
	Types            *schema.Set
	Variables        *variable.Table
	// Load returns a scene or a prefab by the name of its document, resolved and the caller's own; or why it may not be exported.
	Load func(document string) (*scene.Scene, error)
	Wait job.Waiter
}

// Report tells what an export has done.
type Report struct {
	Written, Unchanged, Removed int      // files
	Notes                       []string // what has not arrived as it is in Plinth
	Warnings                    []string // files that had been changed in Godot, and assets that are missing
}

// exporter collects the files of one export.
type exporter struct {
	Project
	out       *output
	templates map[templateKey]*level
	notes     map[string]bool
	warnings  map[string]bool
	asData    map[string]bool // the components that nothing in Godot runs
	inherited map[string]bool // the earlier files whose UIDs renamed scenes have taken
	retyped   []string        // a warning for each node that is of another type than in the last export
	err       error           // the first
	resources
}

// Export writes into the Godot project at dir, which it makes if there is none. If it refuses, it has changed nothing.
// It belongs to the goroutine of the project's assets.
func Export(p Project, dir string) (*Report, error) {
	out, err := openOutput(dir)
	if err != nil {
		return nil, err
	}
	x := &exporter{Project: p, out: out, templates: map[templateKey]*level{}, notes: map[string]bool{}, warnings: map[string]bool{}, asData: map[string]bool{},
		inherited: map[string]bool{}, resources: newResources()}
	x.addSharedMaterials()
	for _, t := range p.Types.Defined() {
		x.script(t)
	}
	for _, name := range p.Prefabs {
		x.template(name, ownSpace)
	}
	for _, name := range p.Scenes {
		x.addScene(name)
	}
	if x.err != nil {
		return nil, x.err
	}
	if len(x.asData) > 0 {
		x.note("These arrive as data, in the plinth metadata of their nodes, and nothing runs them in Godot: %s.", strings.Join(slices.Sorted(maps.Keys(x.asData)), ", "))
	}
	r := &Report{Notes: slices.Sorted(maps.Keys(x.notes)), Warnings: slices.Sorted(maps.Keys(x.warnings))}
	out.add(folder+"/report.txt", []byte(strings.Join(slices.Concat([]string{reportHeading}, r.Notes, r.Warnings, []string{""}), "\n")))
	r.Warnings = append(r.Warnings, x.retyped...)
	if main := mainScene.FindSubmatch(out.earlier("project.godot")); main != nil && out.files[string(main[1])] == nil && out.before.Files[string(main[1])] != "" {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Godot's main scene, %s, is gone; choose another in its Project Settings.", main[1]))
	}
	out.seed("project.godot", fmt.Sprintf(projectSettings, tscn.Quote(p.Name), tscn.Quote("res://"+scenePath(p.StartScene)), screen[0], screen[1]))
	return r, p.Wait("Writing the Godot project", out.commit(r))
}

var mainScene = regexp.MustCompile(`(?m)^run/main_scene="res://(.*)"`)

const reportHeading = "Plinth writes this folder. Build on its scenes by instancing or inheriting them, and keep your own files outside it.\n"

const projectSettings = `config_version=5

[application]

config/name=%s
run/main_scene=%s

[display]

window/size/viewport_width=%g
window/size/viewport_height=%g
window/stretch/mode="canvas_items"
window/stretch/aspect="expand"
`

func scenePath(name string) string { return folder + "/scenes/" + name + ".tscn" }

func prefabPath(name string) string { return folder + "/prefabs/" + name + ".tscn" }

func (x *exporter) note(format string, args ...any) { x.notes[fmt.Sprintf(format, args...)] = true }

func (x *exporter) lacks(what string, why error) {
	x.warnings[fmt.Sprintf("The export lacks %s: %v", what, why)] = true
}

// fail reports whether the export has failed, by this error or an earlier one.
func (x *exporter) fail(err error) bool {
	if x.err == nil {
		x.err = err
	}
	return x.err != nil
}

// maxInline is the size in bytes up to which a resource without a name lies inside the scenes that use it.
const maxInline = 8 << 10

// store returns a reference to a resource in a folder. It has its digest in its name only if another has taken that.
func (x *exporter) store(kind, name string, o *tscn.Object) tscn.Value {
	if name == "" && o.Size() <= maxInline {
		return tscn.Inline(o)
	}
	digest := o.Digest()
	if name == "" {
		name = "generated/" + digest
	}
	file := spelling.Portable(path.Join(folder, kind, name))
	if taken, ok := x.stored[spelling.Fold(file)]; ok && taken != digest+file {
		file += "_" + digest
	}
	if _, ok := x.stored[spelling.Fold(file)]; !ok {
		x.stored[spelling.Fold(file)] = digest + file
		x.out.add(file+".tres", o.File(file+".tres"))
	}
	return tscn.External(o.Type, file+".tres")
}

// stem returns an asset's path below assets/, without its extensions.
func (x *exporter) stem(id asset.ID) string {
	if id.Builtin() {
		return strings.Replace(string(id), ":", "/", 1)
	}
	file := strings.TrimPrefix(x.Assets.Path(id), "assets/")
	return path.Join(path.Dir(path.Clean("/" + file))[1:], asset.Stem(file))
}

// cached calls build only the first time for a key.
func cached[K comparable, V any](known map[K]V, key K, build func() V) V {
	v, ok := known[key]
	if !ok {
		v = build()
		known[key] = v
	}
	return v
}
