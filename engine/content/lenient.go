package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tailscale/hujson"

	"plinth/engine/schema"
	"plinth/internal/textfile"
)

// hujson holds the whole file as a tree, of some twenty times its size, and recurses without a limit.
const (
	maxLenientBytes   = 32 << 20
	maxLenientNesting = 2 * schema.MaxNesting // the exact limit is applied to what it returns
	headerBytes       = 16 << 10              // in which the version of a larger file is looked for
)

// maybeLenient is a syntax error at what could be a comment or a trailing comma.
type maybeLenient struct{ error }

// decode is the way in for every file. It calls parse on the text; and if that stops at
// a comment or a trailing comma, once more with spaces in their place, so that no line moves.
func (f format) decode(name string, data []byte, parse func(*reader) error) (comments bool, err error) {
	if err := f.checkSize(name, int64(len(data))); err != nil {
		return false, err
	}
	r := newReader(name, textfile.UTF8(data))
	err = parse(r)
	if _, ok := errors.AsType[maybeLenient](err); !ok {
		return false, err
	}
	if len(r.text) > maxLenientBytes {
		return false, f.newerOr(r, headerBytes,
			fmt.Errorf("%w (the limit for a file with comments or trailing commas is %d MiB)", err, maxLenientBytes>>20))
	}
	comments, tooDeep := survey(r.text)
	if tooDeep >= 0 {
		return false, f.newerOr(r, tooDeep, r.at(int64(tooDeep), schema.ErrNesting))
	}
	text, err := standardize(r.text)
	if err != nil {
		return false, f.newerOr(r, len(r.text), r.explainLenient(err))
	}
	return comments, parse(newReader(name, text))
}

// standardize returns strict JSON. With an error, that has the members at the top that were whole.
func standardize(text []byte) ([]byte, error) {
	// hujson writes to what it is given, and wants a newline after a comment on the last line.
	tree, err := hujson.Parse(slices.Concat(text, []byte("\n")))
	if _, isObject := tree.Value.(*hujson.Object); err != nil && !isObject {
		return nil, err
	}
	tree.Standardize()
	return bytes.TrimSuffix(tree.Pack(), []byte("\n")), err
}

// newerOr prefers a newer version, if the first n bytes tell of one, to another fault.
func (f format) newerOr(r *reader, n int, fault error) error {
	top, _ := standardize(r.text[:n]) // whatever could be read
	if err := f.check(newReader(r.name, top).skim()); errors.Is(err, errNewer) {
		return err
	}
	return fault
}

// survey reports whether text has a comment, and the offset at which it nests too deep, or -1.
func survey(text []byte) (comments bool, tooDeep int) {
	skipComment := func(i int, end string) int {
		comments = true
		inside, _, _ := bytes.Cut(text[i+2:], []byte(end))
		return i + 1 + len(inside) + len(end)
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c == '/' && bytes.HasPrefix(text[i:], []byte("//")):
			i = skipComment(i, "\n")
		case c == '/' && bytes.HasPrefix(text[i:], []byte("/*")):
			i = skipComment(i, "*/")
		case c == ']' || c == '}':
			depth--
		case c == '[' || c == '{':
			depth++
			if depth > maxLenientNesting {
				return comments, i
			}
		}
	}
	return comments, -1
}

// explainLenient rewords an error from hujson, which gives its place only as text.
func (r *reader) explainLenient(err error) error {
	line, last := 0, r.line(int64(len(r.text)))
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d,", &line) // a test holds it to that wording
	switch {
	case !errors.Is(err, io.ErrUnexpectedEOF):
		cause, _, _ := bytes.Cut(fmt.Appendf(nil, "%.80s", errors.Unwrap(err)), []byte("\n"))
		err = fmt.Errorf("not valid JSON: %s", bytes.TrimSpace(cause))
	case line <= last:
		err = errors.New("this comment is not closed; end it with */")
	default:
		err = errCutShort
	}
	return fmt.Errorf("%s:%d: %w", r.name, min(line, last), err)
}
