package render

import (
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/world"
)

// Counts is what the assets take on the GPU.
type Counts struct{ Meshes, MeshBytes, Textures, TextureBytes int }

func isOwn(m *mesh.Mesh) bool {
	return m == quadMesh || m == lineMesh || m == screenMesh || m == ballMesh || m == coneMesh || m == component.Square()
}

// Counts visits all that has been uploaded.
func (r *Renderer) Counts() (c Counts) {
	for m, g := range r.meshes {
		if !isOwn(m) {
			c.Meshes, c.MeshBytes = c.Meshes+1, c.MeshBytes+g.bytes
		}
	}
	counted := map[*asset.Texture]bool{}
	for key, uploaded := range r.textures {
		if key.of != white {
			counted[key.of], c.TextureBytes = true, c.TextureBytes+uploaded.bytes
		}
	}
	c.Textures = len(counted)
	return c
}

// Forget frees the meshes, textures and shaders of assets. Those still in use are uploaded again when they are drawn.
func (r *Renderer) Forget() {
	r.free(nil, nil)
	for id, u := range r.userShaders {
		r.freeShader(u)
		delete(r.userShaders, id)
	}
}

// Retain frees the meshes and textures that neither a library nor some worlds hold. Any others are uploaded again when they are drawn.
func (r *Renderer) Retain(assets *asset.Library, worlds ...*world.World) {
	meshes, textures := map[*mesh.Mesh]bool{}, map[*asset.Texture]bool{white: true}
	for m := range r.meshes {
		meshes[m] = isOwn(m)
	}
	for _, w := range worlds {
		for _, b := range renderable.Of(w).Batches() {
			meshes[b.Mesh] = true
			for _, each := range b.Material.Maps() {
				textures[each.Texture] = true
			}
		}
	}
	for model := range assets.Loaded() {
		for i := range model.Nodes {
			if resting := model.Nodes[i].Resting; resting != nil {
				for _, s := range resting.Surfaces {
					meshes[s.Mesh] = true
				}
			}
		}
		for _, shape := range model.Shapes {
			for _, s := range shape.Surfaces {
				meshes[s.Mesh] = true
				for _, each := range s.Material.Maps() {
					textures[each.Texture] = true
				}
			}
		}
	}
	for t := range assets.LoadedTextures() {
		textures[t] = true
		if t.Flipbook != nil {
			textures[t.Flipbook.Sheet] = true
		}
	}
	r.free(meshes, textures)
}

func (r *Renderer) free(keptMeshes map[*mesh.Mesh]bool, keptTextures map[*asset.Texture]bool) {
	r.levels.Drop(func(m *mesh.Mesh) bool { return !keptMeshes[m] }, r.freeMesh)
	r.levels.All(func(m *mesh.Mesh) { keptMeshes[m] = true })
	for m := range r.meshes {
		if !keptMeshes[m] {
			r.freeMesh(m)
		}
	}
	for key, g := range r.textures {
		g.failed = false // its file may be back
		if !keptTextures[key.of] {
			r.freeTexture(key.of)
		}
	}
	clear(r.texts)
	gone := func(t *asset.Texture) bool { return t != nil && !keptTextures[t] }
	if slices.ContainsFunc(r.cube.faces[:], gone) {
		r.cube.free()
	}
	r.skyLights = slices.DeleteFunc(r.skyLights, func(l skyLight) bool {
		stale := gone(l.panorama) || slices.ContainsFunc(l.faces[:], gone)
		if stale {
			l.free()
		}
		return stale
	})
	r.outlined, r.creases, r.cut = grouping{}, creasePass{}, cutPass{}
	r.seen, r.casters, r.blended, r.particles, r.lights = grouping{}, grouping{}, blending{}, particlePass{}, nil
}
