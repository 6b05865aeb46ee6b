package asset

import "plinth/engine/geom"

// SharedMaterial is a material that is an asset of its own. Its tags are those of package schema.
// It does not change once it is loaded.
type SharedMaterial struct {
	Color        geom.Color `help:"Multiplies the texture. With alpha below ff, the surface is see-through."`
	Texture      ID         `asset:"image" help:"The surface's colours."`
	NormalMap    ID         `asset:"image" help:"Bumps, with green up, as in glTF."`
	Size         geom.Vec2  `range:"0.001,10000" unit:"m" help:"The width and height that the images cover on a blockout shape. On a model, 1 is the whole of its texture coordinates."`
	TextureAlpha string     `choices:"ignore,cutout,blend" help:"Cutout leaves out what is less than half opaque; blend lets what is behind show through."`
	Metallic     float64    `range:"0,1" step:"0.005" help:"1 is bare metal."`
	Roughness    float64    `range:"0,1" step:"0.005" help:"0 is a mirror."`
	Emission     geom.Color `help:"The surface's own glow, which lights nothing else."`
	Unlit        bool       `help:"Shows the colour as it is, without light or shade."`
	Shader       ID         `asset:"shader" help:"One of the project's surface shaders, for lit mode."`
	Inputs       Inputs     `help:"The values for that shader."`
}

// ShaderInputs returns its shader and the values for that.
func (m *SharedMaterial) ShaderInputs() (ID, *Inputs) { return m.Shader, &m.Inputs }

// Uses lists the assets that it names.
func (m *SharedMaterial) Uses() []ID {
	ids := []ID{m.Texture, m.NormalMap, m.Shader}
	for _, id := range m.Inputs.Textures {
		ids = append(ids, id)
	}
	return ids
}

// Material returns a shared material, or why there is none. The empty ID has neither one nor an error.
func (l *Library) Material(id ID) (*SharedMaterial, error) {
	if f, _ := l.File(id); l.drafts[f.ID] != nil {
		l.get(id, MaterialKind)
		return l.drafts[f.ID], nil
	}
	return small[SharedMaterial](l, id, MaterialKind)
}

// SetDrafts puts materials that are not saved in the place of their files, until the next call.
func (l *Library) SetDrafts(drafts map[ID]*SharedMaterial) {
	for _, each := range [2]map[ID]*SharedMaterial{l.drafts, drafts} {
		for id := range each {
			if l.drafts[id] != drafts[id] {
				l.changed[id] = MaterialKind
			}
		}
	}
	l.drafts = drafts
}
