package folder

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"plinth/engine/content"
	"plinth/internal/spelling"
)

const maxName = 200 // bytes; with its suffix it fits every file system

// CheckSceneName refuses a name that is not a file name on every system.
func CheckSceneName(name string) error {
	if prefab, ok := strings.CutPrefix(name, content.PrefabPrefix); ok {
		return checkName("prefab", prefab, false)
	}
	return checkName("scene", name, false)
}

// CheckDefinitionName is like CheckSceneName.
func CheckDefinitionName(name string) error { return checkName("component", name, false) }

// CheckPlaytestName is too.
func CheckPlaytestName(name string) error { return checkName("playtest", name, false) }

// checkName is told whether the name is the whole of a file's, or gets a suffix.
func checkName(of, name string, whole bool) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fmt.Errorf("a %s needs a name", of)
	case len(name) > maxName:
		return fmt.Errorf("a %s's name may be at most %d bytes long", of, maxName)
	case !utf8.ValidString(name) || strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf(`%q cannot name a %s: it becomes a file name, so leave out / \ : * ? " < > |`, name, of)
	case name[0] == '.' || name != strings.TrimSpace(name):
		return fmt.Errorf("%q cannot name a %s: it begins with a dot, or begins or ends with a space", name, of)
	case whole && strings.HasSuffix(name, "."):
		return fmt.Errorf("%q cannot name a %s: Windows drops a dot at the end", name, of)
	case spelling.Portable(name+".x") != norm.NFC.String(name+".x"):
		return fmt.Errorf("%q cannot name a %s: Windows keeps that name for a device", name, of)
	}
	return nil
}
