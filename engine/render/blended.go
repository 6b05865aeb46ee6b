package render

import (
	"cmp"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/renderable"
)

// blending is the objects that are drawn from back to front.
type blending struct {
	order    []blendedObject
	surfaces []blendedSurface
	sprites  []spriteInstance

	run       group
	spriteRun []spriteInstance
}

// blendedObject is small, since it is what is sorted.
type blendedObject struct {
	depth  float64
	layer  int32 // a sprite's order
	tie    int32 // a sprite's place in the tree; a surface's batch
	batch  int32
	index  int32 // into the surfaces or the sprites
	sprite bool
	unlit  bool // the darkness of a 2D scene leaves it alone
}

type blendedSurface struct {
	surfaceInstance
	group  *group
	inputs *asset.Inputs
	pose   [][4]float32
}

func (b *blending) begin() {
	b.order, b.surfaces, b.sprites = b.order[:0], b.surfaces[:0], b.sprites[:0]
}

func (b *blending) addSurface(s *blendedSurface, o *renderable.Object, depth float64) {
	b.order = append(b.order, blendedObject{depth: depth, tie: o.Batch, batch: o.Batch, index: int32(len(b.surfaces))})
	b.surfaces = append(b.surfaces, *s)
}

func (b *blending) addSprite(instance *surfaceInstance, o *renderable.Object, p *Picture, set *renderable.Set, unlit bool) {
	rank := 2 * p.World.Ranks()[o.Slot]
	if o.Sprite().EditorOnly && p.Game {
		return
	} else if !p.Game && (o.Sprite().EditorOnly || set.Dimmed(o.Slot)) {
		instance.Tint[3] /= 3
	}
	if o.Sprite().Over {
		rank++
	}
	depth := p.View.Depth(middle(o, set.Batches()[o.Batch].Mesh))
	b.order = append(b.order, blendedObject{depth, int32(o.Sprite().Order), rank, o.Batch, int32(len(b.sprites)), true, unlit})
	b.sprites = append(b.sprites, newSpriteInstance(instance, o))
}

func (b *blending) sort() {
	slices.SortFunc(b.order, func(x, y blendedObject) int {
		switch {
		case x.layer != y.layer:
			return int(x.layer - y.layer)
		case x.depth != y.depth:
			return cmp.Compare(y.depth, x.depth)
		}
		return int(x.tie - y.tie)
	})
}

// drawBlended draws surfaces and sprites from back to front, and then particles. Neighbours in that order
// that share a group share a draw call. Linear is as for drawSprites.
func (r *Renderer) drawBlended(p *Picture, draw func(*group), linear bool) {
	b := &r.blended
	b.sort()
	for i, o := range b.order {
		if o.sprite {
			r.stats.Add(r.addToRun(p, i, b.sprites[o.index], linear))
			continue
		}
		last := i+1 == len(b.order) || b.order[i+1].batch != o.batch || b.order[i+1].sprite
		run, s := &b.run, &b.surfaces[o.index]
		run.add(&s.surfaceInstance, s.inputs, s.pose)
		if of := s.group; last || b.surfaces[b.order[i+1].index].group != of {
			run.batch, run.mesh, run.mirrored, run.shader, run.pixelsPerUnit = of.batch, of.mesh, of.mirrored, of.shader, of.pixelsPerUnit
			draw(run)
			run.instances, run.inputs, run.poses = run.instances[:0], run.inputs[:0], run.poses[:0]
		}
	}
	r.particles.each(true, draw)
}
