package render

import (
	"embed"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
)

//go:embed shaders
var shaders embed.FS

// program is a linked shader, with what it said that it needs.
type program struct {
	id         uint32
	attributes map[string]attribute
	uniforms   map[string]int32
	layout     *layout // nil until its first draw
	frame      int     // in which its globals were last set
}

type attribute struct {
	location uint32
	floats   int32
}

// link builds shaders/NAME.vert and NAME.frag, with the macros that defines lists between spaces.
func link(name, defines string) (*program, error) {
	p := &program{id: gl.CreateProgram(), attributes: map[string]attribute{}, uniforms: map[string]int32{}}
	header := "#version 330 core\n"
	for define := range strings.FieldsSeq(defines) {
		header += "#define " + define + "\n"
	}
	for stage, extension := range map[uint32]string{gl.VERTEX_SHADER: ".vert", gl.FRAGMENT_SHADER: ".frag"} {
		source, err := shaders.ReadFile("shaders/" + name + extension)
		if err != nil {
			return nil, err
		}
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(header + "#line 1\n" + string(source) + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader) // it lives on while it is attached
		if problem := failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); problem != "" {
			gl.DeleteProgram(p.id)
			return nil, fmt.Errorf("%s%s does not compile: %s", name, extension, problem)
		}
	}
	gl.LinkProgram(p.id)
	if problem := failure(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); problem != "" {
		gl.DeleteProgram(p.id)
		return nil, fmt.Errorf("shader %s does not link: %s", name, problem)
	}
	p.reflect()
	return p, nil
}

func failure(id, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) string {
	var ok, length int32
	if get(id, status, &ok); ok == gl.TRUE {
		return ""
	}
	text := make([]byte, 2048)
	log(id, int32(len(text)), &length, &text[0])
	return "(" + strings.Join(strings.Fields(string(text[:length])), " ") + ")"
}

func (p *program) reflect() {
	each := func(kind uint32, describe func(uint32, uint32, int32, *int32, *int32, *uint32, *uint8), visit func(name []byte, glType uint32)) {
		var count, length, size int32
		var glType uint32
		gl.GetProgramiv(p.id, kind, &count)
		for i := range uint32(count) {
			name := make([]byte, 256)
			describe(p.id, i, int32(len(name)), &length, &size, &glType, &name[0])
			visit(name[:length], glType) // the NUL still follows it
		}
	}
	each(gl.ACTIVE_ATTRIBUTES, gl.GetActiveAttrib, func(name []byte, glType uint32) {
		floats := map[uint32]int32{gl.FLOAT: 1, gl.FLOAT_VEC2: 2, gl.FLOAT_VEC3: 3, gl.FLOAT_VEC4: 4}[glType]
		if location := gl.GetAttribLocation(p.id, &name[0]); location >= 0 {
			p.attributes[string(name)] = attribute{uint32(location), floats}
		}
	})
	each(gl.ACTIVE_UNIFORMS, gl.GetActiveUniform, func(name []byte, _ uint32) {
		p.uniforms[string(name)] = gl.GetUniformLocation(p.id, &name[0])
	})
}

// uniform returns -1, which OpenGL ignores, for one that the program does not use.
func (p *program) uniform(name string) int32 {
	if location, ok := p.uniforms[name]; ok {
		return location
	}
	return -1
}
