package spelling

import (
	"cmp"
	"regexp"
)

var notInAWord = regexp.MustCompile(`[^\pL\pN_]`)

// Word makes a name for a component or a field of any text: up to 48 letters and digits, with _ for all else.
func Word(text string) string {
	runes := []rune(notInAWord.ReplaceAllString(text, "_"))
	return cmp.Or(string(runes[:min(len(runes), 48)]), "_")
}
