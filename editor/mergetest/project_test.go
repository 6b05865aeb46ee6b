package mergetest

import (
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plinth/editor/command"
	_ "plinth/editor/plugins"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/project"
	"plinth/project/check"
	"plinth/project/workspace"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree is a commit: the text of each file, by path.
type tree map[string]string

func emptyProject(t *testing.T) tree {
	dir := t.TempDir()
	must(t, project.Create(dir))
	return commit(t, dir)
}

func commit(t *testing.T, dir string) tree {
	files := tree{}
	for _, pattern := range []string{content.ProjectPath, "scenes/*.json", "prefabs/*.json", "components/*.json"} {
		paths, err := filepath.Glob(filepath.Join(dir, pattern))
		must(t, err)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			must(t, err)
			name, err := filepath.Rel(dir, path)
			must(t, err)
			files[filepath.ToSlash(name)] = string(text)
		}
	}
	return files
}

func (files tree) checkout(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

// edited opens a checkout, hands it to work, saves it and commits it.
func (files tree) edited(t *testing.T, out io.Writer, work func(*command.Session)) tree {
	t.Helper()
	dir := files.checkout(t)
	w, err := workspace.Open(dir, quiet, job.Block)
	must(t, err)
	defer w.Close()
	s := command.NewSession(out, quiet)
	must(t, s.Enter(w, "main"))
	work(s)
	must(t, s.Run("save"))
	return commit(t, dir)
}

func (files tree) after(t *testing.T, script string) tree {
	t.Helper()
	return files.edited(t, io.Discard, func(s *command.Session) { must(t, s.Run(script)) })
}

// answer returns what a script prints, with spaces between the lines.
func (files tree) answer(t *testing.T, script string) string {
	t.Helper()
	var out strings.Builder
	files.edited(t, &out, func(s *command.Session) { must(t, s.Run(script)) })
	return strings.Join(strings.Fields(out.String()), " ")
}

// problems returns what `plinth check` says of the scenes and prefabs, but for entities that lie on top of each other.
func (files tree) problems(t *testing.T) (lines []string) {
	t.Helper()
	w, err := workspace.OpenReadOnly(files.checkout(t), quiet, job.Block)
	must(t, err)
	defer w.Close()
	for _, name := range w.Scenes.DocumentNames() {
		must(t, w.Switch(name))
		for _, p := range check.Scene(w.Current) {
			if !errors.Is(p.Cause, check.ErrDuplicate) {
				lines = append(lines, p.Line(w.Current))
			}
		}
	}
	return lines
}

// renames returns the new path of each file that a side has renamed. Like git, it takes a new file that is at least half like one that is gone.
func renames(base, side tree) map[string]string {
	to := map[string]string{}
	for _, old := range slices.Sorted(maps.Keys(base)) {
		best := 0.5
		for _, path := range slices.Sorted(maps.Keys(side)) {
			free := side[old] == "" && base[path] == "" && !slices.Contains(slices.Collect(maps.Values(to)), path)
			if score := likeness(base[old], side[path]); free && score >= best {
				to[old], best = path, score
			}
		}
	}
	return to
}

func likeness(a, b string) float64 {
	lines := map[string]int{}
	for line := range strings.Lines(a) {
		lines[line]++
	}
	shared := 0
	for line := range strings.Lines(b) {
		if lines[line] > 0 {
			lines[line]--
			shared += len(line)
		}
	}
	return float64(shared) / float64(max(len(a), len(b)))
}

// merged merges two commits file by file, in a checkout of mine. Git itself stops at some clashes of paths.
func merged(t *testing.T, base, mine, theirs tree) (result tree, conflicts []string) {
	t.Helper()
	dir, scratch := mine.checkout(t), t.TempDir()
	drive := func(path, b, m, other string) string {
		switch {
		case m == other || other == b:
			return m
		case m == b:
			return other
		case m == "" || other == "":
			conflicts = append(conflicts, path+": modified and deleted")
			return m + other
		}
		file := func(name, text string) project.File {
			must(t, os.WriteFile(filepath.Join(scratch, name), []byte(text), 0o666))
			return project.File{Path: filepath.Join(scratch, name), Name: filepath.Join(dir, path)}
		}
		lines, err := project.Merge(file("base", b), file("ours", m), file("theirs", other), quiet)
		must(t, err)
		conflicts = append(conflicts, lines...)
		text, err := os.ReadFile(filepath.Join(scratch, "ours"))
		must(t, err)
		return string(text)
	}
	result = tree{}
	put := func(path, text string) {
		if text != "" {
			result[path] = drive(path, "", result[path], text)
		}
	}
	byMe, byThem := renames(base, mine), renames(base, theirs)
	mine, theirs = maps.Clone(mine), maps.Clone(theirs)
	take := func(side tree, renamed map[string]string, path string) string {
		if renamed[path] != "" {
			path = renamed[path]
		}
		defer delete(side, path)
		return side[path]
	}
	var carried []func()
	for path, text := range base {
		m, other := take(mine, byMe, path), take(theirs, byThem, path)
		to := path
		for _, renamed := range []string{byThem[path], byMe[path]} {
			if renamed != "" && (to != path && to != renamed || m == "" || other == "") {
				conflicts = append(conflicts, path+": renamed two ways, or renamed and deleted")
			}
			if renamed != "" {
				to = renamed
			}
		}
		carried = append(carried, func() { put(to, drive(to, text, m, other)) })
	}
	maps.Copy(result, mine)
	for path, text := range theirs {
		put(path, text)
	}
	for _, carry := range carried {
		carry()
	}
	return result, conflicts
}
