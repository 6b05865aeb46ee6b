// Package paged has an array that grows without being copied, so that no addition pays for the size of a scene.
package paged

import (
	"slices"
	"unsafe"
)

const pageSize = 512

// Array keeps its elements where they are. The zero Array is empty.
type Array[T any] struct{ pages []*[pageSize]T }

// At returns an element.
func (a *Array[T]) At(i int32) *T { return &a.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

// Grow makes sure that there are n elements.
func (a *Array[T]) Grow(n int) {
	for len(a.pages)*pageSize < n {
		a.pages = append(a.pages, new([pageSize]T))
	}
}

// Clone returns a copy that shares nothing.
func (a *Array[T]) Clone() Array[T] {
	own := Array[T]{make([]*[pageSize]T, len(a.pages))}
	for i, page := range a.pages {
		own.pages[i] = (*[pageSize]T)(slices.Clone(page[:])) // which does not clear the memory first
	}
	return own
}

// Bytes returns the memory that it holds.
func (a *Array[T]) Bytes() int {
	var element T
	return len(a.pages) * pageSize * int(unsafe.Sizeof(element))
}
