// Package checkpoint saves all the memory that some pointers lead to, and puts it back in place later. Every object keeps its
// address, so closures and foreign libraries work on as they did. It cannot see what only a closure, a channel or a goroutine holds.
package checkpoint

import (
	"bytes"
	"reflect"
	"unsafe"
)

// Saver makes checkpoints. It follows no field that is tagged checkpoint:"-". It belongs to one goroutine.
type Saver struct {
	// Opaque is true of what a pointer is not followed into, since that never changes or is not to be put back.
	Opaque func(reflect.Type) bool

	layouts map[reflect.Type]*layout
}

// layout tells where a type leads on to other memory.
type layout struct {
	t, slice reflect.Type
	opaque   bool
	refs     []ref
}

// ref is a pointer, a slice, a map or an interface.
type ref struct {
	offset uintptr
	t      reflect.Type
	elem   *layout // nil until it is needed
}

func (s *Saver) layoutOf(t reflect.Type) *layout {
	l := s.layouts[t]
	if l == nil {
		l = &layout{t: t, slice: reflect.SliceOf(t), opaque: s.Opaque(t), refs: appendRefs(nil, t, 0)}
		if s.layouts == nil {
			s.layouts = map[reflect.Type]*layout{}
		}
		s.layouts[t] = l
	}
	return l
}

func appendRefs(refs []ref, t reflect.Type, offset uintptr) []ref {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		refs = append(refs, ref{offset: offset, t: t})
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Tag.Get("checkpoint") != "-" {
				refs = appendRefs(refs, f.Type, offset+f.Offset)
			}
		}
	case reflect.Array:
		for i := 0; i < t.Len() && (i == 0 || len(appendRefs(nil, t.Elem(), 0)) > 0); i++ {
			refs = appendRefs(refs, t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	default:
	}
	return refs
}

// Checkpoint is memory as it was. It keeps all of that from being freed.
type Checkpoint struct {
	Bytes  int
	blocks []block
	maps   []savedMap
}

// span is some values in a row.
type span struct {
	at     unsafe.Pointer
	layout *layout
	n      int
}

func (s span) value() reflect.Value { return reflect.SliceAt(s.layout.t, s.at, s.n) }
func (s span) bytes() []byte        { return unsafe.Slice((*byte)(s.at), s.n*int(s.layout.t.Size())) }

// block has a copy of a span, without the zeros at its end.
type block struct{ live, saved span }

type savedMap struct {
	live         reflect.Value
	keys, values span
}

// Objects counts what it has saved.
func (c *Checkpoint) Objects() int { return len(c.blocks) + len(c.maps) }

// walk is one Save.
type walk struct {
	*Saver
	*Checkpoint
	seen map[span]struct{}
	todo []span
}

// Save follows all that the elements of a slice lead to.
func Save[T any](s *Saver, roots []T) *Checkpoint {
	w := walk{Saver: s, Checkpoint: new(Checkpoint), seen: map[span]struct{}{}}
	w.todo = []span{{unsafe.Pointer(unsafe.SliceData(roots)), s.layoutOf(reflect.TypeFor[T]()), len(roots)}}
	for len(w.todo) > 0 {
		next := w.todo[len(w.todo)-1]
		w.todo = w.todo[:len(w.todo)-1]
		for i := 0; i < next.n && next.layout.refs != nil; i++ {
			for j := range next.layout.refs {
				r := &next.layout.refs[j]
				w.follow(unsafe.Add(next.at, uintptr(i)*next.layout.t.Size()+r.offset), r)
			}
		}
	}
	return w.Checkpoint
}

func (w *walk) follow(at unsafe.Pointer, r *ref) {
	target := *(*unsafe.Pointer)(at) // the first word of each kind of ref is nil if it is
	if target == nil {
		return
	}
	if r.elem == nil && r.t.Kind() != reflect.Interface {
		r.elem = w.layoutOf(r.t.Elem())
	}
	switch r.t.Kind() {
	case reflect.Pointer:
		if !r.elem.opaque {
			w.save(span{target, r.elem, 1})
		}
	case reflect.Slice:
		w.save(span{target, r.elem, len(*(*[]struct{})(at))})
	case reflect.Map:
		if w.isNew(span{at: target}) {
			w.saveMap(reflect.ValueOf(reflect.NewAt(r.t, at).Elem().Interface()), r.elem)
		}
	default:
		w.followValue(reflect.NewAt(r.t, at).Elem().Elem())
	}
}

// followValue is for what an interface holds, which cannot change itself.
func (w *walk) followValue(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if l := w.layoutOf(v.Type().Elem()); !l.opaque && !v.IsNil() {
			w.save(span{v.UnsafePointer(), l, 1})
		}
	case reflect.Struct, reflect.Array, reflect.Slice, reflect.Map:
		if l := w.layoutOf(v.Type()); !l.opaque && l.refs != nil {
			own := reflect.New(l.t)
			own.Elem().Set(v)
			w.todo = append(w.todo, span{own.UnsafePointer(), l, 1})
		}
	default:
	}
}

func (w *walk) isNew(s span) bool {
	known := len(w.seen)
	w.seen[s] = struct{}{}
	return len(w.seen) > known
}

func (w *walk) allocate(l *layout, n int) span {
	const overhead = 64
	w.Bytes += n*int(l.t.Size()) + overhead
	return span{reflect.MakeSlice(l.slice, n, n).UnsafePointer(), l, n}
}

func (w *walk) save(live span) {
	size := int(live.layout.t.Size())
	if live.n*size == 0 || !w.isNew(live) {
		return
	}
	saved := w.allocate(live.layout, (len(trimZeros(live.bytes()))+size-1)/size)
	reflect.Copy(saved.value(), live.value())
	w.blocks, w.todo = append(w.blocks, block{live, saved}), append(w.todo, saved)
}

var zeros [256]byte

func trimZeros(b []byte) []byte {
	for bytes.HasSuffix(b, zeros[:]) {
		b = b[:len(b)-len(zeros)]
	}
	return b
}

func (w *walk) saveMap(live reflect.Value, elem *layout) {
	m := savedMap{live, w.allocate(w.layoutOf(live.Type().Key()), live.Len()), w.allocate(elem, live.Len())}
	keys, values := m.keys.value(), m.values.value()
	for i, entry := 0, live.MapRange(); entry.Next(); i++ {
		keys.Index(i).SetIterKey(entry)
		values.Index(i).SetIterValue(entry)
	}
	w.maps, w.todo = append(w.maps, m), append(w.todo, m.keys, m.values)
}

// Restore puts all back, and may be called again later. It writes only to what has changed, so other goroutines may be reading the rest.
func (c *Checkpoint) Restore() {
	for _, b := range c.blocks {
		now, was := b.live.bytes(), b.saved.bytes()
		if !bytes.HasPrefix(now, was) || len(bytes.Trim(trimZeros(now[len(was):]), "\x00")) > 0 {
			reflect.Copy(b.live.value(), b.saved.value())
			b.live.value().Slice(b.saved.n, b.live.n).Clear()
		}
	}
	for _, m := range c.maps {
		if m.changed() {
			m.live.Clear()
			for i := range m.keys.n {
				m.live.SetMapIndex(m.keys.value().Index(i), m.values.value().Index(i))
			}
		}
	}
}

func (m *savedMap) changed() bool {
	if m.live.Len() != m.keys.n {
		return true
	}
	now, size := reflect.New(m.values.layout.t), int(m.values.layout.t.Size())
	for i := range m.keys.n {
		value := m.live.MapIndex(m.keys.value().Index(i))
		if !value.IsValid() {
			return true
		}
		now.Elem().Set(value)
		if !bytes.Equal(span{now.UnsafePointer(), m.values.layout, 1}.bytes(), m.values.bytes()[i*size:(i+1)*size]) {
			return true
		}
	}
	return false
}
