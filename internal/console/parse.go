package console

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Word is one word of a command.
type Word struct {
	Text   string
	Quoted bool
	JSON   bool // the value of a set, a var or a rule, which is valid JSON and stands as it was typed
	Start  int  // in its line
}

const (
	maxWords = 1_000_000 // in one command
	maxTimes = 8         // `time` runs the rest of its words, so each one recurses
)

var ErrOpenQuote = errors.New(`a double quote is not closed (inside quotes, \" is a quote)`)

// Cut returns the words of a line's first command, and what follows its semicolon.
// With ErrOpenQuote it still returns the words so far.
func Cut(line string) (words []Word, rest string, err error) {
	if len(line) > maxLine {
		return nil, "", errLongLine
	}
	text := strings.TrimPrefix(strings.TrimLeftFunc(line, isBlank), `\`)
	if strings.HasPrefix(text, "#") {
		return nil, "", nil
	}
	times := 0 // how many of the first words are `time`
	for err == nil {
		text = strings.TrimLeftFunc(text, isBlank)
		if text == "" || text[0] == ';' {
			return words, strings.TrimPrefix(text, ";"), nil
		}
		w := Word{Start: len(line) - len(text)}
		if n := jsonValue(text, words[times:]); n > 0 {
			w.Text, w.JSON, text = text[:n], true, text[n:]
		} else {
			text, err = w.read(text)
		}
		if times == len(words) && strings.EqualFold(w.Text, "time") {
			times++
		}
		words = append(words, w)
		switch {
		case times > maxTimes:
			return nil, "", fmt.Errorf("time may be nested at most %d deep", maxTimes)
		case len(words) > maxWords:
			return nil, "", fmt.Errorf("a command may have at most %d words", maxWords)
		}
	}
	return words, "", err
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

func (w *Word) read(text string) (rest string, err error) {
	var b strings.Builder
	inQuotes := false
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case inQuotes && strings.HasPrefix(text, `\"`):
			b.WriteByte('"')
			size = 2
		case r == '"':
			inQuotes, w.Quoted = !inQuotes, true
		case !inQuotes && (r == ';' || isBlank(r)):
			w.Text = b.String()
			return text, nil
		default:
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	w.Text = b.String()
	if inQuotes {
		return "", ErrOpenQuote
	}
	return "", nil
}

// jsonPlaces has the commands whose last word may be JSON, and that word's place.
var jsonPlaces = map[string]int{"set": 2, "var": 2, "rule": 1}

// jsonValue returns the length of the JSON that text begins with, if that is the whole value of such a command.
func jsonValue(text string, before []Word) int {
	if len(before) == 0 || jsonPlaces[strings.ToLower(before[0].Text)] != len(before) {
		return 0
	}
	value, err := jsontext.NewDecoder(strings.NewReader(text)).ReadValue()
	if err != nil {
		return 0
	}
	if after := strings.TrimLeftFunc(text[len(value):], isBlank); after != "" && after[0] != ';' {
		return 0
	}
	return len(value)
}

// Quote returns text as one word of a command line.
func Quote(text string) string {
	if text != "" && !strings.ContainsAny(text, `";`) && !strings.ContainsFunc(text, isBlank) && !strings.HasPrefix(text, "--") {
		return text
	}
	body := strings.TrimRight(text, `\`) // a backslash before the closing quote would escape it
	return `"` + strings.ReplaceAll(body, `"`, `\"`) + `"` + text[len(body):]
}
