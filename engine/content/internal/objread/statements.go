package objread

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"plinth/internal/textfile"

	"golang.org/x/text/encoding/charmap"
)

// statement is a line of an OBJ or MTL file, with the lines that continue it.
type statement struct {
	line    int
	keyword []byte // in lower case
	rest    []byte
}

// statements leaves out empty lines and comments. Each is valid until the next.
func statements(data []byte) iter.Seq[*statement] {
	return func(yield func(*statement) bool) {
		data = textfile.UTF8(data)
		var s statement
		for number := 1; len(data) > 0; number++ {
			var line []byte
			line, data = cutLine(data)
			if len(line) == 0 || line[0] == '#' {
				continue
			}
			s.line = number
			for line = slices.Clip(line); len(line) > 0 && line[len(line)-1] == '\\'; number++ {
				var next []byte
				next, data = cutLine(data)
				line = append(append(trim(line[:len(line)-1]), ' '), next...)
			}
			word, rest := cutWord(line)
			s.keyword, s.rest = s.keyword[:0], rest
			for _, c := range word[:min(len(word), 32)] {
				if 'A' <= c && c <= 'Z' {
					c += 'a' - 'A'
				}
				s.keyword = append(s.keyword, c)
			}
			if !yield(&s) {
				return
			}
		}
	}
}

// cutLine ends a line at LF, CR LF or CR, and trims it.
func cutLine(data []byte) (line, rest []byte) {
	for i, c := range data {
		if c == '\r' && i+1 < len(data) && data[i+1] == '\n' {
			return trim(data[:i]), data[i+2:]
		} else if c == '\n' || c == '\r' {
			return trim(data[:i]), data[i+1:]
		}
	}
	return trim(data), nil
}

// trim takes control characters for blanks too, such as the NUL or Ctrl-Z that ends some files.
func trim(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	return text
}

func cutWord(text []byte) (word, rest []byte) {
	text = trim(text)
	end := 0
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[:end], text[end:]
}

// word takes the next word of a list of numbers. It is empty at the end, or at a comment.
func (s *statement) word() (word []byte) {
	word, s.rest = cutWord(s.rest)
	if i := bytes.IndexByte(word, '#'); i >= 0 && (i == 0 || word[i-1] != '.') { // 1.#INF is one word
		word, s.rest = word[:i], nil
	}
	return word
}

// floats takes the numbers that follow. It stops at a word that is no finite number, and leaves that.
func (s *statement) floats() (values [7]float32, count int) {
	for ; count < len(values); count++ {
		before := s.rest
		x, ok := parseFloat(string(s.word()))
		if !ok {
			s.rest = before
			break
		}
		values[count] = x
	}
	return values, count
}

// parseFloat takes a decimal comma too, which exporters write in some locales.
func parseFloat(word string) (float32, bool) {
	if word == "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 32)
	return float32(x), err == nil && x*0 == 0
}

// name takes the rest of the line, with its spaces. A # begins a comment there only between blanks, as "Material #2" is a common name.
func (s *statement) name() string {
	text := trim(s.rest)
	for i, c := range text {
		if c == '#' && (i == 0 || text[i-1] <= ' ') && (i+1 == len(text) || text[i+1] <= ' ') {
			text = trim(text[:i])
			break
		}
	}
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // it takes any bytes
	}
	return unquote(string(text))
}

func unquote(text string) string {
	if len(text) >= 2 && text[0] == '"' && strings.IndexByte(text[1:], '"') == len(text)-2 {
		return text[1 : len(text)-1]
	}
	return text
}
