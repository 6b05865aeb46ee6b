package followpath

import (
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
)

// place is kept as a share of one segment, so that a change elsewhere on the path moves nothing.
type place struct {
	segment   int
	share     float64
	returning bool      // it has bounced an odd number of times
	at        geom.Vec3 // in the path's space
	points    int       // that the path had
}

// route is a path of at least one point, where it stands in the world.
type route struct {
	*component.Path
	matrix geom.Affine
	end    End
}

func (r *route) segments() int {
	if r.Closed {
		return len(r.Points)
	}
	return max(len(r.Points)-1, 1)
}

// ends are in the path's space.
func (r *route) ends(segment int) (from, to geom.Vec3) {
	return r.Points[segment], r.Points[(segment+1)%len(r.Points)]
}

// span leads from a segment's start to its end, in the world.
func (r *route) span(segment int) geom.Vec3 {
	from, to := r.ends(segment)
	return r.matrix.Vector(to.Sub(from))
}

// relocate takes the nearest place to the old one if segments have come or gone.
func (r *route) relocate(p *place) {
	if p.points != 0 && p.points != len(r.Points) || p.segment >= r.segments() {
		least := math.Inf(1)
		for segment := range r.segments() {
			from, to := r.ends(segment)
			span, share := to.Sub(from), 0.0
			if span.LenSqr() > 0 {
				share = min(max(p.at.Sub(from).Dot(span)/span.LenSqr(), 0), 1)
			}
			if distance := from.Add(span.Mul(share)).Sub(p.at).Len(); distance < least {
				least, p.segment, p.share = distance, segment, share
			}
		}
	}
	p.points, p.returning = len(r.Points), p.returning && r.end == Bounce && !r.Closed
}

// advance goes on by metres in the world, and reports whether it leapt from one end to the other.
func (r *route) advance(p *place, distance float64) (leapt bool) {
	if p.returning {
		distance = -distance
	}
	if beyond := r.slide(p, distance); beyond != 0 && (r.Closed || r.end != Stop) {
		leapt = r.pass(p, beyond)
	}
	from, to := r.ends(p.segment)
	p.at = from.Add(to.Sub(from).Mul(p.share))
	return leapt
}

// slide stops at the ends, and returns the distance that is left over.
func (r *route) slide(p *place, distance float64) float64 {
	for distance != 0 {
		length, edge, next := r.span(p.segment).Len(), 1.0, p.segment+1
		if distance < 0 {
			edge, next = 0, p.segment-1
		}
		room := (edge - p.share) * length
		if math.Abs(distance) <= math.Abs(room)+1e-12 && length > 0 {
			p.share = min(max(p.share+distance/length, 0), 1)
			return 0
		}
		p.share, distance = edge, distance-room
		if next < 0 || next == r.segments() {
			break
		}
		p.segment, p.share = next, 1-edge
	}
	return distance
}

// pass goes on from the end that p has reached.
func (r *route) pass(p *place, beyond float64) (leapt bool) {
	length := 0.0
	for segment := range r.segments() {
		length += r.span(segment).Len()
	}
	if !(length > 0) || math.IsInf(length, 0) {
		return false
	}
	if !r.Closed && r.end == Bounce {
		beyond = math.Mod(beyond, 2*length)
		if math.Abs(beyond) <= length {
			p.returning = !p.returning
			r.slide(p, -beyond)
			return false
		}
	}
	p.segment, p.share = 0, 0
	if beyond < 0 {
		p.segment, p.share = r.segments()-1, 1
	}
	r.slide(p, math.Mod(beyond, length))
	return !r.Closed && r.end == Loop
}
