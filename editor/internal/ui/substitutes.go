package ui

import (
	"slices"
	"strings"
)

// ImGui's characters have 16 bits, and its text fields destroy wider ones, such
// as emoji. So each of those goes through a field as a stand-in from the end of
// the private use area.
const (
	firstSubstitute = 0xf500
	maxSubstitutes  = 0xf900 - firstSubstitute
)

type runeSubstitutes []rune

func (s *runeSubstitutes) narrow(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= 0xffff && (r < firstSubstitute || r >= firstSubstitute+maxSubstitutes) {
			return r
		}
		i := slices.Index(*s, r)
		if i < 0 && len(*s) == maxSubstitutes {
			return r
		} else if i < 0 {
			i, *s = len(*s), append(*s, r)
		}
		return firstSubstitute + rune(i)
	}, text)
}

func (s *runeSubstitutes) widen(text string) string {
	return strings.Map(func(r rune) rune {
		if i := int(r - firstSubstitute); i >= 0 && i < len(*s) {
			return (*s)[i]
		}
		return r
	}, text)
}
