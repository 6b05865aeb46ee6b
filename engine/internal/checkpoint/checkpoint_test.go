package checkpoint

import (
	"reflect"
	"testing"
)

type shared struct{ n int }

type node struct {
	n       int
	next    *node
	list    []int
	byName  map[string]*node
	boxed   any
	pair    [2]*int
	opaque  *shared
	scratch []int `checkpoint:"-"`
}

func build() *node {
	a := &node{n: 1, list: make([]int, 500), boxed: struct{ p *int }{new(7)}, pair: [2]*int{nil, new(8)}, opaque: &shared{1}, scratch: []int{1}}
	a.list[3], a.next = 3, &node{n: 2, next: a}
	a.byName = map[string]*node{"b": a.next, "c": {n: 3}}
	return a
}

func TestAllIsPutBackInPlaceButWhatIsOpaqueOrTagged(t *testing.T) {
	a := build()
	b, c := a.next, a.byName["c"]
	saved := Save(&Saver{Opaque: func(t reflect.Type) bool { return t == reflect.TypeFor[shared]() }}, []*node{a})
	for range 2 {
		a.n, b.n, c.n, a.list[3], a.list[499], *a.pair[1], *a.boxed.(struct{ p *int }).p = 9, 9, 9, 9, 9, 9, 9
		a.opaque.n, a.scratch[0] = 5, 5
		delete(a.byName, "c")
		a.byName["d"], a.next, a.list, a.boxed = a, nil, append(a.list, 1), nil
		saved.Restore()
		want := build()
		want.opaque.n, want.scratch[0] = 5, 5
		if !reflect.DeepEqual(a, want) || a.next != b || a.byName["c"] != c {
			t.Fatalf("got %+v", a)
		}
	}
}
