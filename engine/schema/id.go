package schema

import (
	"fmt"
	"strconv"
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
