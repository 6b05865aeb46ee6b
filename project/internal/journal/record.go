// Package journal keeps unsaved edits on disk, so that they outlive the process.
//
// A process has one log, ID.log, for all its documents, and one more while a level runs. A record is a line
// of JSON, the entities that a step changed in one document as the text of a scene file, and a line with #
// and a checksum. The records of one step count only together. Each document is a numbered track, and
// ID.N.base is one record with all that track N's edits were made on, so that they can be merged with a
// file that has changed since. ID.N.done marks a track that has been recovered while others could not be.
package journal

import (
	"bufio"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

const version = 2

// State is all that is unsaved about a document, apart from its records. Paths are in the project.
type State struct {
	Path    string        `json:"path"`
	File    string        `json:"file,omitzero"`         // where it is on disk; empty if it is not
	Moving  string        `json:"moving,omitzero"`       // where that file is about to go, or has just gone
	Stamp   disk.Checksum `json:"stamp,omitzero,string"` // of that file when it was read
	Deleted bool          `json:"deleted,omitzero"`
	Clean   bool          `json:"clean,omitzero"` // nothing is unsaved, as after undoing all
}

// header is a record's first line.
type header struct {
	Version int `json:"version"`
	Track   int `json:"track"`
	State
	Base     int      `json:"base"`              // the number in the name of its base, or 0 if that is empty
	More     bool     `json:"more,omitzero"`     // the next record is of the same step
	Settings bool     `json:"settings,omitzero"` // have changed
	Removed  []string `json:"removed,omitempty"` // entity IDs
	Version1
}

func writeRecord(w io.Writer, h header, records *content.Records, paths func(asset.ID) string) error {
	h.Version = version
	line, err := json.Marshal(h, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	sum, buffered := crc32.NewIEEE(), bufio.NewWriter(w)
	both := io.MultiWriter(buffered, sum)
	if _, err := both.Write(append(line, '\n')); err != nil {
		return err
	}
	if _, err := records.Text(paths, 1).WriteTo(both); err != nil { // the other cores are left to the frame
		return err
	}
	_, _ = fmt.Fprintf(buffered, "#%08x\n", sum.Sum32()) // the buffer keeps its first error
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

// eachRecord yields the whole records, and nil for each stretch that is torn or damaged.
func eachRecord(data []byte) iter.Seq[*record] {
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
			data = rest
			if !yield(r) {
				return
			}
		}
	}
}

// readRecords leaves out a last step that is not all there. Lost counts the stretches that are torn or damaged.
func readRecords(data []byte) (records []*record, lost int) {
	for r := range eachRecord(data) {
		if r == nil {
			lost++
		} else {
			r.migrate()
			records = append(records, r)
		}
	}
	for len(records) > 0 && records[len(records)-1].More {
		records, lost = records[:len(records)-1], max(lost, 1)
	}
	return records, lost
}
