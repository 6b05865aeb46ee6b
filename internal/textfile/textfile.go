// Package textfile turns the bytes of a text file into UTF-8.
package textfile

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 follows a byte-order mark, and drops it. Text without one stays as it is.
func UTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // the decoders replace what they cannot read
	return text
}
