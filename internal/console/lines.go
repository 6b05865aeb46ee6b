package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLine = 16 << 20

var errLongLine = fmt.Errorf("a line may be at most %d MiB long", maxLine>>20)

// Line is one line of a script.
type Line struct {
	number int
	Text   string
}

// Fail names the line in an error.
func (l Line) Fail(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

// Lines yields a script's lines as they arrive. It takes any line ending, and
// UTF-8 or UTF-16 with a byte-order mark. An error is the last thing that it yields.
func Lines(script io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		scanner := bufio.NewScanner(transform.NewReader(script, unicode.BOMOverride(transform.Nop)))
		scanner.Buffer(nil, maxLine)
		number := 0
		for scanner.Scan() {
			for text := range strings.SplitSeq(scanner.Text(), "\r") {
				number++
				if !yield(Line{number, text}, nil) {
					return
				}
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Line{number: number + 1}, errLongLine)
		} else if err != nil {
			yield(Line{number: number + 1}, err)
		}
	}
}
