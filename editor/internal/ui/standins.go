package ui

import (
	"slices"
	"strings"
)

// ImGui's characters have 16 bits, and its text fields destroy wider ones, such
// as emoji. So each of those goes through a field as a stand-in from the end of
// the private use area.
const (
	firstStandIn = 0xf500
	maxStandIns  = 0xf900 - firstStandIn
)

type standIns []rune

func (s *standIns) narrow(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= 0xffff && (r < firstStandIn || r >= firstStandIn+maxStandIns) {
			return r
		}
		i := slices.Index(*s, r)
		if i < 0 && len(*s) == maxStandIns {
			return r
		} else if i < 0 {
			i, *s = len(*s), append(*s, r)
		}
		return firstStandIn + rune(i)
	}, text)
}

func (s *standIns) widen(text string) string {
	return strings.Map(func(r rune) rune {
		if i := int(r - firstStandIn); i >= 0 && i < len(*s) {
			return (*s)[i]
		}
		return r
	}, text)
}
