package renderable

import (
	"maps"
	"slices"
	"sync/atomic"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// Batch is what render objects must share to be one draw call.
type Batch struct {
	Mesh         *mesh.Mesh
	Material     asset.Material // without its colour, which is the object's
	VertexColors bool
	Shader       asset.ID      // the project's own, or empty
	Inputs       *asset.Inputs // for that, if it is a shared material's; otherwise each entity's Material has them
}

// Batches lists the batches that objects name, and gaps without a Mesh. It is valid until the world next changes.
func (s *Set) Batches() []Batch { return s.objects.batches.all }

// batches numbers those that are in use, and gives a number out again once no object has it.
type batches struct {
	all        []Batch
	objects    []int32 // counts those of each
	numbers    map[Batch]int32
	unused     []int32 // some of these have no object
	gaps       []int32
	madeFrom   map[asset.ID]map[int32]bool // those that an image or a shared material has gone into, and perhaps others
	generation uint64                      // no other numbering has had it
}

var generations atomic.Uint64

func newBatches() batches {
	return batches{numbers: map[Batch]int32{}, madeFrom: map[asset.ID]map[int32]bool{}, generation: generations.Add(1)}
}

func (b *batches) clone() batches {
	madeFrom := maps.Clone(b.madeFrom)
	for id, made := range madeFrom {
		madeFrom[id] = maps.Clone(made)
	}
	return batches{slices.Clone(b.all), slices.Clone(b.objects), maps.Clone(b.numbers), slices.Clone(b.unused), slices.Clone(b.gaps), madeFrom, generations.Add(1)}
}

// number returns one more than a batch's index.
func (b *batches) number(batch Batch) int32 {
	batch.Material.Color = geom.Color{}
	n := b.numbers[batch]
	if n != 0 {
		return n
	}
	if last := len(b.gaps) - 1; last >= 0 {
		n, b.gaps = b.gaps[last]+1, b.gaps[:last]
	} else {
		b.all, b.objects = append(b.all, Batch{}), append(b.objects, 0)
		n = int32(len(b.all))
	}
	b.all[n-1], b.numbers[batch] = batch, n
	return n
}

func (b *batches) dependsOn(batch int32, id asset.ID) {
	if id == "" {
		return
	}
	if b.madeFrom[id] == nil {
		b.madeFrom[id] = map[int32]bool{}
	}
	b.madeFrom[id][batch] = true
}

func (b *batches) release(i int32) {
	b.objects[i]--
	if b.objects[i] == 0 {
		b.unused = append(b.unused, i)
	}
}

func (b *batches) sweep() {
	for _, i := range b.unused {
		if b.objects[i] == 0 && b.all[i].Mesh != nil {
			delete(b.numbers, b.all[i])
			b.all[i], b.gaps, b.generation = Batch{}, append(b.gaps, i), generations.Add(1)
		}
	}
	b.unused = b.unused[:0]
}

// knownBatches are the batches that a submesh was last found to have, each as one more than its index.
type knownBatches struct {
	generation uint64   // of the numbering
	plain      [5]int32 // of its own material, and of each kind that only colours it

	styled      *component.Material // the last of any other kind
	styledBatch int32
}

// batchUnder is batchOf under an entity's Appearance too, which may be nil.
func (o *meshCache) batchUnder(p *submesh, override *component.Material, a *component.Appearance) (int32, geom.Color) {
	if a == nil {
		return o.batchOf(p, override)
	}
	if id := a.Slots[p.Material.Slot()]; id != "" {
		override = &component.Material{Shared: id}
	}
	batch, color := o.batchOf(p, override)
	return batch, a.Tinted(color)
}

// batchOf returns the batch and colour of a submesh under an entity's Material, which may be nil.
func (o *meshCache) batchOf(p *submesh, override *component.Material) (int32, geom.Color) {
	known := &p.batches
	if known.generation != o.batches.generation {
		*known = knownBatches{generation: o.batches.generation}
	}
	if p.sprite != nil {
		if known.plain[0] == 0 {
			batch := Batch{Mesh: p.Mesh, Material: *p.Material}
			batch.Material.Map = asset.NewMap(batch.Material.Texture) // so that all regions of a sheet share it
			known.plain[0] = o.batches.number(batch)
		}
		return known.plain[0] - 1, p.Material.Color
	}
	shared := p.sharedUnder(override)
	if shared == "" {
		return o.batchIn(p, override, nil)
	}
	var inputs *asset.Inputs
	override = o.sharedMaterial(shared)
	if override.Shader != "" {
		inputs = &override.Inputs
	}
	batch, color := o.batchIn(p, override, inputs)
	o.batches.dependsOn(batch, shared)
	return batch, color
}

// batchIn is batchOf once a shared material has been looked up.
func (o *meshCache) batchIn(p *submesh, override *component.Material, inputs *asset.Inputs) (int32, geom.Color) {
	known := &p.batches
	if override == nil {
		if known.plain[0] == 0 {
			known.plain[0] = o.batches.number(Batch{Mesh: p.Mesh, Material: *p.Material, VertexColors: p.Mesh.Colors != nil})
		}
		return known.plain[0] - 1, p.Material.Color
	}
	if !override.OnlyColored() {
		if known.styled != override {
			o.held[override.Texture], o.held[override.NormalMap] = true, true
			known.styled, known.styledBatch = override, o.batches.number(Batch{Mesh: p.Mesh, Material: override.Over(p.Material, o.assets), Shader: override.Shader, Inputs: inputs})
			o.batches.dependsOn(known.styledBatch-1, override.Texture)
			o.batches.dependsOn(known.styledBatch-1, override.NormalMap)
		}
		return known.styledBatch - 1, override.Color
	}
	kind := 1
	if override.Unlit {
		kind++
	}
	if override.Color[3] < 255 {
		kind += 2
	}
	if known.plain[kind] == 0 {
		known.plain[kind] = o.batches.number(Batch{Mesh: p.Mesh, Material: override.Over(p.Material, o.assets)})
	}
	return known.plain[kind] - 1, override.Color
}

// sharedUnder returns the material asset that a submesh shows under an entity's Material, or "".
func (p *submesh) sharedUnder(override *component.Material) asset.ID {
	if p.shared != "" || override == nil {
		return p.shared
	}
	return override.Shared
}

func (o *meshCache) sharedMaterial(id asset.ID) *component.Material {
	if o.shared[id] == nil {
		o.shared[id], _ = component.LoadShared(o.assets, id) // what is wrong with it is among the problems
		o.held[id] = true
	}
	return o.shared[id]
}
