package variable

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"plinth/engine/geom"
)

// Expression is arithmetic and logic over variables, such as keys >= 3 and not open. It never changes.
type Expression struct {
	Names []string // the variables that it reads, each once
	root  *node
}

// node is an operator with one or two operands, a variable, or else a constant.
type node struct {
	operator    string
	left, right *node
	name        string
	constant    Value
}

// MissingError is a variable that has not been declared.
type MissingError struct{ Name string }

func (e *MissingError) Error() string {
	return fmt.Sprintf("there is no variable %q; declare it in the Variables panel, or with `var %s VALUE`", e.Name, e.Name)
}

var errZero = errors.New("it divides by zero")

// Eval works it out.
func (e *Expression) Eval(find Lookup) (Value, error) { return e.root.eval(find, false) }

// Check says why it fails whatever the variables' values are, or returns the kind of its result.
func (e *Expression) Check(find Lookup) (Kind, error) {
	v, err := e.root.eval(find, true)
	return v.kind, err
}

// eval with thorough leaves no operand out, and lets a division by zero pass.
func (n *node) eval(find Lookup, thorough bool) (Value, error) {
	if n.name != "" {
		v, ok := find(n.name)
		if !ok {
			return v, &MissingError{n.name}
		}
		return v, nil
	}
	if n.operator == "" {
		return n.constant, nil
	}
	a, err := n.left.eval(find, thorough)
	switch {
	case err != nil:
		return a, err
	case n.operator == "not":
		return OfBool(!a.True()), nil
	case !thorough && (n.operator == "and" && !a.True() || n.operator == "or" && a.True()):
		return OfBool(a.True()), nil
	}
	b, err := n.right.eval(find, thorough)
	if err != nil {
		return b, err
	}
	v, err := apply(n.operator, a, b)
	if thorough && errors.Is(err, errZero) {
		return Value{}, nil
	}
	return v, err
}

func apply(operator string, a, b Value) (Value, error) {
	switch operator {
	case "and":
		return OfBool(a.True() && b.True()), nil
	case "or":
		return OfBool(a.True() || b.True()), nil
	case "==", "!=", "<", "<=", ">", ">=":
		return compare(operator, a, b)
	}
	if a.kind == Text || b.kind == Text {
		return a, fmt.Errorf("%s takes numbers, not text", operator)
	}
	x, y := a.number, b.number
	switch {
	case operator == "+":
		x += y
	case operator == "-":
		x -= y
	case operator == "*":
		x *= y
	case y == 0:
		return a, errZero
	case operator == "/":
		x /= y
	default:
		x -= float64(y * math.Floor(x/y))
	}
	return OfNumber(x), nil
}

// compare goes by nine decimals, so that 0.1 + 0.2 is 0.3.
func compare(operator string, a, b Value) (Value, error) {
	if (a.kind == Text) != (b.kind == Text) {
		return a, fmt.Errorf("it compares %s with %s", a.kind, b.kind)
	}
	order := cmp.Or(cmp.Compare(geom.Round(a.number), geom.Round(b.number)), strings.Compare(a.text, b.text))
	switch {
	case operator == "!=":
		return OfBool(order != 0), nil
	case order == 0:
		return OfBool(strings.HasSuffix(operator, "=")), nil
	case order < 0:
		return OfBool(operator[0] == '<'), nil
	}
	return OfBool(operator[0] == '>'), nil
}
