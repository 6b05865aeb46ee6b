package build

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"runtime/debug"
	"slices"

	"plinth/internal/bundle"
)

// player is the program that a game begins with.
type player struct {
	file              string
	program           []byte
	system, processor string
}

// readPlayer takes "" for the program that runs.
func readPlayer(file string, log *slog.Logger) (p player, err error) {
	p.file = file
	if file == "" {
		p.file, err = os.Executable()
	}
	var info *debug.BuildInfo
	if err == nil {
		info, err = buildinfo.ReadFile(p.file)
	}
	if err == nil {
		p.program, err = os.ReadFile(p.file)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return p, fmt.Errorf("there is no program %s", p.file)
	case err != nil || info.Main.Path != "plinth" && !slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == "plinth" }):
		return p, fmt.Errorf("%s is no plinth program; give the plinth or plinth.exe from another system's package", p.file)
	case setting(info, "CGO_ENABLED") != "1":
		return p, fmt.Errorf("%s has no window, because it was built without cgo; give one that has with --with", p.file)
	case bytes.HasSuffix(p.program, []byte(bundle.Mark)):
		return p, fmt.Errorf("%s is a game already; give the plinth that it was built with", p.file)
	case !bytes.Contains(p.program, []byte(bundle.Mark)):
		return p, fmt.Errorf("%s cannot play a game of this Plinth; give one of the same version", p.file)
	}
	if own, ok := debug.ReadBuildInfo(); ok && setting(own, "vcs.revision") != setting(info, "vcs.revision") {
		log.Warn(p.file + " is another version of Plinth, so try the game before you hand it on")
	}
	p.system, p.processor = setting(info, "GOOS"), setting(info, "GOARCH")
	return p, nil
}

func setting(info *debug.BuildInfo, key string) string {
	for _, s := range info.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// mayReplace refuses a name that is no file's, and a plinth that is in use for this build.
func (p *player) mayReplace(typed, file string) error {
	if typed == "" || os.IsPathSeparator(typed[len(typed)-1]) {
		return fmt.Errorf("%q names no file; give one such as game", typed)
	}
	running, _ := os.Executable() // without it there is one less to spare
	there, err := os.Stat(file)
	for _, spared := range []string{p.file, running} {
		if own, missing := os.Stat(spared); err == nil && missing == nil && os.SameFile(own, there) {
			return fmt.Errorf("%s is Plinth itself; give the game another name", file)
		}
	}
	return nil
}
