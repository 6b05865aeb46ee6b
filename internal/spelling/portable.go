package spelling

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// device matches the start of a name that Windows reserves, whatever extension follows. Git there also refuses git~1.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]|git~1)( *(?:\.|$))`)

// Portable returns a slash path that git can check out on any system. In each name, what Windows forbids
// becomes _, a device's name gains one, and dots and spaces at the end go. The result is in NFC.
// Models find their imported files by this rule, so it is part of the stored format.
func Portable(path string) string {
	names := strings.Split(norm.NFC.String(path), "/")
	for i, name := range names {
		if name != "" && name != "." && name != ".." {
			names[i] = portableName(name)
		}
	}
	return strings.Join(names, "/")
}

func portableName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || r == '\x7f' || strings.ContainsRune(`<>:"|?*\`, r) {
			return '_'
		}
		return r
	}, name)
	name = cmp.Or(strings.TrimRight(name, ". "), "_")
	return device.ReplaceAllString(name, "${1}_${2}")
}
