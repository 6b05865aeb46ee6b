package render

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/mesh"
)

// streamedBytes is the video memory for what large images have beyond their previews: six of 4096², in full.
const streamedBytes = 512 << 20

// streaming gives large textures as many mipmaps as they show, one at a time and in the background.
type streaming struct {
	wanted  map[int]map[*gpuTexture]demand // by the view that last drew them
	view    int                            // that is being drawn
	wait    bool                           // for each, as it is drawn
	job     *job.Job                       // or nil
	loading *gpuTexture
	loaded  *mipmaps // the job's until it has ended
	pending int
	version int
}

// demand is what a draw call asks of its textures.
type demand struct {
	texels float64 // along a side of the image
	pixels float64 // the size of what shows it, by which it ranks
}

// everyTexel is for what does not say how large it shows.
var everyTexel = demand{texels: math.Inf(1)}

// demandOf goes by the nearest of a group's objects.
func (r *Renderer) demandOf(g *group, m *asset.Map) demand {
	if m.Texture == nil || !m.Texture.Image.Large() || g.pixelsPerUnit == 0 {
		return everyTexel
	}
	full, t := g.batch.Mesh, &m.UVTransform
	own := r.onGPU(full)
	if own.uvDensity[m.UVSet] == 0 {
		own.uvDensity[m.UVSet] = uvDensity(full, m.UVSet)
	}
	repeats := min(math.Hypot(float64(t[0][0]), float64(t[1][0])), math.Hypot(float64(t[0][1]), float64(t[1][1])))
	return demand{g.pixelsPerUnit / (own.uvDensity[m.UVSet] * repeats), g.pixelsPerUnit * full.Bounds.Size().Len()}
}

// uvDensity returns how little of an image one unit of a mesh spans, but for the most stretched twentieth of its area.
func uvDensity(m *mesh.Mesh, set int) float64 {
	const samples, least = 2000, 1e-30
	type sample struct{ density, area float64 }
	var all []sample
	total := 0.0
	for i := 0; m.UVs[set] != nil && i < 3*m.TriangleCount(); i += 3 * (m.TriangleCount()/samples + 1) {
		s := sample{math.Inf(1), m.Corner(i + 1).Sub(m.Corner(i)).Cross(m.Corner(i + 2).Sub(m.Corner(i))).Len()}
		for j := range 3 {
			a, b := m.UVs[set][m.Indices[i+j]], m.UVs[set][m.Indices[i+(j+1)%3]]
			s.density = min(s.density, geom.Vec2{float64(a[0] - b[0]), float64(a[1] - b[1])}.Len()/m.Corner(i+j).Sub(m.Corner(i+(j+1)%3)).Len())
		}
		if s.area > 0 {
			all, total = append(all, s), total+s.area
		}
	}
	slices.SortFunc(all, func(a, b sample) int { return cmp.Compare(a.density, b.density) })
	for left, i := total/20, 0; i < len(all); i++ {
		left -= all[i].area
		if left < 0 {
			return max(all[i].density, least)
		}
	}
	return least
}

// levelFor returns the first mipmap that is needed.
func (g *gpuTexture) levelFor(d demand) int {
	level, image := 0, g.of.Image
	if minify := g.of.Minify; minify != asset.MinifyNearest && minify != asset.MinifyLinear {
		for level < image.PreviewLevel() && float64(min(image.Size.X, image.Size.Y)>>(level+1)) >= d.texels {
			level++
		}
	}
	return level
}

// bytesAt counts what the mipmaps from a level on take beyond the preview.
func (g *gpuTexture) bytesAt(level int) int {
	image := g.of.Image
	if level >= image.PreviewLevel() || g.whole {
		return 0
	}
	bytes := image.Size.X * image.Size.Y >> (2 * level) * 16 / 3
	if image.Compiled {
		return bytes / 4
	}
	return bytes
}

func (s *streaming) begin(p *Picture) {
	if s.wanted == nil {
		s.wanted = map[int]map[*gpuTexture]demand{}
	}
	s.view, s.wait = p.ViewID, p.FullDetail
	if s.wanted[s.view] == nil {
		s.wanted[s.view] = map[*gpuTexture]demand{}
	}
}

// want notes a demand on a large texture.
func (r *Renderer) want(g *gpuTexture, d demand) {
	s := &r.streaming
	g.call = r.calls
	before := s.wanted[s.view][g]
	s.wanted[s.view][g] = demand{max(d.texels, before.texels), max(d.pixels, before.pixels)}
	if level := g.levelFor(d); s.wait && level < g.level && !g.failed {
		r.makeRoom(g.bytesAt(level), func(other *gpuTexture) bool { return other.call != r.calls })
		r.take(g, loadMipmaps(g.of, g.sampling, level, r.maxSide))
	}
}

// take puts finer mipmaps in the place of a texture's.
func (r *Renderer) take(g *gpuTexture, m *mipmaps) {
	g.failed = m == nil || m.first >= g.level
	if !g.failed {
		r.upload(g, m)
		r.streaming.version++
	}
}

// makeRoom takes textures that may go back to their previews, until so many bytes are free.
func (r *Renderer) makeRoom(bytes int, mayGo func(*gpuTexture) bool) {
	for _, g := range r.textures {
		bytes += g.bytesAt(g.level)
	}
	for _, g := range r.textures {
		if held := g.bytesAt(g.level); bytes > streamedBytes && held > 0 && mayGo(g) {
			bytes -= held
			r.upload(g, previewMipmaps(g.of, g.sampling, job.Cache{}))
		}
	}
}

// stream takes in what has been loaded, and begins the next: that which shows the largest, as far as there is room.
func (r *Renderer) stream() {
	s := &r.streaming
	if s.job != nil && s.job.Ended() {
		if s.loading.id != 0 { // or else it has been freed
			r.take(s.loading, s.loaded)
		}
		s.job, s.loading, s.loaded = nil, nil, nil
	}
	all := map[*gpuTexture]demand{}
	for _, wanted := range s.wanted {
		maps.DeleteFunc(wanted, func(g *gpuTexture, _ demand) bool { return g.id == 0 || g.failed || g.whole })
		for g, d := range wanted {
			all[g] = demand{max(d.texels, all[g].texels), max(d.pixels, all[g].pixels)}
		}
	}
	var lacking []*gpuTexture
	allotted, room := map[*gpuTexture]int{}, streamedBytes
	for _, g := range slices.SortedFunc(maps.Keys(all), func(a, b *gpuTexture) int {
		return cmp.Or(cmp.Compare(all[b].pixels, all[a].pixels), cmp.Compare(a.id, b.id))
	}) {
		level := g.levelFor(all[g])
		for g.bytesAt(level) > room {
			level++
		}
		allotted[g], room = level, room-g.bytesAt(level)
		if level < g.level {
			lacking = append(lacking, g)
		}
	}
	if s.wait { // each has been loaded as it was drawn
		lacking = nil
	}
	s.pending = len(lacking)
	if s.job != nil || len(lacking) == 0 {
		return
	}
	next := lacking[0]
	level, needed := allotted[next], next.bytesAt(allotted[next])-next.bytesAt(next.level)
	r.makeRoom(needed, func(g *gpuTexture) bool { return all[g] == demand{} })
	r.makeRoom(needed, func(g *gpuTexture) bool { return g.level < allotted[g] })
	s.loading = next
	s.job = job.Start(func(context.Context, func(int, int)) error {
		s.loaded = loadMipmaps(next.of, next.sampling, level, r.maxSide)
		return nil
	}, r.Wake)
}
