package importer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// files maps slash paths to contents.
type files map[string]string

// desk is a folder that holds an empty project, "game", and some sources.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T, all files) desk {
	d := desk{t, t.TempDir()}
	d.write(files{"game/project.json": "{}"})
	d.write(all)
	return d
}

// model is a glTF file with a name and images. It uses data.bin if buffered.
func model(name string, buffered bool, images ...string) string {
	var list []string
	for _, uri := range images {
		list = append(list, fmt.Sprintf(`{"uri":%q}`, uri))
	}
	buffer := ""
	if buffered {
		buffer = `{"uri":"data.bin","byteLength":1}`
	}
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[{"name":%q}],"buffers":[%s],"images":[%s]}`, name, buffer, strings.Join(list, ","))
}

func picture(width int) string {
	var out bytes.Buffer
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 1))); err != nil {
		panic(err)
	}
	return out.String()
}

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) project() fs.FS { return os.DirFS(d.path("game")) }

func (d desk) write(all files) {
	for name, text := range all {
		d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
		d.must(os.WriteFile(d.path(name), []byte(text), 0o666))
	}
}

func (d desk) prepare(sources ...string) (*Plan, error) {
	var paths []string
	for _, name := range sources {
		paths = append(paths, d.path(name))
	}
	return Prepare(d.Context(), d.path("game"), paths, nil)
}

// imports checks the names that importing gives, and that importing again
// gives the same names and changes nothing. Lists are separated by commas.
func (d desk) imports(sources, want string) *Plan {
	d.Helper()
	var plan *Plan
	var first files
	for range 2 {
		var err error
		plan, err = d.prepare(strings.Split(sources, ", ")...)
		d.must(err)
		d.must(d.commit(plan))
		if got := strings.Join(plan.Named, ", "); got != want {
			d.Fatalf("named %s, want %s", got, want)
		}
		if first == nil {
			first = d.snapshot()
		}
	}
	d.unchanged(first)
	return plan
}

// snapshot holds the project's files, and its folders with a slash at the end.
func (d desk) snapshot() files {
	all := files{}
	d.must(fs.WalkDir(d.project(), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || !e.Type().IsRegular() {
			all[name+"/"] = ""
			return err
		}
		data, err := fs.ReadFile(d.project(), name)
		all[name] = string(data)
		return err
	}))
	return all
}

func (d desk) unchanged(before files) {
	d.Helper()
	if now := d.snapshot(); !maps.Equal(now, before) {
		d.Fatalf("the project changed from %v to %v", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(now)))
	}
}

// holds checks that the assets folder has just these files, each with a .meta.
func (d desk) holds(names ...string) {
	d.Helper()
	var got, want []string
	for name := range d.snapshot() {
		if rest, ok := strings.CutPrefix(name, "assets/"); ok && !strings.HasSuffix(name, "/") {
			got = append(got, rest)
		}
	}
	for _, name := range names {
		want = append(want, name, name+".meta")
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		d.Fatalf("assets are %v, want %v", got, want)
	}
}

func (d desk) uses(name string, want ...string) {
	d.Helper()
	read, err := content.ReadModel(d.project(), name)
	d.must(err)
	if !slices.Equal(read.Files, want) {
		d.Fatalf("%s uses %v, want %v", name, read.Files, want)
	}
}

func (d desk) meta(name string) content.Meta {
	d.Helper()
	meta, err := content.ReadMeta(d.project(), name)
	d.must(err)
	return meta
}

// commit carries a plan out, and leaves no staging folder behind.
func (d desk) commit(plan *Plan) error {
	project, err := disk.Open(d.path("game"))
	d.must(err)
	defer func() { d.must(errors.Join(project.Remove(".staging"), project.Close())) }()
	c, err := disk.Begin(project, ".staging")
	d.must(err)
	defer c.Drop()
	if err := plan.Stage(c); err != nil {
		return err
	}
	return c.Apply(nil)
}
