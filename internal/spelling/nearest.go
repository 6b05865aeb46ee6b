// Package spelling compares names as people and file systems do, makes them portable, and finds the one that someone meant to type.
package spelling

import "strings"

// Nearest returns the choice that the fewest slips of the hand turn into
// typed, in any letter case. A choice that begins with typed comes first.
func Nearest(typed string, choices []string) (best string) {
	word := []rune(Fold(typed))
	word, least := word[:min(len(word), 100)], 0
	for i, choice := range choices {
		lower := Fold(choice)
		cost := 2 * editDistance(word, []rune(lower))
		if strings.HasPrefix(lower, string(word)) {
			cost = 1
		}
		if i == 0 || cost < least {
			best, least = choice, cost
		}
	}
	return best
}

// editDistance counts the letters to add, drop, change or swap with their neighbour.
func editDistance(a, b []rune) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			switch {
			case i == 0 || j == 0:
				rows[i][j] = i + j
			case a[i-1] == b[j-1]:
				rows[i][j] = rows[i-1][j-1]
			default:
				rows[i][j] = 1 + min(rows[i-1][j], rows[i][j-1], rows[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					rows[i][j] = min(rows[i][j], 1+rows[i-2][j-2])
				}
			}
		}
	}
	return rows[len(a)][len(b)]
}
