package render

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
)

// userShader is the last version of a project's shader that linked.
type userShader struct {
	tried       *asset.Shader
	good        *asset.Shader // nil if none has
	light       bool          // it is for a light's volume, not for a surface
	writesDepth bool
	programs    map[string]*program
	uniforms    []asset.ShaderInput
}

var (
	lightInclude = regexp.MustCompile(`(?m)^\s*#\s*include\s*[<"]light[>"]`)
	colorName    = regexp.MustCompile(`(?i)colou?r|tint`)
	// ownUniforms are what the renderer sets from a Material's or a model's own fields.
	ownUniforms = []string{"u_Maps", "u_UvTransforms", "u_UvSets", "u_Factors", "u_Emission", "u_Cutoff"}
)

// Compile links those of a project's shaders that have changed, so that each has its Inputs and its Err without having been drawn.
// It reports whether there were any.
func (r *Renderer) Compile(assets *asset.Library) (changed bool) {
	for _, f := range assets.Files() {
		if f.Kind == asset.ShaderKind {
			source, err := assets.Shader(f.ID)
			changed = changed || err == nil && !source.Tried
			r.userShader(assets, f.ID)
		}
	}
	return changed
}

// userShader returns nil if there is no such shader, or it has never linked.
func (r *Renderer) userShader(assets *asset.Library, id asset.ID) *userShader {
	if id == "" {
		return nil
	}
	u := r.userShaders[id]
	if u == nil {
		u = new(userShader)
		r.userShaders[id] = u
	}
	if source, err := assets.Shader(id); err == nil && source != u.tried {
		u.tried, source.Tried = source, true
		source.Err = r.relink(u, source)
		if source.Err != nil && u.good != nil {
			source.Inputs = u.good.Inputs
		}
	}
	if u.good == nil {
		return nil
	}
	return u
}

func (r *Renderer) relink(u *userShader, source *asset.Shader) error {
	next := userShader{tried: source, good: source, light: lightInclude.MatchString(source.Fragment.Text), programs: map[string]*program{}}
	next.writesDepth = strings.Contains(source.Fragment.Text, "gl_FragDepth")
	p, err := next.variant("")
	if err != nil {
		return err
	}
	instance := reflect.TypeFor[surfaceInstance]()
	if next.light {
		instance = reflect.TypeFor[lightInstance]()
	}
	source.Inputs = nil
	for _, name := range slices.Sorted(maps.Keys(p.uniforms)) {
		if v := p.uniforms[name]; !strings.HasPrefix(name, "g_") && !slices.Contains(ownUniforms, name) && v.count == 1 && (v.axes() > 0 || v.glType == gl.SAMPLER_2D) {
			in := inputOf(name, v)
			var initial [4]float32
			gl.GetUniformfv(p.id, v.location, &initial[0])
			if in.Kind != asset.TextureInput && initial != [4]float32{} {
				copy(in.Default[:in.Axes], initial[:])
			}
			next.uniforms = append(next.uniforms, in)
		}
	}
	inputs := slices.Clone(next.uniforms)
	for _, name := range slices.Sorted(maps.Keys(p.attributes)) {
		_, fed := instance.FieldByName(strings.TrimPrefix(name, "in_"))
		if v := p.attributes[name]; v.axes() == 0 || v.glType == gl.INT || v.count > 1 {
			r.deleteProgram(p)
			return fmt.Errorf("%s: the attribute %s must be a float, a vec2, a vec3 or a vec4", source.Vertex.Path, name)
		} else if !isOfMesh(name) && (!fed || !strings.HasPrefix(name, "in_")) {
			inputs = append(inputs, inputOf(name, v))
		}
	}
	r.freeShader(u)
	*u, source.Inputs = next, inputs
	return nil
}

func (r *Renderer) freeShader(u *userShader) {
	for _, p := range u.programs {
		if p != nil {
			r.deleteProgram(p)
		}
	}
}

// variant links the program with other macros. After an error it returns nil and none.
func (u *userShader) variant(defines string) (*program, error) {
	p, tried := u.programs[defines]
	if tried {
		return p, nil
	}
	stages := *u.good
	if stages.Vertex.Path == "" {
		vertex := "surface.vert"
		if u.light {
			vertex = "light.vert"
		}
		stages.Vertex = builtin(vertex)
	}
	p, err := link(&stages, defines)
	u.programs[defines] = p
	return p, err
}

// inputOf takes a vec4 for a colour, and a vec3 if its name says so.
func inputOf(name string, v variable) asset.ShaderInput {
	in := asset.ShaderInput{Name: name, Axes: int(v.axes())}
	switch {
	case v.glType == gl.SAMPLER_2D:
		in.Kind = asset.TextureInput
	case in.Axes == 4 || in.Axes == 3 && colorName.MatchString(name):
		in.Kind, in.Default = asset.ColorInput, [4]float32{1, 1, 1, 1}
	}
	return in
}

// appendUniforms appends bytes that are equal for entities which can share a draw call.
func (u *userShader) appendUniforms(key []byte, inputs *asset.Inputs) []byte {
	for i := range u.uniforms {
		if in := &u.uniforms[i]; in.Kind == asset.TextureInput {
			key = append(append(key, inputs.Textures[in.Name]...), 0)
		} else {
			value := inputs.Value(in)
			key = append(key, bytesOf(value[:])...)
		}
	}
	return key
}

// useUser makes a project's shader current, with an entity's uniforms. It returns nil if that variant does not link.
func (r *Renderer) useUser(u *userShader, defines string, assets *asset.Library, inputs *asset.Inputs) *program {
	p, err := u.variant(defines)
	if p == nil {
		if err != nil {
			u.tried.Err = err
		}
		return nil
	}
	r.useProgram(p)
	for i := range u.uniforms {
		in := &u.uniforms[i]
		v, used := p.uniforms[in.Name]
		switch value := inputs.Value(in); {
		case !used:
		case in.Kind == asset.TextureInput:
			texture, _ := assets.Texture(inputs.Textures[in.Name]) // one that is missing is among the problems
			r.bindTexture(p.units[in.Name], texture, asData, everyTexel)
		case v.glType == gl.INT || v.glType == gl.BOOL:
			gl.Uniform1i(v.location, int32(value[0]))
		default:
			[...]func(int32, int32, *float32){gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}[in.Axes-1](v.location, 1, &value[0])
		}
	}
	return p
}

// displaces reports whether it may draw outside a mesh's bounds, or nearer than those.
func (u *userShader) displaces() bool {
	return u.good.Vertex.Path != "" || u.good.Geometry.Path != "" || u.writesDepth
}
