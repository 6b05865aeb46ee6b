// Package content is Plinth's file formats: projects, scenes, models and
// images, read from an [fs.FS]. It uses no cgo, so any Go game can use it alone.
// docs/file-format.md describes the formats.
package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plinth/engine/schema"
)

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})( .*)?\r?$`)

// reader walks one JSON file, and turns its errors into "FILE:LINE: cause".
type reader struct {
	name string
	text []byte
	in   *jsontext.Decoder
}

func newReader(name string, data []byte) *reader {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
			data = text
		}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	return &reader{name, data, jsontext.NewDecoder(bytes.NewBuffer(data))}
}

func (r *reader) at(offset int64, err error) error {
	return fmt.Errorf("%s:%d: %w", r.name, 1+bytes.Count(r.text[:min(int(offset), len(r.text))], []byte("\n")), err)
}

// explain names the real cause of an error from reading.
func (r *reader) explain(err error) error {
	if marker := conflictMarker.FindIndex(r.text); marker != nil {
		line := bytes.TrimSpace(r.text[marker[0]:marker[1]])
		return r.at(int64(marker[0]), fmt.Errorf("git left a merge conflict here (%s); resolve it, then open the file again", line))
	}
	if bytes.HasPrefix(r.text, []byte("version https://git-lfs")) {
		return fmt.Errorf("%s: this is a Git LFS pointer, not the file itself; run `git lfs pull`", r.name)
	}
	if len(bytes.TrimSpace(r.text)) == 0 {
		return fmt.Errorf("%s: the file is empty", r.name)
	}
	switch syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); {
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return r.at(int64(len(r.text)), errors.New("the file ends too soon; it may be cut short"))
	case isSyntax && errors.Is(err, jsontext.ErrDuplicateName):
		return r.at(syntax.ByteOffset, fmt.Errorf("duplicate key %q; keep one of the two", syntax.JSONPointer.LastToken()))
	case isSyntax:
		return r.at(syntax.ByteOffset, fmt.Errorf("not valid JSON: %w", syntax.Err))
	}
	if placed, ok := errors.AsType[*placedError](err); ok {
		return r.at(placed.offset, placed.error)
	}
	return r.at(r.in.InputOffset(), err)
}

// placedError lies somewhere else than where the decoder stopped.
type placedError struct {
	error
	offset int64
}

// expect reads a token of one of the kinds.
func (r *reader) expect(what, expected string, kinds ...jsontext.Kind) (jsontext.Token, error) {
	token, err := r.in.ReadToken()
	if err != nil {
		return token, err
	}
	for _, kind := range kinds {
		if token.Kind() == kind {
			return token, nil
		}
	}
	got := token.String()
	switch token.Kind() {
	case '"':
		got = fmt.Sprintf("%.60q", got)
	case '[':
		got = "a list"
	case '{':
		got = "an object"
	}
	return token, fmt.Errorf("%s is %s; expected %s", what, got, expected)
}

func (r *reader) string(what string) (string, error) {
	token, err := r.expect(what, "text", '"')
	return token.String(), err
}

func (r *reader) bool(what string) (bool, error) {
	token, err := r.expect(what, "true or false", 't', 'f')
	return token.Kind() == 't', err
}

// object calls member, which must read one value, with each key. The key is valid until then.
func (r *reader) object(what string, member func(key []byte) error) error {
	if _, err := r.expect(what, "an object", '{'); err != nil {
		return err
	}
	for r.in.PeekKind() != '}' {
		quoted, err := r.in.ReadValue()
		if err != nil {
			return err
		}
		key := quoted[1 : len(quoted)-1]
		if bytes.IndexByte(key, '\\') >= 0 {
			key, _ = jsontext.AppendUnquote(nil, quoted) // the decoder has checked it
		}
		if err := member(key); err != nil {
			return err
		}
	}
	_, err := r.in.ReadToken()
	return err
}

// keep stores the next value as an unknown member of the object at path.
func (r *reader) keep(unknown *[]schema.Unknown, path string, key []byte) error {
	u, err := schema.ReadUnknown(r.in, path, string(key))
	*unknown = append(*unknown, u)
	return err
}

// ReadText reads the bytes of a project's JSON file.
func ReadText(fsys fs.FS, name string) ([]byte, error) { return fs.ReadFile(fsys, name) }
