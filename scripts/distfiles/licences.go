package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// notice is one licence text: a file, or the part of it from the first `from` up to the next `to`.
type notice struct{ title, file, from, to string }

// linked is a package, as `go list` describes it.
type linked struct {
	ImportPath, Dir string
	CgoFiles        []string
	Module          *struct {
		Path, Version, Dir string
		Main               bool
	}
}

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|unlicense)(\.md|\.txt)?$`)
	besideName  = regexp.MustCompile(`(?i)^(notice|patents|authors)(\.md|\.txt)?$`)
)

// licences returns the notices of all that the editor is linked with on Linux or on Windows.
func licences() (string, error) {
	packages, err := allPackages()
	if err != nil {
		return "", err
	}
	notices, err := moduleNotices(packages)
	if err != nil {
		return "", err
	}
	root, err := goTool("linux", "env", "GOROOT")
	if err != nil {
		return "", err
	}
	for _, name := range []string{"PATENTS", "LICENSE"} {
		notices = slices.Insert(notices, 0, notice{title: "Go's runtime and standard library: " + name, file: filepath.Join(strings.TrimSpace(string(root)), name)})
	}
	var contents, texts strings.Builder
	for _, n := range append(notices, windowsNotices(packages)...) {
		text, err := n.text()
		if err != nil {
			return "", fmt.Errorf("%s: %w", n.title, err)
		}
		rule := strings.Repeat("=", 78)
		fmt.Fprintf(&contents, "  %s\n", n.title)
		fmt.Fprintf(&texts, "\n%s\n%s\n%s\n\n%s\n", rule, n.title, rule, text)
	}
	return "Plinth contains the work of others, under the terms that follow.\nThey do not cover Plinth's own code, manual or sample.\n\n" + contents.String() + texts.String(), nil
}

func goTool(goos string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+goos, "CGO_ENABLED=1"), os.Stderr
	return cmd.Output()
}

func allPackages() ([]linked, error) {
	linux, err := linkedPackages("linux")
	windows, other := linkedPackages("windows")
	return append(linux, windows...), errors.Join(err, other)
}

// linkedPackages leaves out the standard library and Plinth's own.
func linkedPackages(goos string) ([]linked, error) {
	out, err := goTool(goos, "list", "-deps", "-json=ImportPath,Dir,CgoFiles,Module", "plinth/cmd/editor")
	if err != nil {
		return nil, err
	}
	var packages []linked
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		var p linked
		if err := list.Decode(&p); err != nil {
			return nil, err
		} else if p.Module != nil && !p.Module.Main {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

// moduleNotices finds the licence files from each package's folder up to its module's, and adds what the package bundles.
func moduleNotices(packages []linked) ([]notice, error) {
	byTitle := map[string]notice{}
	for _, p := range packages {
		licensed := false
		for dir := p.Dir; strings.HasPrefix(dir, p.Module.Dir); dir = filepath.Dir(dir) {
			entries, err := os.ReadDir(dir)
			if err != nil {
				return nil, err
			}
			for _, e := range entries {
				if is := licenceName.MatchString(e.Name()) || e.Name() == "README.md" && slices.Contains(licensedInReadme, p.Module.Path); is || besideName.MatchString(e.Name()) {
					file := filepath.Join(dir, e.Name())
					title := fmt.Sprintf("%s %s: %s", p.Module.Path, p.Module.Version, filepath.ToSlash(file[len(p.Module.Dir)+1:]))
					byTitle[title], licensed = notice{title: title, file: file}, licensed || is
				}
			}
		}
		if !licensed {
			return nil, fmt.Errorf("%s is linked, but its module has no licence file", p.ImportPath)
		}
		inside, known := bundled[p.ImportPath]
		if !known && len(p.CgoFiles) > 0 {
			return nil, fmt.Errorf("%s uses cgo; list the C code that it bundles, if any, in scripts/distfiles/bundled.go", p.ImportPath)
		}
		for _, n := range inside {
			n.title = fmt.Sprintf("%s %s: %s", p.Module.Path, p.Module.Version, n.title)
			if !filepath.IsAbs(n.file) {
				n.file = filepath.Join(p.Dir, n.file)
			}
			byTitle[n.title] = n
		}
	}
	return slices.SortedFunc(maps.Values(byTitle), func(a, b notice) int { return strings.Compare(a.title, b.title) }), nil
}

func (n notice) text() (string, error) {
	data, err := os.ReadFile(n.file)
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if n.from != "" {
		_, rest, _ := strings.Cut(text, n.from)
		part, _, found := strings.Cut(rest, n.to)
		if !found {
			return "", fmt.Errorf("%s has no text from %q to %q", n.file, n.from, n.to)
		}
		text = n.from + part
	}
	return strings.Trim(text, "\n"), nil
}
