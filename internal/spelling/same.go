package spelling

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Same reports whether two names differ at most in letter case and Unicode form, as "Tür" does
// from the "tür" with a separate diaeresis that a Mac writes. For ASCII it does not allocate.
func Same(a, b string) bool {
	if isASCII(a) && isASCII(b) {
		return strings.EqualFold(a, b)
	}
	return Fold(a) == Fold(b)
}

// Fold returns a key that is equal for just those names which are the [Same]: lower case, in NFC.
func Fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return norm.NFC.String(strings.Map(foldLetter, norm.NFD.String(s)))
}

// foldLetter goes by way of upper case, so that the two lower sigmas meet.
func foldLetter(r rune) rune {
	if r == 'ı' { // a letter of its own, though its capital is I
		return r
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
