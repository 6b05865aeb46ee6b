package schema

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Parse reads a value for p as a person types it: JSON where that fits the
// field, and otherwise plain text, arithmetic, or numbers in a row.
func (p Path) Parse(text string, names Names) (Value, error) {
	v := p.Field.Zero()
	if start, ok := p.Default(); ok {
		v.v = clone(start.v)
	}
	return v, v.parse(strings.TrimSpace(text), names).in(p.String()).err()
}

func (v Value) parse(text string, names Names) *fault {
	f, raw := v.Field, jsontext.Value(text)
	if f.Literal {
		return v.setLiteral(text)
	}
	var kind jsontext.Kind
	if raw.IsValid() {
		kind = raw.Kind()
	}
	switch f.Kind {
	case Bool:
		on, err := ParseBool(strings.Trim(text, `"`))
		if err != nil {
			return f.refuse(strconv.Quote(text))
		}
		v.v.SetBool(on)
		return nil
	case Int, Number:
		x, err := ParseNumber(strings.Trim(text, `"`))
		if err != nil {
			return because(err)
		}
		return v.setNumber(x)
	case Vector:
		numbers, err := ParseNumbers(strings.Trim(text, `"`), len(f.Fields))
		if err != nil {
			return because(err)
		}
		for i, axis := range f.Fields {
			if bad := v.Member(axis).setNumber(numbers[i]); bad != nil {
				return bad.in(axis.Name)
			}
		}
		return nil
	case Struct, List, Map:
	default:
		if isNull := kind == 'n' && (f.Kind == Entity || f.Kind == Asset); kind != '"' && !isNull {
			return v.setText(text, names)
		}
	}
	if kind == 0 {
		return &fault{problem: fmt.Sprintf(": %s is not valid JSON; expected %s", excerpt(text), f.Expects())}
	}
	d := decoder{in: jsontext.NewDecoder(strings.NewReader(text)), names: names}
	return d.value(v)
}

// ParseBool reads true, false, on, off, yes, no, 1 or 0, in any letter case.
func ParseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "1":
		return true, nil
	case "false", "off", "no", "0":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", text)
}

// ParseNumbers reads count numbers: in a row, in brackets as in JSON, or both
// in turn. Outside brackets a comma between digits is a decimal comma.
func ParseNumbers(text string, count int) ([]float64, error) {
	if len(text) > maxNumbersText {
		return nil, fmt.Errorf("a row of numbers may be at most %d characters long", maxNumbersText)
	}
	words := numberWords(text)
	if len(words) == 1 && count > 2 && strings.Count(words[0], ",") == count-1 {
		words = strings.Split(words[0], ",")
	}
	if len(words) != count {
		return nil, fmt.Errorf("expected %d numbers, not %d", count, len(words))
	}
	numbers := make([]float64, count)
	for i, word := range words {
		var err error
		if numbers[i], err = ParseNumber(word); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// CountNumbers returns how many numbers [ParseNumbers] would find.
func CountNumbers(text string) int { return len(numberWords(text[:min(len(text), maxNumbersText)])) }

func numberWords(text string) (words []string) {
	for text != "" {
		plain, rest, _ := strings.Cut(text, "[")
		for _, word := range terms(plain) {
			word = strings.TrimSuffix(word, ",")
			if word != "" {
				words = append(words, word)
			}
		}
		inside, after, closed := strings.Cut(rest, "]")
		switch {
		case !closed && plain != text:
			words = append(words, "["+inside)
		case strings.Contains(inside, ","):
			words = append(words, strings.Split(inside, ",")...)
		default:
			words = append(words, terms(inside)...)
		}
		text = after
	}
	return words
}

// terms splits text at the spaces that lie outside arithmetic: "1 - 2" is one term, and "1 -2" two.
func terms(text string) (words []string) {
	open := false // the last word wants more
	for word := range strings.FieldsSeq(operators.Replace(text)) {
		last := len(words) - 1
		if last >= 0 && (open || word == "+" || word == "-" || strings.ContainsAny(word[:1], "*/")) && len(words[last]) <= maxNumberText {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
		word = words[len(words)-1]
		open = strings.ContainsAny(word[len(word)-1:], "+-*/") || strings.Count(word, "(") > strings.Count(word, ")")
	}
	return words
}
