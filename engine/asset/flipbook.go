package asset

import (
	"slices"
	"strings"
)

// Flipbook is the frames of an animated image.
type Flipbook struct {
	Sheet   *Texture // has them all, each the size of the image, in rows from the top left
	Columns int
	Seconds []float64 // that each shows
	Tags    []FrameTag
}

// FrameTag is a named animation.
type FrameTag struct {
	Name   string
	Frames []int // in the order in which they show; at least one
}

// Frames returns those of a tag, in any letter case, or with "" all. It is nil if there is no such tag.
func (f *Flipbook) Frames(tag string) []int {
	if tag == "" {
		all := make([]int, len(f.Seconds))
		for i := range all {
			all[i] = i
		}
		return all
	}
	i := slices.IndexFunc(f.Tags, func(t FrameTag) bool { return t.Name == tag })
	if i < 0 {
		i = slices.IndexFunc(f.Tags, func(t FrameTag) bool { return strings.EqualFold(t.Name, tag) })
	}
	if i < 0 {
		return nil
	}
	return f.Tags[i].Frames
}
