package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers are the package trees, each of which may import only those after it.
var layers = []string{
	"scripts", "examples", "cmd/editor", "editor", "editor/plugins", "editor/command", "viewport", "gizmos", "inspector", "icons",
	"project/build", "project/check", "project/survey", "project/workspace", "project/internal/edittest", "project/edit", "project",
	"engine", "engine/window", "engine/render", "engine/internal/dropdown", "engine/internal/speaker", "engine/stage", "engine/plugins",
	"engine/reach", "engine/navigation", "engine/replay", "engine/timeline", "engine/rules", "engine/action", "engine/play", "engine/audio", "internal/onscreen", "engine/collision", "engine/renderable", "engine/world",
	"engine/internal/testproject", "engine/content", "internal/prefab", "internal/reference", "engine/component", "engine/internal/box",
	"engine/scene", "engine/schema", "engine/pose", "engine/asset", "engine/internal/lod", "engine/internal/occlusion",
	"engine/internal/testcache", "engine/job", "engine/task", "internal/brep", "engine/mesh", "engine/debugdraw", "engine/input",
	"engine/variable", "engine/internal", "engine/geom", "internal",
}

const (
	imgui = "github.com/inkyblackness/imgui-go/v4"
	gl    = "github.com/go-gl/gl/v3.3-core/gl"
	glfw  = "github.com/go-gl/glfw/v3.3/glfw"
)

type listed struct{ imports, deps []string }

func listPackages(t *testing.T) map[string]listed {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, "plinth/...")
	list.Env = append(os.Environ(), "CGO_ENABLED=1")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string]listed{}
	for line := range strings.Lines(string(out)) {
		parts := strings.Split(strings.TrimPrefix(line, "plinth/"), "|")
		packages[parts[0]] = listed{strings.Fields(parts[1]), strings.Fields(parts[2])}
	}
	if !slices.Contains(packages["editor"].deps, imgui) {
		t.Fatalf("the list lacks the editor: %s", out)
	}
	return packages
}

// layerOf returns the place of the longest layer that holds a package, or -1.
func layerOf(pkg string) int {
	found := -1
	for i, layer := range layers {
		if strings.HasPrefix(pkg+"/", layer+"/") && (found < 0 || len(layer) > len(layers[found])) {
			found = i
		}
	}
	return found
}

func TestImportsPointDownTheLayers(t *testing.T) {
	for name, p := range listPackages(t) {
		if layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, dep := range p.deps {
			if own, ok := strings.CutPrefix(dep, "plinth/"); ok && layerOf(own) < layerOf(name) {
				t.Errorf("%s depends on %s, which is above it", name, own)
			}
		}
	}
}

func TestGraphicsLibrariesStayInTheirPackages(t *testing.T) {
	importers := map[string][]string{
		imgui: {"editor/internal/ui"}, "plinth/engine": {"cmd/editor", "editor", "examples/game"},
		gl: {"editor/internal/ui", "engine/render"}, glfw: {"engine/window"},
	}
	windowed := []string{
		"cmd/editor", "editor", "editor/internal/ui", "editor/internal/panel", "editor/internal/shell", "editor/internal/native",
		"engine", "engine/render", "engine/window", "examples/editor", "examples/fountain/editor", "examples/game",
	}
	for name, p := range listPackages(t) {
		for library, allowed := range importers {
			if slices.Contains(p.imports, library) && !slices.Contains(allowed, name) {
				t.Errorf("%s imports %s", name, library)
			}
		}
		for _, library := range []string{imgui, gl, glfw} {
			if slices.Contains(p.deps, library) && !slices.Contains(windowed, name) {
				t.Errorf("%s depends on %s", name, library)
			}
		}
	}
}

// pluginOf names the plugin that a package is either half of, "all" for the lists of them, or nothing.
func pluginOf(pkg string) string {
	if pkg == "engine/plugins" || pkg == "editor/plugins" {
		return "all"
	}
	rest, ok := strings.CutPrefix(pkg, "editor/plugins/internal/")
	if !ok {
		rest, ok = strings.CutPrefix(pkg, "engine/plugins/")
	}
	if name, _, _ := strings.Cut(rest, "/"); ok && name != "internal" {
		return name
	}
	return ""
}

func TestNoCorePackageKnowsAPluginAndNoPluginAnother(t *testing.T) {
	linkAll := []string{"cmd/editor", "editor", "engine/stage"} // so that a program has the built-in ones without asking
	for name, p := range listPackages(t) {
		if top, _, _ := strings.Cut(name, "/"); top == "examples" || top == "scripts" || pluginOf(name) == "all" {
			continue
		}
		for _, imported := range p.imports {
			plugin := pluginOf(strings.TrimPrefix(imported, "plinth/"))
			allowed := plugin == "" || plugin == pluginOf(name) || plugin == "all" && slices.Contains(linkAll, name)
			if !allowed {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

func TestReadingAProjectLinksNoPhysicsNoSoundAndNoCgo(t *testing.T) {
	for _, dep := range listPackages(t)["engine/content"].deps {
		for _, part := range []string{"runtime/cgo", "plugins", "audio", "box2d", "beep", "oto", "mp3", "vorbis"} {
			if slices.Contains(strings.FieldsFunc(dep, func(r rune) bool { return r == '/' || r == '-' }), part) || dep == part {
				t.Errorf("engine/content depends on %s", dep)
			}
		}
	}
}

func TestExamplesUseOnlyPublicPackages(t *testing.T) {
	for name, p := range listPackages(t) {
		for _, imported := range p.imports {
			if strings.HasPrefix(name, "examples/") && slices.Contains(strings.Split(imported, "/"), "internal") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}
