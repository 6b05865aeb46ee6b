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
	"scripts", "examples", "cmd/editor", "editor", "editor/command", "viewport", "gizmos", "inspector", "icons", "project/check", "project/edit", "project", "engine",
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
		// The bare loop that the renderer is measured against must not use the renderer.
		gl: {"editor/internal/ui", "engine/render", "scripts/bareloop"}, glfw: {"engine/window", "scripts/bareloop"},
	}
	windowed := []string{
		"cmd/editor", "editor", "editor/internal/ui", "editor/internal/panel", "editor/internal/shell", "editor/internal/native",
		"engine", "engine/render", "engine/window", "examples/editor", "examples/game", "scripts/bareloop",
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
		if name == "engine/content" && slices.Contains(p.deps, "runtime/cgo") {
			t.Errorf("%s depends on cgo", name)
		}
	}
}
