package component

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Generator is a component that makes its entity's geometry, which is then drawn, picked, walked on and exported
// like a model's. An entity shows its Model if that names an asset, and otherwise its first Generator.
type Generator interface {
	// Generate may depend only on the component's fields and on what g gives: equal components share
	// one result. It runs again when a field changes, or an asset that a field names.
	Generate(g Builder)
}

// Scaled is a Generator that also runs again when an edit changes its entity's scale in the world.
type Scaled interface {
	Generator
	FollowsScale()
}

// Aid is a Generator whose geometry only the editor shows. It can be clicked, and is no part of the level.
type Aid interface {
	Generator
	OnlyAids()
}

// Builder collects what a [Generator] makes. It is valid during that call.
type Builder interface {
	Assets() *asset.Library
	// Scale is the length in the world of each of the entity's axes, for a [Scaled]; otherwise 1 1 1.
	Scale() geom.Vec3
	// Mesh calls build only if the world has no mesh for key, from any entity or from this one before the edit.
	// The key must be comparable, have a type of the caller's own, and hold all that the mesh depends on.
	// What build returns may be filled in later, until it is added.
	Mesh(key any, build func() *mesh.Mesh) *mesh.Mesh
	// Value is like Mesh for anything else that is slow to work out. The result is shared, so it must not be changed.
	Value(key any, compute func() any) any
	// Add shows a submesh. Pieces with one mesh and equal materials are one draw call.
	Add(p GeneratedMesh)
	// Fail says why some or all of the geometry is left out.
	Fail(err error)
}

// GeneratedMesh is one surface that a [Generator] makes. A zero Matrix leaves it in place.
type GeneratedMesh struct {
	asset.Submesh
	// Shared is a material asset that it shows, whatever its own material and its entity's are; or empty.
	Shared asset.ID
	// Sprite is nil unless it is drawn as a sprite, whatever its entity's Material.
	Sprite *Sprite
}

// Faced is a component whose faces can each have a material asset.
type Faced interface {
	FaceNames() []string
	// FaceAt returns the first face that a ray in the entity's space meets, or "".
	FaceAt(e *scene.Entity, r geom.Ray) string
	// PaintFace is called on the transaction's own copy. The empty ID takes the face's material away.
	PaintFace(face string, material asset.ID)
}

// FaceHandles is a [Faced] component some of whose handles stand for faces.
type FaceHandles interface {
	Faced
	FacesAmong(handles []int) []string
}
