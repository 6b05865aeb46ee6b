// Package journal keeps unsaved edits on disk, so that they outlive the process.
//
// Each scene with such edits has ID.log in the journal's folder: a record for
// each transaction, which is a line of JSON, the entities that it changed as
// the text of a scene file, and a line with # and a checksum. ID.N.base is one
// record with the whole scene that they were made on, so that they can be
// merged with a file that has changed since. ID.saved holds the stamp of a file
// that was about to replace all of that.
package journal

import (
	"bufio"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"iter"

	"github.com/go-json-experiment/json"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
)

const version = 1

// State is all that is unsaved about a scene, apart from its records.
type State struct {
	Name    string     `json:"name"`
	File    string     `json:"file,omitzero"`         // its name on disk; empty if it has none
	Stamp   disk.Stamp `json:"stamp,omitzero,string"` // of that file when it was read
	Deleted bool       `json:"deleted,omitzero"`
	Start   bool       `json:"start,omitzero"`   // it is to become the start scene
	Input   string     `json:"input,omitzero"`   // the project's unsaved input bindings, as JSON
	Defined string     `json:"defined,omitzero"` // its unsaved definitions, as JSON
	Clean   bool       `json:"clean,omitzero"`   // nothing is unsaved, as after undoing all
}

// header is a record's first line.
type header struct {
	Version int `json:"version"`
	State
	Base     int      `json:"base"`
	Settings bool     `json:"settings,omitzero"` // have changed
	Removed  []string `json:"removed,omitempty"` // entity IDs
}

// Edit is one transaction. Nothing in it may change once it is handed over.
type Edit struct {
	State
	Patch scene.Patch
	Undo  bool // the patch was reverted
	Paths func(asset.ID) string
}

func (e Edit) writeTo(w io.Writer, base int) error {
	h, records := header{State: e.State, Base: base}, content.Records{Entities: make([]*scene.Entity, 0, len(e.Patch))}
	for _, c := range e.Patch {
		if e.Undo {
			c.Before, c.After = c.After, c.Before
		}
		switch c.Before, c.After = c.Before.Stored(), c.After.Stored(); {
		case c.Before == c.After:
		case c.Slot == scene.Root:
			h.Settings, records.Settings = true, c.After
		case c.After == nil:
			h.Removed = append(h.Removed, c.Before.ID.String())
		default:
			records.Entities = append(records.Entities, c.After)
		}
	}
	return writeRecord(w, h, &records, e.Paths)
}

func writeRecord(w io.Writer, h header, records *content.Records, paths func(asset.ID) string) error {
	h.Version = version
	line, err := json.Marshal(h)
	if err != nil {
		return err
	}
	sum, buffered := crc32.NewIEEE(), bufio.NewWriter(w)
	both := io.MultiWriter(buffered, sum)
	_, _ = both.Write(append(line, '\n'))       // the buffer keeps its first error,
	_, _ = records.Text(paths, 1).WriteTo(both) // and the other cores are left to the frame
	_, _ = fmt.Fprintf(buffered, "#%08x\n", sum.Sum32())
	return buffered.Flush()
}

// versionOf trusts nothing but a log's first line, since another version may frame its records otherwise.
func versionOf(data []byte) int {
	var first struct {
		Version int `json:"version"`
	}
	line, _, _ := bytes.Cut(data, []byte("\n"))
	_ = json.Unmarshal(line, &first) // a damaged line is no later version
	return first.Version
}

type record struct {
	header
	text []byte
}

// readRecords yields the whole records, and nil for each stretch that is torn or damaged.
func readRecords(data []byte) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		for len(data) > 0 {
			body, rest, _ := bytes.Cut(data, []byte("\n#")) // no line of JSON begins so
			body = data[:min(len(body)+1, len(data))]
			sum, rest, _ := bytes.Cut(rest, []byte("\n"))
			line, text, _ := bytes.Cut(body, []byte("\n"))
			r := &record{text: text}
			if !bytes.HasPrefix(sum, fmt.Appendf(nil, "%08x", crc32.ChecksumIEEE(body))) || json.Unmarshal(line, &r.header) != nil {
				r = nil
			}
			if data = rest; !yield(r) {
				return
			}
		}
	}
}
