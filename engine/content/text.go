// Package content is Plinth's file formats: projects, scenes, models and
// images, read from an [fs.FS]. It uses no cgo, so any Go game can use it alone.
// docs/file-format.md describes the formats.
package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/schema"
)

// reader walks the text of one file, as strict JSON.
type reader struct {
	name string
	text []byte
	in   *jsontext.Decoder
}

func newReader(name string, text []byte, options ...jsontext.Options) *reader {
	return &reader{name, text, jsontext.NewDecoder(bytes.NewBuffer(text), options...)}
}

// skim returns a reader from the start that is cheaper, and lets more pass.
func (r *reader) skim() *reader {
	return newReader(r.name, r.text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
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
	return token, fmt.Errorf("%s is %.70s; expected %s", what, got, expected)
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

// list calls element, which must read one value, until the list ends.
func (r *reader) list(what, expected string, element func() error) error {
	_, err := r.expect(what, expected, '[')
	for err == nil && r.in.PeekKind() != ']' {
		err = element()
	}
	if err == nil {
		_, err = r.in.ReadToken()
	}
	return err
}

// keep stores the next value as an unknown member of the object at path.
func (r *reader) keep(unknown *[]schema.Unknown, path string, key []byte) error {
	u, err := schema.ReadUnknown(r.in, path, string(key))
	*unknown = append(*unknown, u)
	return err
}

// end checks that nothing follows the value that has been read.
func (r *reader) end() error {
	_, err := r.in.ReadToken()
	switch err {
	case io.EOF: //nolint:errorlint // a wrapped one is a file cut short
		return nil
	case nil:
		return errors.New("there is more text after the closing brace")
	}
	return err
}
