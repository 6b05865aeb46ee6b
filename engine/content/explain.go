package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/schema"
)

// placedError lies somewhere else than where the decoder stopped.
type placedError struct {
	error
	offset int64
}

func (r *reader) line(offset int64) int {
	return 1 + bytes.Count(r.text[:min(int(offset), len(r.text))], []byte("\n"))
}

func (r *reader) at(offset int64, err error) error {
	return fmt.Errorf("%s:%d: %w", r.name, r.line(offset), err)
}

var errCutShort = errors.New("the file ends too soon; it may be cut short")

// explain turns an error from reading into "FILE:LINE: cause", with the real cause.
func (r *reader) explain(err error) error {
	if err == nil {
		return nil
	}
	if placed, ok := errors.AsType[*placedError](err); ok {
		return r.at(placed.offset, placed.error)
	}
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	ended := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
	switch {
	case ended && len(bytes.TrimSpace(r.text)) == 0:
		return fmt.Errorf("%s: the file is empty", r.name)
	case ended:
		return r.at(int64(len(r.text)), errCutShort)
	case !isSyntax:
		return r.at(r.in.InputOffset(), err)
	}
	switch cause := r.notJSON(); {
	case cause != nil:
		return cause
	case errors.Is(err, jsontext.ErrDuplicateName):
		return r.at(syntax.ByteOffset, fmt.Errorf("duplicate key %.60q; keep one of the two", syntax.JSONPointer.LastToken()))
	case strings.Count(string(syntax.JSONPointer), "/") > schema.MaxNesting:
		return r.at(syntax.ByteOffset, schema.ErrNesting)
	}
	err = fmt.Errorf("not valid JSON: %w", syntax.Err)
	if rest := r.text[min(int(syntax.ByteOffset), len(r.text)):]; len(rest) > 0 && strings.IndexByte("/,]}", rest[0]) >= 0 {
		err = maybeLenient{err}
	}
	return r.at(syntax.ByteOffset, err)
}

// notJSON finds what has happened to a file as a whole, which a syntax error is only a sign of.
func (r *reader) notJSON() error {
	if bytes.HasPrefix(r.text, []byte("version https://git-lfs")) {
		return fmt.Errorf("%s: this is a Git LFS pointer, not the file itself; run `git lfs pull`", r.name)
	}
	offset := int64(0)
	for line := range bytes.Lines(r.text) {
		switch {
		case bytes.HasPrefix(line, []byte("<<<<<<<")) || bytes.HasPrefix(line, []byte(">>>>>>>")):
			return r.at(offset, fmt.Errorf("git left a merge conflict here (%.80s); resolve it, then open the file again", bytes.TrimSpace(line)))
		case !utf8.Valid(line):
			return r.at(offset, errors.New("this line is not UTF-8 text, as when a Windows program saves as ANSI; save the file as UTF-8"))
		case bytes.IndexByte(line, 0) >= 0:
			return r.at(offset, errors.New("this line has zero bytes, so the file is damaged or is not UTF-8 text; restore it, or save it as UTF-8"))
		}
		offset += int64(len(line))
	}
	return nil
}
