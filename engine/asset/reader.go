package asset

import "fmt"

// Reader reads assets for a [Library]. It must be safe for concurrent use.
type Reader interface {
	// Read is given the last reading that had a value, or the zero Reading.
	Read(f File, before Reading) Reading
	// Trace returns the asset that has been moved away from a path, or "".
	Trace(path string) ID
}

// Reading is an asset as it was read, or why it was not.
type Reading struct {
	Value any // a pointer to the type of the asset's kind, such as a *Model; nil with an Err
	Err   error
	Seen  map[ID]string // the assets that it names, with their last known paths
	// Changed lists those of the files that were read, or looked for, which differ by now.
	// If it is nil, a Value stays for good, and an Err until the list of assets is set.
	Changed func() []string
}

// stale reports whether reading again may give something else. It looks at the files' dates.
func (r Reading) stale() bool {
	if r.Changed == nil {
		return r.Err != nil
	}
	return len(r.Changed()) > 0
}

type modelReader func(path string) (*Model, error)

func (modelReader) Trace(string) ID { return "" }

func (load modelReader) Read(f File, _ Reading) Reading {
	if f.Kind != ModelKind {
		return Reading{Err: fmt.Errorf("%s: this library has only models", f.Path)}
	}
	model, err := load(f.Path)
	if err != nil {
		return Reading{Err: err}
	}
	return Reading{Value: model}
}
