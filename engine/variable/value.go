// Package variable has the values that a level counts and remembers, and expressions over them. It knows no scene.
package variable

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/geom"
)

// Kind is what a value is. A variable keeps the kind of its first value.
type Kind uint8

// The kinds.
const (
	Number Kind = iota
	Bool
	Text
)

func (k Kind) String() string { return [...]string{"a number", "true or false", "text"}[k] }

// Limits on a value.
const (
	MaxNumber    = 1e15
	MaxTextBytes = 1 << 16
)

// Value is a number, true or false, or text. The zero Value is the number 0. Values can be compared with ==.
type Value struct {
	kind   Kind
	number float64
	text   string
}

// OfNumber returns a number.
func OfNumber(x float64) Value { return Value{kind: Number, number: x + 0} }

// OfBool returns true or false.
func OfBool(on bool) Value {
	if on {
		return Value{kind: Bool, number: 1}
	}
	return Value{kind: Bool}
}

// OfText returns text.
func OfText(text string) Value { return Value{kind: Text, text: strings.ToValidUTF8(text, "\ufffd")} }

// Kind returns what it is.
func (v Value) Kind() Kind { return v.kind }

// Number returns a number; true is 1.
func (v Value) Number() float64 { return v.number }

// True is false for false, 0 and empty text.
func (v Value) True() bool { return v.number != 0 || v.text != "" }

// String is the value as a Text shows it. A number has at most nine decimals.
func (v Value) String() string {
	switch v.kind {
	case Number:
		return strconv.FormatFloat(geom.Round(v.number)+0, 'f', -1, 64)
	case Bool:
		return strconv.FormatBool(v.True())
	default:
		return v.text
	}
}

// JSON is the value as files hold it. [Parse] reads it back.
func (v Value) JSON() string {
	switch v.kind {
	case Number:
		return string(jsontext.AppendFloat(nil, v.number, 64))
	case Bool:
		return v.String()
	default:
		quoted, _ := jsontext.AppendQuote(nil, v.text) // OfText has made it valid
		return string(quoted)
	}
}

// Check refuses a value that is past the limits.
func (v Value) Check() error {
	if !(math.Abs(v.number) <= MaxNumber) {
		return fmt.Errorf("%g is no number between -%g and %g", v.number, MaxNumber, MaxNumber)
	}
	if len(v.text) > MaxTextBytes {
		return fmt.Errorf("text may be at most %d bytes long", MaxTextBytes)
	}
	return nil
}

var plainNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+|\d+,\d{1,2})([eE][-+]?\d+)?$`)

// Parse reads a value as it is typed. What is neither a number nor true or false is text, and so is all between quotes.
func Parse(typed string) Value {
	typed = strings.TrimSpace(typed)
	if strings.EqualFold(typed, "true") || strings.EqualFold(typed, "false") {
		return OfBool(strings.EqualFold(typed, "true"))
	}
	if plainNumber.MatchString(typed) {
		x, _ := strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64) // too large a one is infinite, which Check refuses
		return OfNumber(x)
	}
	if text, err := jsontext.AppendUnquote(nil, typed); err == nil {
		return OfText(string(text))
	}
	return OfText(typed)
}

// As returns the value for a variable of some kind. Anything can be text, and on, off, yes, no, 1 and 0 are true or false.
func (v Value) As(kind Kind) (Value, error) {
	word := strings.ToLower(v.String())
	switch {
	case v.kind == kind:
		return v, v.Check()
	case kind == Text:
		return OfText(v.String()), nil
	case kind == Bool && slices.Contains([]string{"on", "yes", "1"}, word):
		return OfBool(true), nil
	case kind == Bool && slices.Contains([]string{"off", "no", "0"}, word):
		return OfBool(false), nil
	}
	return v, fmt.Errorf("it holds %s, and cannot take %.60s", kind, v.JSON())
}

const (
	namePattern  = `[\pL_][\pL\pM\pN_]*`
	maxNameBytes = 200
)

var (
	wholeName   = regexp.MustCompile(`^` + namePattern + `$`)
	placeholder = regexp.MustCompile(`\{` + namePattern + `\}`)
)

// CheckName refuses what a condition could not name.
func CheckName(name string) error {
	switch {
	case name == "":
		return errors.New("a variable needs a name")
	case len(name) > maxNameBytes:
		return fmt.Errorf("a variable's name may be at most %d bytes long", maxNameBytes)
	case !wholeName.MatchString(name):
		return fmt.Errorf("%q cannot name a variable: use letters, digits and _, and begin with a letter", name)
	case isKeyword(name):
		return fmt.Errorf("%q cannot name a variable, since conditions use that word", name)
	}
	return nil
}

// Lookup finds a variable by its name.
type Lookup func(name string) (Value, bool)

// Fill puts each variable's value in place of its {NAME}. Other braces stay.
func Fill(text string, find Lookup) string {
	return placeholder.ReplaceAllStringFunc(text, func(braced string) string {
		if v, ok := find(braced[1 : len(braced)-1]); ok {
			return v.String()
		}
		return braced
	})
}
