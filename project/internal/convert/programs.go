package convert

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"plinth/internal/textfile"
)

// Programs are those whose place a user can set.
var Programs = []string{"blender", "assimp"}

// usualPlaces are patterns, in which the last match is taken for the newest.
var usualPlaces = map[string][]string{
	"blender": {
		"/Applications/Blender*.app/Contents/MacOS/Blender", "/snap/bin/blender", "/opt/blender*/blender", "$HOME/blender*/blender",
		"$ProgramFiles/Blender Foundation/Blender*/blender.exe", "${ProgramFiles(x86)}/Steam/steamapps/common/Blender/blender.exe",
	},
	"assimp": {"/opt/homebrew/bin/assimp", "/usr/local/bin/assimp", "$ProgramFiles/Assimp/bin/x64/assimp.exe"},
}

var packages = map[string]string{"blender": "Blender", "assimp": "assimp (Debian's assimp-utils)"}

// settingsFile is this user's, and never a project's, which could otherwise run a program of its choice.
func settingsFile() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "plinth", "converters.json"), err
}

func readSettings() (paths map[string]string, err error) {
	paths = map[string]string{}
	file, err := settingsFile()
	if err != nil {
		return paths, nil // a user without a home has none
	}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return paths, nil
	}
	if err == nil {
		err = json.Unmarshal(textfile.UTF8(text), &paths)
	}
	if err != nil {
		return map[string]string{}, fmt.Errorf("fix or delete %s: %w", file, err)
	}
	return paths, nil
}

// Find returns where one of the Programs is: as the user has set it, or on the PATH, or in one of its usual places.
func Find(program string) (string, error) {
	paths, err := readSettings()
	if err != nil {
		return "", err
	}
	if set := paths[program]; set != "" {
		if _, err := exec.LookPath(set); err != nil {
			return "", fmt.Errorf("say where %s is now with `converter %[1]s PATH`, since %s cannot be run", program, set)
		}
		return set, nil
	}
	candidates := []string{program}
	for _, pattern := range usualPlaces[program] {
		matches, _ := filepath.Glob(filepath.FromSlash(os.ExpandEnv(pattern))) // none has a bad pattern
		slices.Reverse(matches)
		candidates = append(candidates, matches...)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("install %s, or say where it is with `converter %s PATH`", packages[program], program)
}

// SetProgram remembers where one of the Programs is, or with "" forgets that.
func SetProgram(program, path string) error {
	file, err := settingsFile()
	if err != nil {
		return err
	}
	paths, err := readSettings()
	if err != nil {
		return err
	}
	delete(paths, program)
	if path != "" {
		if strings.HasSuffix(path, ".app") {
			path = filepath.Join(path, "Contents", "MacOS", "Blender")
		}
		if path, err = filepath.Abs(path); err != nil {
			return err
		}
		if _, err := exec.LookPath(path); err != nil {
			return fmt.Errorf("%s is no program that can be run", path)
		}
		paths[program] = path
	}
	text, _ := json.Marshal(paths, json.Deterministic(true)) // they are strings
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, append(text, '\n'), 0o666))
}
