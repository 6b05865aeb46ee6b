package schema

import (
	"fmt"
	"strconv"
	"strings"
)

// EntityID names an entity for good. Zero names none.
type EntityID uint64

// AppendTo appends the ID's 16 hexadecimal digits.
func (id EntityID) AppendTo(b []byte) []byte {
	for shift := 60; shift >= 0; shift -= 4 {
		b = append(b, "0123456789abcdef"[id>>shift&15])
	}
	return b
}

func (id EntityID) String() string { return string(id.AppendTo(make([]byte, 0, 16))) }

// ParseEntityID reads up to 16 hexadecimal digits.
func ParseEntityID(text string) (EntityID, error) {
	n, err := strconv.ParseUint(text, 16, 64)
	if err != nil || n == 0 {
		return 0, fmt.Errorf("%.40q is not an entity ID, which is 16 hexadecimal digits", text)
	}
	return EntityID(n), nil
}

// NoTarget is a link that has been cut. No entity has this ID, so the link does
// nothing, where an empty one would mean what its field's [Field.Unset] says.
const NoTarget EntityID = 1<<64 - 3

// NoTargetName is how people read and type [NoTarget].
const NoTargetName = "@none"

// Other is a link to whoever has set something off, in a field that has [Field.Other]. No entity has this ID.
const Other EntityID = NoTarget - 1

// OtherName is how people and files spell [Other].
const OtherName = "other"

// IsID reports whether text is spelled as files spell the ID of an entity or an asset.
func IsID(text string) bool { return len(text) == 16 && strings.Trim(text, "0123456789abcdef") == "" }

// SwapIDs replaces whatever looks like an ID in JSON whose fields are not known, also inside a text that [NamesValue].
func SwapIDs(json string, swap func(digits string) string) string {
	return swapIDs(json, func(digits string, _ bool) string { return swap(digits) })
}

// swapIDs replaces each ID that is all of text, or all that lies between two quotes in it. Marked says that it follows an @.
func swapIDs(text string, swap func(digits string, marked bool) string) string {
	var out []byte
	copied, start := 0, 0
	for part := range strings.SplitSeq(text, `"`) {
		digits, marked := strings.CutPrefix(strings.TrimRight(part, `\`), "@")
		at := start
		start += len(part) + 1
		if !IsID(digits) {
			continue
		}
		if marked {
			at++
		}
		if next := swap(digits, marked); next != digits {
			out = append(append(out, text[copied:at]...), next...)
			copied = at + len(digits)
		}
	}
	if copied == 0 {
		return text
	}
	return string(out) + text[copied:]
}
