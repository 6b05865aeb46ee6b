package convert

import (
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
)

//go:embed blender.py
var blenderScript string

var blender = converter{
	name: "Blender",
	find: func() (string, error) { return Find("blender") },
	run: func(ctx context.Context, program string, jobs []*job, done func(*job, error)) {
		finish := func(j *job, err error) {
			if err == nil {
				err = rewrite(j.Output, func(g *glb) error {
					return errors.Join(unembed(g, j.Output+".json"), takeRestPose(g, j.Output+".rest.glb"))
				})
			}
			done(j, err)
		}
		runBatch(ctx, jobs, finish, func(ctx context.Context, list string) *exec.Cmd {
			c := exec.CommandContext(ctx, program, "--background", "--factory-startup", "--disable-autoexec", "-noaudio",
				"--python-exit-code", "1", "--python-expr", blenderScript, "--", list)
			// A distribution's Blender takes the first Python on the PATH, which may be pyenv's or conda's.
			c.Dir, c.Env = filepath.Dir(list), append(os.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
			return c
		})
	},
}

// unembed makes the images that were files of their own so again, so that a kit shares them and a changed one shows at once.
// The script has listed their paths by their names.
func unembed(g *glb, list string) error {
	text, err := os.ReadFile(list)
	if err != nil {
		return err
	}
	var paths map[string]string
	if err := json.Unmarshal(text, &paths, lenient); err != nil {
		return err
	}
	images, views, dropped := get[[]object](g.root, "images"), get[[]object](g.root, "bufferViews"), map[int]bool{}
	unlisted := slices.Compact(slices.Sorted(maps.Values(paths)))
	for _, image := range images {
		if path := paths[get[string](image, "name")]; path != "" {
			dropped[get[int](image, "bufferView")] = true
			delete(image, "bufferView")
			delete(image, "mimeType")
			set(image, "uri", uriOf(path))
			unlisted = slices.DeleteFunc(unlisted, func(other string) bool { return other == path })
		}
	}
	for _, path := range unlisted { // Blender has merged it into another, or left it out; the next conversion needs it again
		images = append(images, object{})
		set(images[len(images)-1], "uri", uriOf(path))
	}
	if images != nil {
		set(g.root, "images", images)
	}
	if len(dropped) == 0 {
		return nil
	}
	var kept []byte
	for i, view := range views {
		data, err := bytesOf(view, g.chunk)
		if err != nil {
			return err
		}
		if dropped[i] { // it stays, so that the others keep their numbers
			data = data[:min(len(data), 1)]
		}
		kept = append(kept, make([]byte, -len(kept)&3)...)
		set(view, "byteOffset", len(kept))
		set(view, "byteLength", len(data))
		kept = append(kept, data...)
	}
	g.chunk = kept
	set(g.root, "bufferViews", views)
	set(g.root, "buffers", []map[string]int{{"byteLength": len(kept)}})
	return nil
}

// takeRestPose puts the nodes where those of the same names are in another export, if the script has made one.
func takeRestPose(g *glb, file string) error {
	rest, err := readGLB(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	byName := map[string][]object{}
	for _, node := range get[[]object](rest.root, "nodes") {
		name := get[string](node, "name")
		byName[name] = append(byName[name], node)
	}
	nodes := get[[]object](g.root, "nodes")
	for _, node := range nodes {
		name := get[string](node, "name")
		if len(byName[name]) == 0 {
			continue
		}
		for _, part := range []string{"translation", "rotation", "scale"} {
			delete(node, part)
			if value := byName[name][0][part]; value != nil {
				node[part] = value
			}
		}
		byName[name] = byName[name][1:]
	}
	set(g.root, "nodes", nodes)
	return nil
}

func uriOf(path string) string { return (&url.URL{Path: path}).EscapedPath() }
