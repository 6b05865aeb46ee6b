package content

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"sync/atomic"

	"plinth/engine/asset"
	"plinth/engine/internal/cores"
	"plinth/engine/scene"
)

const chunkBytes = 128 << 10 // that one core parses at a time

// splitScene cuts a file that is laid out as Plinth writes it into a file
// without entities, and runs of entities. The cuts are only guesses; but if the
// head and every run are valid JSON by themselves, then so is the whole, and it means the same.
func splitScene(text []byte) (head []byte, runs [][]byte) {
	body, closed := bytes.CutSuffix(text, []byte(entitiesClose))
	cut := []byte("\n    }},\n")
	if !closed { // as git checks it out on Windows
		body, closed = bytes.CutSuffix(text, bytes.ReplaceAll([]byte(entitiesClose), []byte("\n"), []byte("\r\n")))
		cut = []byte("\n    }},\r")
	}
	before, body, opened := bytes.Cut(body, []byte(entitiesOpen))
	if !closed || !opened || len(body) < chunkBytes {
		return nil, nil
	}
	for len(body) > chunkBytes {
		at := bytes.Index(body[chunkBytes:], cut)
		if at < 0 {
			break
		}
		comma := chunkBytes + at + len(cut) - 2
		runs, body = append(runs, body[:comma]), body[comma+1:]
	}
	return slices.Concat(before, []byte(entitiesOpen+"}}")), append(runs, body)
}

// readRuns parses runs of entities on all cores. It reports false if any has a fault.
func (d dialect) readRuns(runs [][]byte) ([]*scene.Entity, bool) {
	results := make([][]*scene.Entity, len(runs))
	var failed atomic.Bool
	cores.Share(len(runs), func(jobs iter.Seq[int]) {
		r := d.newReader(newReader("", nil))
		for i := range jobs {
			if failed.Load() {
				return
			}
			r.text, r.entities = append(append(append(r.text[:0], '{'), runs[i]...), '}'), nil
			r.in.Reset(bytes.NewBuffer(r.text))
			if r.object("entities", r.entity) != nil || r.end() != nil || len(r.entities) == 0 {
				failed.Store(true)
			}
			results[i] = r.entities
		}
	})
	return slices.Concat(results...), !failed.Load()
}

// peekBytes is how much of a scene file PeekAssets reads.
const peekBytes = 256 << 10

// PeekAssets returns the assets that the top of a scene's file names, so that
// they can load while the rest is read. If it cannot tell, it returns none.
func PeekAssets(fsys fs.FS, name string) []asset.ID {
	return slices.Collect(maps.Keys(peekAssetPaths(fsys, name)))
}

func peekAssetPaths(fsys fs.FS, name string) map[asset.ID]string {
	return cmp.Or(peek(fsys, name), new(Records)).Assets
}

// peek reads all that comes before the entities in a scene's file. If it cannot, it returns nil.
func peek(fsys fs.FS, name string) *Records {
	f, _, err := sceneFormat.open(fsys, ScenePath(name))
	if err != nil {
		return nil
	}
	defer f.Close()                                    //nolint:errcheck // only read
	top, _ := io.ReadAll(io.LimitReader(f, peekBytes)) // reading the scene itself reports any fault
	head, _, _ := bytes.Cut(toUTF8(top), []byte(entitiesOpen))
	file, err := dialect{}.newReader(newReader(name, append(head, entitiesOpen+"}}"...))).read(nil)
	if err != nil {
		return nil
	}
	return file
}
