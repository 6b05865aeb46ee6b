package content

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"plinth/engine/scene"
)

const runBytes = 128 << 10 // that one core parses at a time

// cutEntities skims a scene's file, which costs far less than reading it. It hands the entities to take in runs, each
// a JSON object without its braces, and returns the file without them. Of its errors, only [scene.ErrTooMany] is fit to show.
func cutEntities(r *reader, take func(run []byte)) (head []byte, err error) {
	r, count := r.skim(), 0
	err = sceneFormat.read(r, func(key []byte) error {
		if string(key) != "entities" || head != nil || r.in.PeekKind() != '{' {
			return r.in.SkipValue()
		}
		start := r.in.InputOffset()
		from, to := start, start
		endRun := func() {
			if to > from {
				take(r.text[from+int64(bytes.IndexByte(r.text[from:], '"')) : to]) // from its first key
			}
			from = to
		}
		err := r.object("entities", func([]byte) error {
			count++
			if count > scene.MaxEntities {
				return scene.ErrTooMany
			}
			_, err := r.in.ReadValue()
			to = r.in.InputOffset()
			if to-from >= runBytes {
				endRun()
			}
			return err
		})
		endRun()
		head = slices.Concat(r.text[:start], []byte(":{}"), r.text[r.in.InputOffset():])
		return err
	})
	return head, err
}

// readInRuns reads the entities on all cores, while it is still skimming. It returns nil if the file has any fault but too many of them.
func (d dialect) readInRuns(r *reader) (*Records, error) {
	type run struct {
		text     []byte
		entities []*scene.Entity
	}
	var runs []*run
	var failed atomic.Bool
	var workers sync.WaitGroup
	waiting := make(chan *run, len(r.text)/runBytes+1)
	for range min(runtime.GOMAXPROCS(0), cap(waiting)) {
		workers.Go(func() {
			own := d.newReader(newReader("", nil))
			for next := range waiting {
				own.text, own.entities = append(append(append(own.text[:0], '{'), next.text...), '}'), nil
				own.in.Reset(bytes.NewBuffer(own.text))
				if failed.Load() || own.object("entities", own.entity) != nil {
					failed.Store(true)
					return
				}
				next.entities = own.entities
			}
		})
	}
	head, err := cutEntities(r, func(text []byte) {
		runs = append(runs, &run{text: text})
		waiting <- runs[len(runs)-1]
	})
	failed.CompareAndSwap(false, err != nil)
	close(waiting)
	workers.Wait()
	if errors.Is(err, scene.ErrTooMany) {
		return nil, err
	}
	if failed.Load() || head == nil {
		return nil, nil
	}
	var entities []*scene.Entity
	for _, each := range runs {
		entities = append(entities, each.entities...)
	}
	records, _ := d.newReader(newReader(r.name, head)).read(entities)
	return records, nil
}
