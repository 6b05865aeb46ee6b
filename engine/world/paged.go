package world

import "slices"

const pageSize = 512

// paged is an array that grows without being copied, so that no addition pays for the size of the scene.
type paged[T any] struct{ pages []*[pageSize]T }

func (p *paged[T]) at(i int32) *T { return &p.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

// grow makes sure that there are n elements.
func (p *paged[T]) grow(n int) {
	for len(p.pages)*pageSize < n {
		p.pages = append(p.pages, new([pageSize]T))
	}
}

func (p *paged[T]) clone() paged[T] {
	own := paged[T]{make([]*[pageSize]T, len(p.pages))}
	for i, page := range p.pages {
		own.pages[i] = (*[pageSize]T)(slices.Clone(page[:])) // which does not clear the memory first
	}
	return own
}
