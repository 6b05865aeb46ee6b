package gltfread

import "fmt"

const (
	maxEntries = 4_000_000
	maxJoints  = 4096 // of a skin
	maxMorphs  = 1024 // of a mesh

	// A few bytes of JSON can ask for any amount of geometry, through accessors
	// that overlap or have no data. No honest file expands by more than
	// geometryRatio, which is a flat-shaded strip with one-byte indices.
	geometryFloor    = 64 << 20
	geometryRatio    = 200
	maxGeometryBytes = 2 << 30

	submeshBytes = 160 // about what each surface of each node takes once the model is shown
	nodeBytes    = 320
	boxBytes     = 48
)

// budget bounds the memory that one model may take.
type budget struct {
	input    int64 // bytes of the model's file and its buffers
	geometry int64 // bytes
}

// spend accounts for count values of geometry, before they are allocated.
func (b *budget) spend(count, bytesEach int) error {
	b.geometry += int64(count) * int64(bytesEach)
	if limit := min(geometryFloor+geometryRatio*b.input, maxGeometryBytes); b.geometry > limit {
		return fmt.Errorf("%d more values take the geometry past the limit of %d MiB for a model of this size; split the model or export it again",
			count, limit>>20)
	}
	return nil
}
