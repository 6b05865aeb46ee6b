package command

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/internal/console"
)

// options reads a call's arguments, and those of its flags that take values, such as [--seed N].
// It keeps the first fault, so that a command can read all and then look once.
type options struct {
	*Call
	values map[string]string
	err    error
}

var optionUsage = regexp.MustCompile(`\[(--[a-z]+)((?: [^ \]]+)*)\]`)

// options takes the flags and their values out of Args, of which from least to most must be left.
func (c *Call) options(least, most int) *options {
	o, takes := &options{Call: c, values: map[string]string{}}, map[string]int{}
	for _, match := range optionUsage.FindAllStringSubmatch(c.command.Usage, -1) {
		takes[match[1]] = strings.Count(match[2], " ")
	}
	isFlag := func(w console.Word) bool { return !w.Quoted && strings.HasPrefix(w.Text, "--") }
	c.Args = nil
	for words := c.words; len(words) > 0; {
		w := words[0]
		words = words[1:]
		if !isFlag(w) {
			c.Args = append(c.Args, w.Text)
			continue
		}
		name, value, joined := strings.Cut(w.Text, "=")
		name = strings.ToLower(name)
		count, known := takes[name]
		var values []string
		if joined {
			values = []string{value}
		}
		for len(values) < count && len(words) > 0 && !isFlag(words[0]) && (count == 1 || schema.CountNumbers(strings.Join(values, " ")) < count) {
			values, words = append(values, words[0].Text), words[1:]
		}
		o.values[name] = strings.Join(values, " ")
		if !known {
			o.fail(fmt.Errorf("there is no option %s; %w", name, c.command.usageError()))
		} else if (count == 0) != (len(values) == 0) {
			takes := "a value"
			if count == 0 {
				takes = "no value"
			}
			o.fail(fmt.Errorf("%s takes %s; %w", name, takes, c.command.usageError()))
		}
	}
	if len(c.Args) < least || len(c.Args) > most {
		o.fail(c.command.usageError())
	}
	return o
}

func (o *options) fail(err error) { o.err = cmp.Or(o.err, err) }

// numbers reads as many as there are defaults, which stand if the option was left out.
func (o *options) numbers(name string, least, most float64, defaults ...float64) []float64 {
	text, given := o.values[name]
	if !given {
		return defaults
	}
	numbers, err := schema.ParseNumbers(text, len(defaults))
	if err == nil && (slices.Min(numbers) < least || slices.Max(numbers) > most) {
		err = fmt.Errorf("%s is not from %g to %g", text, least, most)
	}
	if err != nil {
		o.fail(fmt.Errorf("%s: %w", name, err))
		return defaults
	}
	return numbers
}

func (o *options) number(name string, least, most, otherwise float64) float64 {
	return o.numbers(name, least, most, otherwise)[0]
}

func (o *options) whole(name string, least, otherwise float64) int {
	x := o.number(name, least, schema.Limit, otherwise)
	if x != math.Trunc(x) {
		o.fail(fmt.Errorf("%s must be a whole number, and %g is not", name, x))
	}
	return int(x)
}

// count reads the i-th argument, which Usage calls name.
func (o *options) count(name string, i int) int {
	o.values[name] = o.Arg(i)
	return o.whole(name, 1, 1)
}

// vector reads the arguments from the i-th on.
func (o *options) vector(i int) geom.Vec3 {
	numbers, err := o.Numbers(i, 3)
	o.fail(err)
	if err != nil {
		return geom.Vec3{}
	}
	return geom.Vec3(numbers)
}

// choice returns the place of text among choices, in any letter case.
func (o *options) choice(text string, choices ...string) int {
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	if i < 0 {
		o.fail(fmt.Errorf("%q is not one of %s", text, strings.Join(choices, ", ")))
	}
	return max(i, 0)
}

func (o *options) axis(text string) int { return o.choice(text, "x", "y", "z") }

func (o *options) seed() uint64 { return uint64(o.whole("--seed", -schema.Limit, 1)) }

// factors reads --scale MIN MAX.
func (o *options) factors() [2]float64 { return [2]float64(o.numbers("--scale", 1e-6, 1e6, 1, 1)) }

// NumberFlag is a flag that takes a number, such as [--height M]. Value stays as it is if the flag is left out.
type NumberFlag struct {
	Name        string
	Least, Most float64
	Value       *float64
}

// NumberFlags reads them, and takes them out of Args, of which from least to most must be left.
func (c *Call) NumberFlags(least, most int, flags ...NumberFlag) error {
	o := c.options(least, most)
	for _, f := range flags {
		*f.Value = o.number(f.Name, f.Least, f.Most, *f.Value)
	}
	return o.err
}
