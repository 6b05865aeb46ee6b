package content

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// format is one kind of file, at the latest version that this build reads.
type format struct {
	name     string
	version  int
	maxBytes int64
}

func (f format) appendHeader(b []byte) []byte {
	return fmt.Appendf(b, "{\n  \"format\": %q,\n  \"version\": %d", f.name, f.version)
}

var (
	errHeaderRead = errors.New("the header is read")
	errNewer      = errors.New("newer than this Plinth reads")
)

// check reads only as far as the format and version, so that a newer file is
// refused as such, whatever else has changed in it.
func (f format) check(r *reader) error {
	found, version := "", 0.0
	err := r.object("the file", func(key []byte) (err error) {
		switch string(key) {
		case "format":
			found, err = r.string("format")
		case "version":
			token, bad := r.expect("version", "a whole number", '0')
			if err = bad; err == nil {
				version, _ = token.Float() // too large a number is infinite
			}
		default:
			err = r.in.SkipValue()
		}
		if err == nil && found != "" && version != 0 {
			return errHeaderRead
		}
		return err
	})
	if f == definitionFormat { // people write these, and may leave both out
		found, version = cmp.Or(found, f.name), cmp.Or(version, 1)
	}
	switch {
	case err != nil && !errors.Is(err, errHeaderRead):
		return r.explain(err)
	case found != f.name || version < 1:
		return fmt.Errorf(`%s: not a file of this kind, which has "format": %q and a "version"`, r.name, f.name)
	case version > float64(f.version) || version != math.Trunc(version):
		return fmt.Errorf("%s: version %g is %w (%d); update Plinth", r.name, version, errNewer, f.version)
	}
	return nil
}

// read checks the header, and calls member for each other key at the top.
func (f format) read(r *reader, member func(key []byte) error) error {
	if err := f.check(r.skim()); err != nil {
		return err
	}
	err := r.object("the file", func(key []byte) error {
		if string(key) == "format" || string(key) == "version" {
			return r.in.SkipValue()
		}
		return member(key)
	})
	if err == nil {
		err = r.end()
	}
	return r.explain(err)
}

// FormatOf returns the "format" in the header of one of Plinth's files, or "".
func FormatOf(data []byte) (found string) {
	_, _ = sceneFormat.decode("", data, func(r *reader) error { // reading the file reports any fault
		return r.explain(r.object("the file", func(key []byte) (err error) {
			if string(key) != "format" {
				return r.in.SkipValue()
			}
			found, err = r.string("format")
			return cmp.Or(err, errHeaderRead)
		}))
	})
	return found
}
