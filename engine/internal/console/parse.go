package console

import (
	"errors"
	"strings"
	"unicode"
)

// split returns the words of each command in a line. The syntax is that of the editor's console.
func split(line string) (commands [][]string, err error) {
	var words []string
	var word strings.Builder
	inWord, inQuotes := false, false
	runes := []rune(line + ";")
	for i := 0; i < len(runes); i++ {
		switch r, first := runes[i], !inWord && words == nil; {
		case first && r == '#':
			return commands, nil
		case first && r == '\\':
		case inQuotes && r == '\\' && runes[i+1] == '"':
			word.WriteRune('"')
			i++
		case r == '"':
			inWord, inQuotes = true, !inQuotes
		case inQuotes || r != ';' && r != '\ufeff' && !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		default:
			if inWord {
				words, inWord = append(words, word.String()), false
				word.Reset()
			}
			if r == ';' && words != nil {
				commands, words = append(commands, words), nil
			}
		}
	}
	if inQuotes {
		return nil, errors.New(`a double quote is not closed (inside quotes, \" is a quote)`)
	}
	return commands, nil
}
