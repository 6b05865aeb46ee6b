package render

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"strings"

	"plinth/engine/asset"
)

//go:embed shaders
var shaders embed.FS

// builtin returns shaders/NAME.
func builtin(name string) asset.Source {
	text, err := shaders.ReadFile("shaders/" + name)
	if err != nil {
		panic(err) // they are compiled in
	}
	return asset.Source{Path: name, Text: string(text)}
}

var (
	includeLine = regexp.MustCompile(`^\s*#\s*include\s*[<"]([^>"]*)[>"]`)
	versionLine = regexp.MustCompile(`^\s*#\s*version\b`)
	// logPlace matches how Mesa, NVIDIA and AMD begin a message: the number of the source, and the line.
	logPlace = regexp.MustCompile(`(?m)^(?:ERROR: )?(\d+)[:(](\d+)\)?(?:\(\d+\))? ?: ?(.*)$`)
)

// expand returns what the driver is given: the version, the macros that defines
// lists between spaces, and the text with its includes. Its own lines keep their numbers, in source 0.
func expand(source asset.Source, defines string) (string, error) {
	var body strings.Builder
	version := "#version 330 core"
	included := map[string]bool{}
	var add func(source asset.Source, number int) error
	add = func(source asset.Source, number int) error {
		fmt.Fprintf(&body, "#line 1 %d\n", number)
		for i, line := range strings.Split(source.Text, "\n") {
			switch name := includeLine.FindStringSubmatch(line); {
			case versionLine.MatchString(line):
				version, line = line, ""
			case name != nil && !included[name[1]]:
				text, err := shaders.ReadFile("shaders/include/" + name[1] + ".glsl")
				included[name[1]] = true
				if err != nil {
					return fmt.Errorf("%s:%d: there is no <%s> to include; there are <surface>, <instance>, <light>, <volume> and <globals>", source.Path, i+1, name[1])
				} else if err := add(asset.Source{Text: string(text)}, 1); err != nil {
					return err
				}
				line = fmt.Sprintf("#line %d %d", i+2, number)
			case name != nil:
				line = ""
			}
			body.WriteString(line + "\n")
		}
		return nil
	}
	err := add(source, 0)
	for define := range strings.FieldsSeq(defines) {
		version += "\n#define " + define
	}
	return version + "\n" + strings.ReplaceAll(body.String(), "\x00", " "), err
}

// explain turns a driver's log into one line that begins with the file, and the line of its first error if it gives one.
func explain(path, log string) error {
	for _, m := range logPlace.FindAllStringSubmatch(log, -1) {
		text := strings.TrimSpace(m[3])
		switch {
		case strings.HasPrefix(strings.ToLower(text), "warning"):
		case m[1] == "0":
			return fmt.Errorf("%s:%s: %s", path, m[2], strings.TrimPrefix(text, "error: "))
		default:
			return fmt.Errorf("%s: in what it includes: %s", path, text)
		}
	}
	return fmt.Errorf("%s: %s", path, cmp.Or(strings.Join(strings.Fields(log), " "), "the driver refuses it"))
}
