package render

import (
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// maxRepeats is the most copies of a backdrop to each side of the picture's middle.
const maxRepeats = 24

// backdrops is the entities that a Parallax shifts and repeats, which are therefore not found by culling.
type backdrops struct {
	slots []scene.Slot
	set   scene.Set
}

func (b *backdrops) has(slot scene.Slot) bool { return len(b.slots) > 0 && b.set.Has(slot) }

// gather gives each sprite to the nearest Parallax at or above it.
func (b *backdrops) gather(p *Picture, to *blending) {
	for _, slot := range b.slots {
		b.set.Put(slot, false)
	}
	b.slots = b.slots[:0]
	for _, m := range p.World.Members(component.ParallaxType) {
		first := len(b.slots)
		b.take(p.World.Scene, m.Slot)
		addBackdrop(p, to, m.Data.(*component.Parallax), b.slots[first:])
	}
}

func (b *backdrops) take(s *scene.Scene, slot scene.Slot) {
	b.slots = append(b.slots, slot)
	b.set.Put(slot, true)
	for child := range s.Children(slot) {
		if s.At(child).Component(component.ParallaxType) == nil {
			b.take(s, child)
		}
	}
}

func addBackdrop(p *Picture, to *blending, parallax *component.Parallax, slots []scene.Slot) {
	set := renderable.Of(p.World)
	each := func(visit func(*renderable.Object, *geom.Box)) {
		for _, slot := range slots {
			set.ObjectsOf(slot, p.Game, visit)
		}
	}
	bounds, eye, f := geom.EmptyBox(), p.View.Pose.Origin, p.View.Frustum(geom.Vec2{}, p.View.Size)
	each(func(_ *renderable.Object, box *geom.Box) { bounds.Join(*box) })
	var shift geom.Vec3
	var first, last [2]float64
	for axis, repeats := range [2]bool{parallax.RepeatX, parallax.RepeatY} {
		if p.Game {
			shift[axis] = (eye[axis] - parallax.Origin[axis]) * (1 - parallax.Factor[axis])
		}
		if period := bounds.Size()[axis]; repeats && period > 1e-6 {
			reach := min(p.View.PixelAt(p.View.Depth(bounds.Center()))*p.View.Size.Len()/2/period, maxRepeats)
			middle := (eye[axis] - shift[axis] - bounds.Min[axis]) / period
			first[axis], last[axis] = math.Floor(middle-reach), math.Floor(middle+reach)
		}
	}
	columns, rows := int(last[0]-first[0])+1, int(last[1]-first[1])+1
	each(func(o *renderable.Object, box *geom.Box) {
		for n := 0; n < columns*rows && o.Sprite() != nil; n++ {
			by := shift.Add(geom.Vec3{(first[0] + float64(n%columns)) * bounds.Size()[0], (first[1] + float64(n/columns)) * bounds.Size()[1]})
			if instance := instanceOf(o); f.MayTouch(geom.Box{Min: box.Min.Add(by), Max: box.Max.Add(by)}) {
				instance.Row0[3], instance.Row1[3] = instance.Row0[3]+float32(by[0]), instance.Row1[3]+float32(by[1])
				to.addSprite(&instance, o, p, set, !parallax.Darkened)
			}
		}
	})
}

// spareUnlit makes the light map white wherever a sprite shows that the darkness leaves alone.
func (r *Renderer) spareUnlit(p *Picture) {
	b := &r.blended
	first := slices.IndexFunc(b.order, func(o blendedObject) bool { return o.unlit })
	for i := first; i >= 0 && i < len(b.order); i++ {
		o := b.order[i]
		if !o.sprite {
			continue
		}
		s := b.sprites[o.index]
		s.Highlight = geom.RGB(0)
		if o.unlit {
			s.Highlight = geom.RGB(0xffffff)
		}
		r.addToRun(p, i, s, false)
	}
}

// addToRun takes the sprite at a place in the order, and draws those that it has gathered if the next cannot join them. It tells what it has drawn.
func (r *Renderer) addToRun(p *Picture, i int, s spriteInstance, linear bool) Stats {
	b := &r.blended
	b.spriteRun = append(b.spriteRun, s)
	if i+1 < len(b.order) && b.order[i+1].batch == b.order[i].batch && b.order[i+1].sprite {
		return Stats{}
	}
	batch, n := &renderable.Of(p.World).Batches()[b.order[i].batch], len(b.spriteRun)
	r.drawSprites(batch.Mesh, batch.Material.Texture, b.spriteRun, linear)
	b.spriteRun = b.spriteRun[:0]
	return Stats{DrawCalls: 1, Objects: n, Triangles: n * batch.Mesh.DrawnTriangles()}
}
