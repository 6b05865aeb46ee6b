package godot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/job"
	"plinth/internal/spelling"
	"plinth/internal/textfile"
	"plinth/project/internal/disk"
)

const manifestPath = folder + "/files.json"

// manifest lists the files that exports have written, by which they are told from all others.
type manifest struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"` // their checksums; empty for one that an export was about to write
}

// output is the files that a Godot project is to have.
type output struct {
	dir    string
	before manifest
	files  map[string]disk.Fill
	seeds  map[string]string // written only where there is no file, and Godot's from then on
}

// Exported reports whether a folder holds an export.
func Exported(dir string) bool {
	_, err := fs.Stat(os.DirFS(dir), manifestPath)
	return err == nil
}

func openOutput(dir string) (*output, error) {
	o := &output{dir: dir, files: map[string]disk.Fill{}, seeds: map[string]string{}}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the folder of a Godot project, or a new one", dir)
	}
	if text, err := fs.ReadFile(os.DirFS(dir), "project.godot"); err == nil && godot3.Match(text) {
		return nil, fmt.Errorf("%s is a project of Godot 3; convert it in Godot 4 first", dir)
	}
	text, err := fs.ReadFile(os.DirFS(dir), manifestPath)
	if errors.Is(err, fs.ErrNotExist) {
		return o, nil
	} else if err == nil {
		err = json.Unmarshal(textfile.UTF8(text), &o.before)
	}
	if err == nil && o.before.Version > 1 {
		err = errors.New("a later Plinth has written it")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot tell which files in %s are Plinth's, since %s cannot be read: %w. Restore it, or move the folder %s away", dir, manifestPath, err, folder)
	}
	maps.DeleteFunc(o.before.Files, func(name, _ string) bool { return !fs.ValidPath(name) || !strings.HasPrefix(name, folder+"/") })
	return o, nil
}

var godot3 = regexp.MustCompile(`(?m)^config_version=[34]\b`)

func (o *output) add(name string, data []byte) { o.files[name] = disk.Bytes(data) }

func (o *output) seed(name, text string) { o.seeds[name] = text }

// earlier returns a file as it is before this export, or nil.
func (o *output) earlier(name string) []byte {
	data, _ := fs.ReadFile(os.DirFS(o.dir), name) // there need be none
	return data
}

// intact is like earlier for a file that is still as the last export left it.
func (o *output) intact(name string) []byte {
	data := o.earlier(name)
	if sum, _ := disk.Sum(disk.Bytes(data), io.Discard); sum.String() != o.before.Files[name] { // nothing there can fail
		return nil
	}
	return data
}

// change is a file that is to be written, or without a checksum, removed.
type change struct {
	name, sum string
	edited    bool // it is not as the last export left it
}

func (o *output) commit(r *Report) job.Work {
	return func(ctx context.Context, progress func(done, total int)) error {
		if err := os.MkdirAll(o.dir, 0o777); err != nil {
			return err
		}
		root, err := disk.Open(o.dir)
		if err != nil {
			return err
		}
		defer root.Close() //nolint:errcheck // it holds no data
		after := manifest{1, map[string]string{}}
		changes, err := o.plan(ctx, root, after.Files)
		if err != nil {
			return err
		}
		r.Unchanged = len(o.files)
		if err := o.announce(root, changes); err != nil {
			return err
		}
		for i, c := range changes {
			progress(i, len(changes))
			if err := cmp.Or(ctx.Err(), o.apply(root, c, r)); err != nil {
				return err
			}
		}
		for name, text := range o.seeds {
			if taken, err := disk.Exists(root, name); err != nil || taken {
				continue
			} else if err := disk.Write(root, name, disk.Bytes([]byte(text))); err != nil {
				return err
			}
		}
		if len(changes) == 0 && maps.Equal(o.before.Files, after.Files) {
			return nil
		}
		return after.write(root)
	}
}

// plan fills in the checksums of all files. It refuses to replace one that no export has written.
func (o *output) plan(ctx context.Context, root disk.FS, sums map[string]string) (changes []change, err error) {
	onDisk := func(name string) (string, error) {
		stamp, err := disk.StampOf(root, name)
		if stamp.Content == 0 {
			return "", err
		}
		return stamp.Content.String(), err
	}
	left := map[string]string{} // where letter case does not count, a file that is renamed so is still there
	for _, name := range slices.Sorted(maps.Keys(o.before.Files)) {
		if now, err := onDisk(name); o.files[name] == nil && now != "" && err == nil {
			left[spelling.Fold(name)] = now
			changes = append(changes, change{name: name, edited: now != cmp.Or(o.before.Files[name], now)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.files)) {
		sum, err := disk.Sum(o.files[name], io.Discard)
		now, unreadable := onDisk(name)
		if err = cmp.Or(err, unreadable, ctx.Err()); err != nil {
			return nil, err
		}
		last, ours := o.before.Files[name]
		sums[name] = sum.String()
		switch {
		case now == "" || !ours && now == left[spelling.Fold(name)]:
			changes = append(changes, change{name: name, sum: sums[name]})
		case now == sums[name] || last == sums[name]:
		case !ours:
			return nil, fmt.Errorf("%s is in the way in %s, and Plinth did not write it; move it out of the folder %s. Nothing has been changed", name, o.dir, folder)
		default:
			changes = append(changes, change{name, sums[name], now != cmp.Or(last, now)})
		}
	}
	return changes, nil
}

// announce records the new files before they are written, so that an export which is cut off leaves none that the next would refuse.
func (o *output) announce(root disk.FS, changes []change) error {
	during := manifest{1, map[string]string{}}
	maps.Copy(during.Files, o.before.Files)
	for _, c := range changes {
		if c.sum != "" && !c.edited {
			during.Files[c.name] = ""
		}
	}
	if maps.Equal(during.Files, o.before.Files) {
		return nil
	}
	return during.write(root)
}

func (m *manifest) write(root disk.FS) error {
	text, err := json.Marshal(m, json.Deterministic(true), jsontext.WithIndent("\t"))
	if err != nil {
		return err
	}
	return disk.Write(root, manifestPath, disk.Bytes(append(text, '\n')))
}

func (o *output) apply(root disk.FS, c change, r *Report) error {
	switch {
	case c.sum == "" && c.edited:
		r.Warnings = append(r.Warnings, c.name+" is no longer exported. It has been changed in Godot, so it stays.")
		return nil
	case c.sum == "":
		r.Removed++
		err := root.Remove(c.name)
		for dir := path.Dir(c.name); dir != folder && root.Remove(dir) == nil; { // only an empty one goes
			dir = path.Dir(dir)
		}
		return err
	case c.edited:
		kept := c.name + ".edited"
		for n := 2; exists(root, kept); n++ {
			kept = c.name + ".edited" + strconv.Itoa(n)
		}
		if err := root.Rename(c.name, kept); err != nil {
			return err
		}
		r.Warnings = append(r.Warnings, c.name+" had been changed in Godot; that version is now "+kept+".")
	}
	r.Written, r.Unchanged = r.Written+1, r.Unchanged-1
	return disk.Write(root, c.name, o.files[c.name])
}

func exists(root disk.FS, name string) bool {
	taken, _ := disk.Exists(root, name) // if that cannot be told, renaming fails too
	return taken
}
