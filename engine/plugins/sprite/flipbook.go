package sprite

import (
	"fmt"
	"math"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// flipbookOf returns nil unless the image has frames of its own, which then take the place of the Sprite's grid.
func (s *Sprite) flipbookOf(assets *asset.Library) *asset.Flipbook {
	if t, _ := assets.Texture(s.Image); t != nil { // what is wrong with it is among the problems
		return t.Flipbook
	}
	return nil
}

// framesIn gives the first frame for an animation that is not there.
func (s *Sprite) framesIn(f *asset.Flipbook) []int {
	if frames := f.Frames(s.Animation); frames != nil {
		return frames
	}
	return []int{0}
}

func (s *Sprite) flipbookRegions(t *asset.Texture) (all []component.Region) {
	f := t.Flipbook
	cell, sheet := sizeOf(t), sizeOf(f.Sheet)
	corner, size := s.region(cell)
	for _, frame := range s.framesIn(f) {
		var r component.Region
		for i, place := range (geom.Vec2{float64(frame % f.Columns), float64(frame / f.Columns)}) {
			r.Corner[i], r.Size[i] = float32((corner[i]+place*cell[i])/sheet[i]), float32(size[i]/sheet[i])
		}
		all = append(all, r)
	}
	return all
}

// frameAt returns the place in its animation of the frame that shows after a time.
func (s *Sprite) frameAt(f *asset.Flipbook, seconds float64) int {
	frames, round := s.framesIn(f), 0.0
	for _, frame := range frames {
		round += f.Seconds[frame]
	}
	if s.Loop {
		seconds = math.Mod(seconds, round)
	}
	for i, frame := range frames {
		seconds -= f.Seconds[frame]
		if seconds < 0 {
			return i
		}
	}
	return len(frames) - 1
}

// Suggest makes it a [component.Suggester]: it offers the image's tags.
func (s *Sprite) Suggest(c scene.Context, _ string) []component.Suggestion {
	f := s.flipbookOf(c.Assets)
	if f == nil {
		return nil
	}
	all := []component.Suggestion{{Title: "All frames", Chosen: s.Animation == ""}}
	for _, tag := range f.Tags {
		all = append(all, component.Suggestion{Value: tag.Name, Title: tag.Name, Chosen: strings.EqualFold(tag.Name, s.Animation)})
	}
	return all
}

func (s *Sprite) checkAnimation(assets *asset.Library) error {
	if s.Animation == "" || assets.Pending() > 0 {
		return nil
	}
	if f := s.flipbookOf(assets); f == nil || f.Frames(s.Animation) == nil {
		return fmt.Errorf("its image has no animation %q; those are the tags of an Aseprite file", s.Animation)
	}
	return nil
}
