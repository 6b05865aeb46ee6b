package schema

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"
	"strings"
)

// NewKey returns a key for a Map that follows some others by [KeyPlace], and that another branch will not make too. Its number has at least so many digits.
func NewKey(digits int, taken ...iter.Seq[string]) string {
	last := 0
	for _, keys := range taken {
		for key := range keys {
			last = max(last, KeyPlace(key))
		}
	}
	return fmt.Sprintf("%0*d-%06x", digits, last+1, rand.IntN(1<<24))
}

// KeyPlace returns the number that a key begins with; 0 for one that a hand has written without.
func KeyPlace(key string) int {
	number, _, _ := strings.Cut(key, "-")
	n, _ := strconv.Atoi(number)
	return n
}
