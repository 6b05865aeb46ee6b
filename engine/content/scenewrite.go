package content

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

const (
	entitiesOpen  = "\n  \"entities\": {"
	entitiesClose = "\n  }\n}\n"
	chunkEntities = 512 // that one core encodes at a time
	usualBytes    = 384 // hold the text of most entities
)

// EncodeScene returns a scene file's text. Equal records give equal bytes, in
// whatever order they come. Settings may be nil, and path gives the path of an
// asset, or its ID if it has none.
func EncodeScene(settings *scene.Entity, entities []*scene.Entity, path func(asset.ID) string) []byte {
	var text bytes.Buffer
	_, _ = (&Records{Settings: settings, Entities: entities}).text(path, runtime.GOMAXPROCS(0), math.MaxInt64).WriteTo(&text) // a Buffer takes all
	return text.Bytes()
}

// Text is [EncodeScene] as a stream, which is encoded on that many cores as it
// is written and never held whole. Path is called only before Text returns,
// so any goroutine may do the writing. That fails if the file would be too large to open again.
func (r *Records) Text(path func(asset.ID) string, cores int) io.WriterTo {
	return r.text(path, cores, sceneFormat.maxBytes)
}

func (r *Records) text(path func(asset.ID) string, cores int, maxBytes int64) *sceneText {
	settings, entities := r.Settings, r.Entities
	assets := sceneSummary{version: 1, ids: map[asset.ID]bool{}, seen: map[*scene.Component]bool{}}
	t := &sceneText{cores: cores, maxBytes: maxBytes, entries: make([]entry, len(entities))}
	for i, e := range entities {
		t.entries[i] = entry{e.ID, e}
		assets.add(e)
	}
	var rest []byte
	if settings != nil {
		assets.add(settings)
		assets.version = max(assets.version, settingsVersion(settings))
		rest = appendUnknown(rest, settings.Unknown, "", ",\n  ", ": ")
		if components := appendComponents(nil, settings, "\n    "); len(components) > 0 {
			rest = append(append(append(rest, ",\n  \"settings\": {"...), components[1:]...), "\n  }"...)
		}
	}
	written := sceneFormat
	written.version = assets.version
	head, separator := append(written.appendHeader(nil), ",\n  \"assets\": {"...), "\n    "
	for _, id := range slices.Sorted(maps.Keys(assets.ids)) {
		if file := path(id); file != string(id) {
			head = append(schema.AppendText(append(head, separator...), string(id)), ": "...)
			head, separator = schema.AppendText(head, file), ",\n    "
		}
	}
	t.head = slices.Concat(head, []byte("\n  }"), rest, []byte(","+entitiesOpen))
	return t
}

type sceneText struct {
	head     []byte
	entries  []entry
	cores    int
	maxBytes int64
}

type entry struct {
	id     scene.ID
	entity *scene.Entity
}

func (t *sceneText) WriteTo(w io.Writer) (written int64, err error) {
	write := func(text []byte) {
		if err == nil && int64(len(text)) > t.maxBytes-written {
			err = fmt.Errorf("the scene would be larger than the limit of %d MiB, and could not be opened again; move a part of it to another scene", t.maxBytes>>20)
		}
		if err == nil {
			var n int
			n, err = w.Write(text)
			written += int64(n)
		}
	}
	write(t.head)
	chunks := slices.Collect(slices.Chunk(sortByID(t.entries), chunkEntities))
	encoded := make([]chan []byte, min(t.cores, len(chunks)))
	for worker := range encoded {
		encoded[worker] = make(chan []byte, 1)
		go func() {
			var buffers [3][]byte // one is being written, one waits, and one is being filled
			encoder := entityEncoder{}
			for i, turn := worker, 0; i < len(chunks); i, turn = i+len(encoded), (turn+1)%len(buffers) {
				buffers[turn] = encoder.appendAll(slices.Grow(buffers[turn][:0], len(chunks[i])*usualBytes), chunks[i])
				encoded[worker] <- buffers[turn]
			}
		}()
	}
	for i := range chunks {
		if text := <-encoded[i%len(encoded)]; i == 0 {
			write(text[1:])
		} else {
			write(text)
		}
	}
	write([]byte(entitiesClose))
	return written, err
}

// sortByID first deals the entries out by their top bits, which for random IDs leaves little to sort.
func sortByID(entries []entry) []entry {
	width := max(bits.Len(uint(len(entries)))-3, 0)
	ends, sorted := make([]int32, 1<<width+1), make([]entry, len(entries))
	for _, e := range entries {
		ends[e.id>>(64-width)+1]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	for _, e := range entries {
		end := &ends[e.id>>(64-width)]
		sorted[*end] = e
		*end++
	}
	start := int32(0)
	for _, end := range ends {
		slices.SortFunc(sorted[start:end], func(a, b entry) int { return cmp.Compare(a.id, b.id) })
		start = end
	}
	return sorted
}

// sceneSummary collects what the head of a file says of its entities: the version that they need, the assets that they name, and those that their unknown members and defined components seem to.
type sceneSummary struct {
	ids     map[asset.ID]bool
	seen    map[*scene.Component]bool // lists of components, which many entities share
	version int                       // of the format, that they need
}

func (s *sceneSummary) add(e *scene.Entity) {
	if len(e.Components) > 0 && !s.seen[&e.Components[0]] {
		if len(s.seen) < maxShared {
			s.seen[&e.Components[0]] = true
		}
		for _, c := range e.Components {
			c.Type.Assets(c.Data, func(id asset.ID) { s.ids[id] = true })
			s.version = max(s.version, componentVersion(c.Data))
			if c.Type.Defined() { // whatever its fields are by now
				s.addQuoted(string(c.Type.AppendStored(nil, c.Data, nil, "")))
			}
		}
	}
	for _, u := range e.Unknown {
		s.addQuoted(u.JSON)
	}
	if e.Prefab != nil {
		for _, o := range e.Prefab.Overrides {
			s.addQuoted(o.JSON)
			s.version = max(s.version, overrideVersion(o))
		}
	}
}

func (s *sceneSummary) addQuoted(json string) {
	schema.SwapIDs(json, func(id string) string {
		s.ids[asset.ID(id)] = true
		return id
	})
}
