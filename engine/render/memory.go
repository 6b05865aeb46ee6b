package render

import (
	"iter"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/mesh"
)

// Counts is what the assets take on the GPU.
type Counts struct{ Meshes, MeshBytes, Textures, TextureBytes int }

// Counts visits all that has been uploaded.
func (r *Renderer) Counts() (c Counts) {
	for m, g := range r.meshes {
		if m != quadMesh && m != lineMesh {
			c.Meshes, c.MeshBytes = c.Meshes+1, c.MeshBytes+g.bytes
		}
	}
	for _, t := range r.textures {
		c.Textures, c.TextureBytes = c.Textures+1, c.TextureBytes+t.bytes
	}
	return c
}

// Forget frees the meshes and textures on the GPU. Those still in use are uploaded again when they are drawn.
func (r *Renderer) Forget() { r.free(nil, nil) }

// Retain is like Forget, but keeps those of some models.
func (r *Renderer) Retain(models iter.Seq[*asset.Model]) {
	meshes, textures := map[*mesh.Mesh]bool{quadMesh: true, lineMesh: true}, map[*asset.Texture]bool{}
	for model := range models {
		for _, shape := range model.Shapes {
			for _, s := range shape.Surfaces {
				meshes[s.Mesh], textures[s.Material.Texture] = true, true
			}
		}
	}
	r.free(meshes, textures)
}

func (r *Renderer) free(keptMeshes map[*mesh.Mesh]bool, keptTextures map[*asset.Texture]bool) {
	for m, g := range r.meshes {
		if !keptMeshes[m] {
			g.free()
			delete(r.meshes, m)
		}
	}
	for t, uploaded := range r.textures {
		if !keptTextures[t] {
			gl.DeleteTextures(1, &uploaded.id)
			delete(r.textures, t)
		}
	}
	r.solid = solidPass{}
}
