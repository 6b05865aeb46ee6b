package schema

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"plinth/engine/geom"
)

const (
	maxNumberText  = 1000 // which also bounds how deep brackets and signs recurse
	maxNumbersText = 10 * maxNumberText
)

var (
	literal   = regexp.MustCompile(`^(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
	operators = strings.NewReplacer("−", "-", "×", "*", "÷", "/", "\u00a0", " ")
	errSyntax = errors.New("is not a number")
)

// ParseNumber reads a number or arithmetic with + - * / and brackets. The
// decimal mark is a point or a comma. A plain number is kept as typed, and a
// computed one is rounded to nine decimals.
func ParseNumber(text string) (float64, error) {
	if len(text) > maxNumberText {
		return 0, fmt.Errorf("a number may be at most %d characters long", maxNumberText)
	}
	a := arithmetic{rest: operators.Replace(text)}
	x := a.sum()
	switch {
	case a.err == nil && strings.TrimSpace(a.rest) != "":
		a.err = errSyntax
	case a.err == nil && (math.IsInf(x, 0) || math.IsNaN(x)):
		a.err = errors.New("is too large")
	}
	if a.err != nil {
		return 0, fmt.Errorf("%q %w", strings.TrimSpace(text), a.err)
	}
	if a.literals > 1 {
		x = geom.Round(x)
	}
	return x + 0, nil
}

type arithmetic struct {
	rest     string
	literals int
	err      error
}

func (a *arithmetic) take(symbol string) (found bool) {
	if a.err == nil {
		a.rest, found = strings.CutPrefix(strings.TrimSpace(a.rest), symbol)
	}
	return found
}

func (a *arithmetic) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

func (a *arithmetic) sum() float64 {
	for x := a.product(); ; {
		switch {
		case a.take("+"):
			x += a.product()
		case a.take("-"):
			x -= a.product()
		default:
			return x
		}
	}
}

func (a *arithmetic) product() float64 {
	for x := a.factor(); ; {
		switch {
		case a.take("*"):
			x *= a.factor()
		case a.take("/"):
			divisor := a.factor()
			if divisor == 0 {
				a.fail(errors.New("divides by zero"))
			}
			x /= divisor
		default:
			return x
		}
	}
}

func (a *arithmetic) factor() float64 {
	switch {
	case a.take("-"):
		return -a.factor()
	case a.take("+"):
		return a.factor()
	case a.take("("):
		x := a.sum()
		if !a.take(")") {
			a.fail(errors.New("lacks a closing bracket"))
		}
		return x
	}
	word := literal.FindString(a.rest)
	a.rest = a.rest[len(word):]
	a.literals++
	dotted := strings.Replace(word, ",", ".", 1)
	if thousands.MatchString(word) {
		a.fail(fmt.Errorf("could mean two things: write %s or %s", strings.Replace(word, ",", "", 1), dotted))
	}
	x, err := strconv.ParseFloat(dotted, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		a.fail(errSyntax)
	}
	return x
}
