package navigation

import (
	"container/heap"
	"math"
	"slices"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// Path is a way over a mesh. Between two of its points it is straight, as it is seen from above.
type Path struct {
	Points   []geom.Vec3 // with both ends
	Reached  bool        // or else it ends as near as it gets
	Searched int         // polygons; if they are as many as the limit, it may go on from its end
}

// Length is in metres.
func (p *Path) Length() (sum float64) {
	for i := 1; i < len(p.Points); i++ {
		sum += p.Points[i].Sub(p.Points[i-1]).Len()
	}
	return sum
}

// visit is a polygon that a search has come to.
type visit struct {
	in          *polygon
	through     *link
	at          geom.Vec3
	cost, total float64
	before      *visit
	replaced    bool
}

type frontier []*visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].total < f[j].total }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(v any)        { *f = append(*f, v.(*visit)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// Find returns the way from a place to another, or as near to a point as it gets if that is on none. It looks at no more than limit polygons.
// With a haste above 1 it looks at fewer, and the way may be that many times as long as the shortest.
func (m *Mesh) Find(from, to Place, limit int, haste float64) Path {
	longest := math.Inf(1)
	if !to.Found() || m.isIsland(to.in, from.in) { // then a wide floor is not searched to its ends
		longest = 1.5*from.At.Sub(to.At).Len() + 20
	}
	first := &visit{in: from.in, at: from.At}
	open, seen, best, least := frontier{first}, map[*polygon]*visit{from.in: first}, first, math.Inf(1)
	for len(open) > 0 && len(seen) < limit {
		v := heap.Pop(&open).(*visit)
		if v.replaced {
			continue
		}
		if v.in == to.in {
			return Path{m.straighten(from, v, to.At), true, len(seen)}
		}
		if left := v.in.nearest(to.At).Sub(to.At).Len(); left < least-m.cell() {
			best, least = v, left
		}
		links := m.linksOf(v.in)
		for i := range links {
			l := &links[i]
			at := l.crossing(v.at, to.At)
			cost, old := v.cost+at.Sub(v.at).Len(), seen[l.to]
			total := cost + haste*at.Sub(to.At).Len()
			if total > haste*longest || old != nil && (total >= old.total-1e-3 || v.before != nil && v.before.in == l.to) {
				continue
			}
			if old != nil {
				old.replaced = true
			}
			seen[l.to] = &visit{in: l.to, through: l, at: at, cost: cost, total: total, before: v}
			heap.Push(&open, seen[l.to])
		}
	}
	return Path{Points: m.straighten(from, best, best.in.nearest(to.At)), Searched: len(seen)}
}

// isIsland reports whether a polygon is one of a few that are cut off from another.
func (m *Mesh) isIsland(p, other *polygon) bool {
	const few = 24
	found := append(make([]*polygon, 0, 2*few), p)
	for i := 0; i < len(found); i++ {
		if found[i] == other || len(found) > few {
			return false
		}
		for _, l := range m.linksOf(found[i]) {
			if !slices.Contains(found, l.to) {
				found = append(found, l.to)
			}
		}
	}
	return true
}

// crossing returns its point that gives the shortest way from one point to another.
func (l *link) crossing(from, to geom.Vec3) geom.Vec3 {
	near, far := math.Abs(side(l.left, l.right, from)), math.Abs(side(l.left, l.right, to))
	return onEdge(l.left, l.right, from.Add(to.Sub(from).Mul(near/(near+far+1e-12))))
}

// straighten pulls a string through the links that have led to a visit, and then leaves out the corners that are not in the way.
func (m *Mesh) straighten(from Place, last *visit, end geom.Vec3) []geom.Vec3 {
	links := []link{{to: last.in, left: end, right: end}}
	for v := last; v.through != nil; v = v.before {
		links = append(links, *v.through)
	}
	slices.Reverse(links)
	corners := []Place{from}
	for next := 0; next < len(links); {
		var corner Place
		corner, next = firstCorner(corners[len(corners)-1].At, links, next)
		for len(corners) > 1 && m.Clear(corners[len(corners)-2], corner.At) {
			corners = corners[:len(corners)-1]
		}
		corners = append(corners, corner)
	}
	points := make([]geom.Vec3, len(corners))
	for i, c := range corners {
		points[i] = c.At
	}
	return points
}

// firstCorner narrows a funnel from a point through the links from one on, and returns where it closes and the link after that.
func firstCorner(apex geom.Vec3, links []link, first int) (Place, int) {
	const hair = 1e-9
	for first < len(links)-1 && Level(onEdge(links[first].left, links[first].right, apex), apex) < 1e-6 {
		first++
	}
	left, right := first, first
	for i := first + 1; i < len(links); i++ {
		switch l := &links[i]; {
		case side(apex, links[left].left, l.right) < -hair:
			return Place{links[left].left, links[left].to}, left + 1
		case side(apex, links[right].right, l.left) > hair:
			return Place{links[right].right, links[right].to}, right + 1
		}
		if side(apex, links[left].left, links[i].left) >= 0 {
			left = i
		}
		if side(apex, links[right].right, links[i].right) <= 0 {
			right = i
		}
	}
	last := &links[len(links)-1]
	return Place{last.left, last.to}, len(links)
}

// Between returns the way between two points for a designer, who may have aimed a little beside the floor. It follows the floor's height.
func (m *Mesh) Between(from, to geom.Vec3) Path {
	const aside, limit = 1, 50_000
	start, end := m.Locate(from, m.Radius+aside), m.Locate(to, m.Radius+aside)
	if !start.Found() {
		return Path{}
	}
	if !end.Found() {
		end.At = to
	}
	path := m.Find(start, end, limit, 1.001) // which breaks ties toward the end
	path.Reached = path.Reached && to[1]-end.At[1] < m.Height+band
	path.Points = m.drape(start, path.Points)
	return path
}

// drape puts a way's points on the floor, and adds those where it begins or ends to climb.
func (m *Mesh) drape(at Place, corners []geom.Vec3) []geom.Vec3 {
	const stride, tolerance = 0.5, 0.3
	points := []geom.Vec3{m.Floor(at.At)}
	for _, corner := range corners[1:] {
		from, run := at.At, []geom.Vec3{points[len(points)-1]}
		for i, n := 1.0, math.Ceil(Level(from, corner)/stride); i <= n; i++ {
			at = m.Slide(at, from.Add(corner.Sub(from).Mul(i/n)).Sub(at.At))
			run = append(run, m.Floor(at.At))
		}
		points = appendSimplified(points, run, tolerance)
	}
	return points
}

// appendSimplified appends those of a run's points, but for the first, that it needs to keep within a tolerance.
func appendSimplified(to, run []geom.Vec3, tolerance float64) []geom.Vec3 {
	worst, most := 0, tolerance
	for i, p := range run {
		if off := geom.NearestOn(run[0], run[len(run)-1], p).Sub(p).Len(); off > most {
			worst, most = i, off
		}
	}
	if worst > 0 {
		return appendSimplified(appendSimplified(to, run[:worst+1], tolerance), run[worst:], tolerance)
	}
	return append(to, run[max(len(run)-1, 1):]...)
}

// Floor returns a point of the mesh at the true height of the floor there.
func (m *Mesh) Floor(p geom.Vec3) geom.Vec3 {
	above := min(band, 0.9*m.Height)
	down, least := geom.Ray{Origin: p.Add(geom.Vec3{0, above, 0}), Dir: geom.Vec3{0, -1, 0}}, above+band+m.Step
	way := geom.Box{Min: down.At(least), Max: down.Origin}
	m.Shapes.Each(way, func(s *collision.Shape) {
		s.Faces(way, func(f renderable.Face) {
			if x, hits := down.Triangle(f.Corners[0], f.Corners[1], f.Corners[2]); hits && x.T >= 0 && x.T < least {
				least, p[1] = x.T, geom.Round(down.Origin[1]-x.T)
			}
		})
	})
	return p
}
