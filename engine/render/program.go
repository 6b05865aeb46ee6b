package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
)

// program is a linked shader, with what it said that it needs.
type program struct {
	id         uint32
	attributes map[string]variable
	uniforms   map[string]variable
	globals    []string         // the uniforms named g_*, other than samplers
	units      map[string]int32 // of its other samplers
	colors     sampling         // of the maps that hold colours
	layout     *layout          // nil until its first draw
	frame      int              // in which its globals were last set
}

// variable is an attribute or a uniform.
type variable struct {
	location int32
	glType   uint32
	count    int32 // of an array's elements
}

// axes returns 0 for what is not a number or a vector of them.
func (v variable) axes() int32 {
	return map[uint32]int32{gl.FLOAT: 1, gl.FLOAT_VEC2: 2, gl.FLOAT_VEC3: 3, gl.FLOAT_VEC4: 4, gl.INT: 1, gl.BOOL: 1}[v.glType]
}

// link builds a program from those of its stages that have a file.
func link(s *asset.Shader, defines string) (*program, error) {
	p := &program{id: gl.CreateProgram(), colors: asEncoded, attributes: map[string]variable{}, uniforms: map[string]variable{}, units: map[string]int32{}}
	err := p.build(s, defines)
	if err != nil {
		gl.DeleteProgram(p.id)
		return nil, err
	}
	return p, nil
}

func (p *program) build(s *asset.Shader, defines string) error {
	kinds := [...]uint32{gl.VERTEX_SHADER, gl.GEOMETRY_SHADER, gl.FRAGMENT_SHADER}
	for i, source := range [...]asset.Source{s.Vertex, s.Geometry, s.Fragment} {
		if source.Path == "" {
			continue
		}
		expanded, err := expand(source, defines)
		if err != nil {
			return err
		}
		shader := gl.CreateShader(kinds[i])
		text, free := gl.Strs(expanded + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader) // it lives on while it is attached
		if log, failed := failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); failed {
			return explain(source.Path, log)
		}
	}
	gl.LinkProgram(p.id)
	if log, failed := failure(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); failed {
		return explain(s.Fragment.Path, "its stages do not fit together: "+log)
	}
	p.reflect()
	if err := p.assignUnits(); err != nil {
		return fmt.Errorf("%s: %w", s.Fragment.Path, err)
	}
	return nil
}

func failure(id, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) (string, bool) {
	var ok, length int32
	get(id, status, &ok)
	if ok == gl.TRUE {
		return "", false
	}
	text := make([]byte, 4096)
	log(id, int32(len(text)), &length, &text[0])
	return string(text[:length]), true
}

func (p *program) reflect() {
	each := func(kind uint32, describe func(uint32, uint32, int32, *int32, *int32, *uint32, *uint8), locate func(uint32, *uint8) int32, into map[string]variable) {
		var count, length int32
		gl.GetProgramiv(p.id, kind, &count)
		for i := range uint32(count) {
			name, v := make([]byte, 1024), new(variable)
			describe(p.id, i, int32(len(name)), &length, &v.count, &v.glType, &name[0])
			v.location = locate(p.id, &name[0])
			if v.location >= 0 {
				into[strings.TrimSuffix(string(name[:length]), "[0]")] = *v
			}
		}
	}
	each(gl.ACTIVE_ATTRIBUTES, gl.GetActiveAttrib, gl.GetAttribLocation, p.attributes)
	each(gl.ACTIVE_UNIFORMS, gl.GetActiveUniform, gl.GetUniformLocation, p.uniforms)
}

// assignUnits gives the global samplers their fixed texture units, and the others those from 0.
func (p *program) assignUnits() error {
	gl.UseProgram(p.id)
	next := int32(0)
	for name, v := range p.uniforms {
		switch unit := slices.Index(globalSamplers, name); {
		case unit >= 0:
			gl.Uniform1i(v.location, ownUnits+int32(unit))
		case strings.HasPrefix(name, "g_"):
			p.globals = append(p.globals, name)
		case v.glType != gl.SAMPLER_2D && isSampler(v.glType):
			return fmt.Errorf("%s is a kind of sampler that no image can be given to; use a sampler2D, or sky() of <environment> for the sky's cube", name)
		case v.glType == gl.SAMPLER_2D:
			units := make([]int32, v.count)
			for i := range units {
				units[i] = next + int32(i)
			}
			gl.Uniform1iv(v.location, v.count, &units[0])
			p.units[name], next = next, next+v.count
		}
	}
	if next > ownUnits {
		return fmt.Errorf("it has %d textures of its own, and may have %d", next, ownUnits)
	}
	return nil
}

// uniform returns -1, which OpenGL ignores, for one that the program does not use.
func (p *program) uniform(name string) int32 {
	if v, ok := p.uniforms[name]; ok {
		return v.location
	}
	return -1
}

// isSampler goes by the ranges in which OpenGL 3.3 numbers them.
func isSampler(glType uint32) bool {
	within := func(first, last uint32) bool { return glType >= first && glType <= last }
	return within(gl.SAMPLER_1D, gl.SAMPLER_2D_RECT_SHADOW) || within(gl.SAMPLER_1D_ARRAY, gl.SAMPLER_CUBE_SHADOW) ||
		within(gl.INT_SAMPLER_1D, gl.UNSIGNED_INT_SAMPLER_BUFFER) || within(gl.SAMPLER_2D_MULTISAMPLE, gl.UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY)
}
