package render

import (
	"hash/maphash"
	"math"
	"slices"
	"weak"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// These are repeated in shadows.glsl.
const (
	cascades              = 3
	sunTexels, lampTexels = 2048, 512
	lampNear              = 0.05
	faceSpread            = 1.06 // a lamp's faces overlap, so that the filter stays within one
	maxSunMaps            = 4
)

// shadowTolerance is in texels for each pixel of the renderer's. It is within what shadows.glsl lifts a surface by.
const shadowTolerance = 0.75

// In one picture this many suns, and this many of the nearest other lights, cast shadows.
const shadowedSuns, shadowedLamps = 2, 16

// shadowMaps is a texture array in which each light has a block of layers, for as long as no other needs it.
type shadowMaps struct {
	unit, texels, perLight int32
	most                   int

	texture, framebuffer uint32
	blocks               []shadowBlock
}

type shadowBlock struct {
	owner  shadowOwner
	used   int // the picture that last needed it
	layers [6]shadowLayer
}

type shadowOwner struct {
	light scene.ID
	view  int // of a sun, whose maps follow the camera
}

// shadowLayer is what a map was drawn from.
type shadowLayer struct {
	view       geom.View
	casters    uint64 // a hash
	world      weak.Pointer[world.World]
	version    int
	game       bool
	fullDetail bool
	cells      cells // over which it has all casters
}

// reserve makes room for n lights, which forgets all maps if there was too little, and binds the texture.
func (s *shadowMaps) reserve(n int) {
	if n > len(s.blocks) || s.texture == 0 {
		size := min(max(n, 2*len(s.blocks)), s.most)
		s.free()
		s.blocks = make([]shadowBlock, size)
		var texture, framebuffer uint32
		gl.GenTextures(1, &texture)
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, texture)
		for name, value := range map[uint32]int32{
			gl.TEXTURE_MIN_FILTER: gl.LINEAR, gl.TEXTURE_WRAP_S: gl.CLAMP_TO_EDGE, gl.TEXTURE_WRAP_T: gl.CLAMP_TO_EDGE, gl.TEXTURE_COMPARE_MODE: gl.COMPARE_REF_TO_TEXTURE,
		} {
			gl.TexParameteri(gl.TEXTURE_2D_ARRAY, name, value)
		}
		side := max(s.texels*int32(min(size, 1)), 1)
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.DEPTH_COMPONENT24, side, side, max(int32(size)*s.perLight, 1), 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, 0)
		gl.GenFramebuffers(1, &framebuffer)
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
		s.texture, s.framebuffer = texture, framebuffer
	}
	bindUnit(s.unit, gl.TEXTURE_2D_ARRAY, s.texture)
}

func (s *shadowMaps) free() {
	texture, framebuffer := s.texture, s.framebuffer
	gl.DeleteTextures(1, &texture)
	gl.DeleteFramebuffers(1, &framebuffer)
	s.texture, s.framebuffer, s.blocks = 0, 0, nil
}

// blocksFor returns the block of each owner: its own, or else the one that has gone unused the longest.
func (s *shadowMaps) blocksFor(owners []shadowOwner, picture int) []int {
	needed := len(owners)
	for _, b := range s.blocks {
		if b.used == picture-1 && len(owners) > 0 && b.owner.view != owners[0].view { // two views take turns
			needed++
		}
	}
	s.reserve(min(needed, s.most))
	found := make([]int, len(owners))
	for i, owner := range owners {
		found[i] = -1
		for j := range s.blocks {
			if s.blocks[j].owner == owner {
				found[i], s.blocks[j].used = j, picture
			}
		}
	}
	for i, owner := range owners {
		if found[i] < 0 {
			found[i] = 0
			for j, b := range s.blocks {
				if b.used < s.blocks[found[i]].used {
					found[i] = j
				}
			}
			s.blocks[found[i]] = shadowBlock{owner: owner, used: picture}
		}
	}
	return found
}

// drawShadows brings the maps of the lights that have them up to date.
func (r *Renderer) drawShadows(p *Picture) {
	r.pictures++
	var suns, lamps []*light
	var sunOwners, lampOwners []shadowOwner
	ranked := 0
	for i := range r.lights {
		switch l, id := &r.lights[i], p.World.Scene.At(r.lights[i].slot).ID; {
		case !l.Shadows || l.ShadowStrength == 0 || l.distance > l.ShadowDistance && p.View.Ortho == 0:
		case l.Kind == component.Sun && len(suns) < shadowedSuns:
			suns, sunOwners = append(suns, l), append(sunOwners, shadowOwner{id, p.ViewID})
		case l.Kind != component.Sun && ranked < shadowedLamps:
			ranked++
			if !l.pixels.Empty() {
				lamps, lampOwners = append(lamps, l), append(lampOwners, shadowOwner{light: id})
			}
		}
	}
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.DepthMask(true)
	gl.Disable(gl.CULL_FACE) // a one-sided ceiling keeps the sun out too
	camera := geom.Wide(geom.Narrow(p.View.Pose.Origin))
	gl.Enable(gl.DEPTH_CLAMP) // so that what lies between a sun and its map casts on it
	for i, block := range r.sunMaps.blocksFor(sunOwners, r.pictures) {
		suns[i].Shadow[0] = float32(block * cascades)
		views := cascadeViews(p, suns[i])
		for j := range cascades {
			r.globals.cascades[block*cascades+j] = mgl32.Translate3D(1e9, 0, 0)
			if j < len(views) { // which holds no point
				r.globals.cascades[block*cascades+j] = narrow(views[j].Clip(camera))
				r.drawShadow(p, &r.sunMaps, block, j, views[j], suns[i].slot, neededCells(suns[i], views[:j+1]))
			}
		}
	}
	gl.Disable(gl.DEPTH_CLAMP)
	for i, block := range r.lampMaps.blocksFor(lampOwners, r.pictures) {
		lamps[i].Shadow[0] = float32(block * 6)
		for j, view := range lampViews(lamps[i]) {
			if f := view.Frustum(geom.Vec2{}, view.Size); lamps[i].lit == nil || slices.ContainsFunc(lamps[i].lit, func(b geom.Box) bool { return f.MayTouch(lifted(b, lamps[i])) }) {
				r.drawShadow(p, &r.lampMaps, block, j, view, lamps[i].slot, allCells)
			}
		}
	}
	r.globals.lights = r.globals.lights[:0]
	for _, l := range r.lights[:min(len(r.lights), forwardLights)] {
		r.globals.lights = append(r.globals.lights, l.lightData)
	}
}

func lampViews(l *light) []geom.View {
	view := func(pose geom.Affine, spread float64) geom.View {
		return geom.View{Pose: pose, FOV: 2 * geom.Atan2(spread*faceSpread, 1), Near: lampNear, Far: float64(l.Place[3]) + lampNear, Size: geom.Vec2{lampTexels, lampTexels}}
	}
	if l.volume == coneMesh {
		return []geom.View{view(l.pose, math.Tan(l.Angle*math.Pi/180))}
	}
	var views []geom.View
	for face := range 6 {
		views = append(views, view(aimed(l.pose.Origin, geom.Axis(face/2).Mul(float64(1-2*(face%2)))), 1))
	}
	return views
}

// drawShadow draws one map, unless it has the cells that are needed, and the same casters stand in the same places
// as when it was last drawn. A light's own entity casts nothing.
func (r *Renderer) drawShadow(p *Picture, maps *shadowMaps, block, layer int, view geom.View, own scene.Slot, needed cells) {
	if needed == (cells{}) {
		return
	}
	last := &maps.blocks[block].layers[layer]
	now := shadowLayer{view, last.casters, weak.Make(p.World), p.World.Version() + renderable.Of(p.World).Motion() + r.Version(), p.Game, p.FullDetail, last.cells}
	if view != last.view || !last.cells.holds(&needed) {
		now.cells = needed.widened()
	}
	if now == *last {
		return
	}
	now.casters = r.gatherCasters(p, view, own, &now.cells)
	unchanged := now.view == last.view && now.casters == last.casters
	*last = now
	if unchanged {
		return
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, maps.framebuffer)
	gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, maps.texture, 0, int32(block)*maps.perLight+int32(layer))
	gl.Viewport(0, 0, maps.texels, maps.texels)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	r.setCamera(&view, false)
	for _, g := range r.casters.opaque {
		program := r.use("depth", macros(option{g.batch.Material.Alpha == asset.Mask, "MASK "}, g.deformed()))
		r.setMaterial(program, g)
		r.drawInstances(program, g)
	}
	r.stats.ShadowMaps++
}

var casterSeed = maphash.MakeSeed()

// gatherCasters returns a hash of them that does not depend on their order.
func (r *Renderer) gatherCasters(p *Picture, view geom.View, own scene.Slot, over *cells) (sum uint64) {
	var judge bvh.Judge
	if *over != allCells {
		judge = func(b *geom.Box) bvh.Verdict { return over.judge(&view, b) }
	}
	if view.Ortho > 0 {
		view.Near = -maxRange
	}
	g, f := &r.casters, view.Frustum(geom.Vec2{}, view.Size)
	g.bothSides = true
	g.begin(p, &view, r.Tolerance*shadowTolerance)
	renderable.Of(p.World).Cull(&f, p.Game, judge, func(o *renderable.Object, box *geom.Box) {
		if b := &g.batches[o.Batch]; b.Material.Alpha != asset.Blend && b.Mesh.Mode == mesh.Triangles && o.Slot != own && !o.Shadowless {
			instance := surfaceInstance{Row0: o.Rows[0], Row1: o.Rows[1], Row2: o.Rows[2], Tint: geom.Color{3: o.Color[3]}}
			g.add(g.groupOf(r, o, box, nil, nil), &instance, nil, o.Skinning())
		}
	})
	for _, each := range g.opaque {
		var placed uint64
		for j := range each.instances {
			hash := maphash.Bytes(casterSeed, bytesOf(each.instances[j:j+1]))
			if len(each.poses) > 0 {
				hash *= maphash.Bytes(casterSeed, bytesOf(each.poses[j])) | 1
			}
			placed += hash
		}
		shape := struct {
			mesh     uint64
			mask     asset.Map
			cutoff   float32
			streamed int
		}{mesh: r.onGPU(each.mesh).serial}
		if m := &each.batch.Material; m.Alpha == asset.Mask {
			shape.mask, shape.cutoff, shape.streamed = m.Map, m.Cutoff, r.streaming.version
		}
		sum += placed * (maphash.Comparable(casterSeed, shape) | 1)
	}
	return sum
}
