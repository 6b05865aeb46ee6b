package render

import (
	"image"
	"math"

	"plinth/engine/geom"
	"plinth/engine/internal/occlusion"
)

// maxReceivers is the most that are worth holding each light against.
const maxReceivers = 2000

// receivers is the boxes round all that a lit picture shows. Light and shadow matter nowhere else.
type receivers struct {
	boxes []geom.Box
	known bool // the boxes hold everything
}

func (r *receivers) begin(wanted bool) { r.boxes, r.known = r.boxes[:0], wanted }

func (r *receivers) add(box *geom.Box, shader *userShader) {
	if r.known {
		r.boxes = append(r.boxes, *box)
		r.known = len(r.boxes) <= maxReceivers && (shader == nil || !shader.displaces())
	}
}

// reached returns the pixels that a lamp may light, and appends the parts of the receivers that show there.
func (r *receivers) reached(parts []geom.Box, buffer *occlusion.Buffer, at geom.Vec3, reach float64) (_ []geom.Box, pixels image.Rectangle) {
	for i := range r.boxes {
		box, left := r.boxes[i], reach*reach
		var gaps geom.Vec3
		for axis := range 3 {
			gaps[axis] = max(box.Min[axis]-at[axis], at[axis]-box.Max[axis], 0)
			left -= gaps[axis] * gaps[axis]
		}
		if left < 0 {
			continue
		}
		for axis, gap := range gaps {
			half := math.Sqrt(left + gap*gap)
			box.Min[axis], box.Max[axis] = max(box.Min[axis], at[axis]-half), min(box.Max[axis], at[axis]+half)
		}
		if f := buffer.Project(&box); !buffer.Pixels(&f).Empty() && !buffer.Hides(&f) {
			parts, pixels = append(parts, box), pixels.Union(buffer.Pixels(&f))
		}
	}
	return parts, pixels
}
