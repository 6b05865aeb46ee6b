//go:build cgo && linux

package windowtest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/inspector"
	"plinth/project/check"
)

const (
	flatFragment = `#include <surface>
flat in vec3 v_Paint;
uniform float u_Gain = 1.0;
void main() {
    Surface s = newSurface(vec3(0.0), vec3(0.0, 1.0, 0.0));
    s.albedo = v_Paint * u_Gain, s.unlit = true;
    writeSurface(s);
}
`
	liftVertex = `#include <instance>
in vec3 in_Position;
in vec4 in_Paint;
in vec2 in_Shift;
flat out vec3 v_Paint;
void main() {
    gl_Position = g_ViewProjection * vec4(placePoint(in_Position) + vec3(in_Shift.x, 0.0, in_Shift.y), 1.0);
    v_Paint = toLinear(in_Paint.rgb);
}
`
)

func TestTenThousandObjectsOfFourKindsAreFourDrawCalls(t *testing.T) {
	s := newStudio(t)
	for i := range 10_000 {
		s.do(fmt.Sprintf("add %s; move %v 0 %v; scale 0.05 0.05 0.05; set Material.color #%06x", []string{"cube", "wedge", "plane", "cone"}[i%4], float64(i%100)/12-4, float64(i/100)/12-4, i*1601))
	}
	s.draw()
	if s.stats.DrawCalls != 4 || s.stats.Objects != 10_000 {
		t.Errorf("%+v", s.stats)
	}
}

func (s *studio) rows() (labels []string) {
	s.draw()
	for _, section := range inspector.Inspect(s.Document()).Sections {
		for _, row := range section.Rows {
			labels = append(labels, row.Label)
		}
	}
	return labels
}

func TestAShadersAttributesArePerInstanceAndItsUniformsPartDrawCalls(t *testing.T) {
	s := newStudio(t)
	s.write("flat.vert", []byte(liftVertex))
	s.write("flat.frag", []byte(flatFragment))
	s.do("add plane A; move -2 0 0; set Material.shader flat; set Material.inputs.colors.in_Paint #ff0000")
	s.do("add plane B; move 2 0 0; set Material.shader flat; set Material.inputs.numbers.in_Shift_y 3")
	s.expect("A", vec{-2, 0, 0}, 1, 0, 0)
	s.expectGrey("B, which is shifted", vec{2, 0, 3}, 1)
	if rows := s.rows(); s.stats.DrawCalls != 1 || !slices.Equal(rows[len(rows)-3:], []string{"Gain", "Paint", "Shift"}) {
		t.Errorf("%+v, and the inspector has %q", s.stats, rows)
	}
	s.do("set Material.inputs.numbers.u_Gain 0.5")
	s.expectGrey("B at half the gain", vec{2, 0, 3}, 0.5)
	s.expect("A", vec{-2, 0, 0}, 1, 0, 0)
	if s.stats.DrawCalls != 2 {
		t.Errorf("%+v", s.stats)
	}
	s.do("reset Material.inputs.numbers.u_Gain")
	s.expectGrey("B at the shader's own gain", vec{2, 0, 3}, 1)
	if s.stats.DrawCalls != 1 {
		t.Errorf("%+v", s.stats)
	}
}

func TestAGeometryStageIsUsedIfItsFileIsThere(t *testing.T) {
	s := newStudio(t)
	s.write("twin.vert", []byte(strings.ReplaceAll(liftVertex, "v_Paint", "paint")))
	s.write("twin.geom", []byte(`layout(triangles) in;
layout(triangle_strip, max_vertices = 6) out;
flat in vec3 paint[];
flat out vec3 v_Paint;
void main() {
    for (int i = 0; i < 6; i++) {
        gl_Position = gl_in[i % 3].gl_Position + vec4(0.6 * float(i / 3), 0.0, 0.0, 0.0);
        v_Paint = paint[0];
        EmitVertex();
        if (i == 2) EndPrimitive();
    }
}
`))
	s.write("twin.frag", []byte(flatFragment))
	s.do("add plane; set Material.shader twin")
	s.expectGrey("the plane", origin, 1)
	s.expectGrey("its twin", vec{3, 0, 0}, 1)
}

func TestAShaderThatDoesNotCompileIsAProblemAndTheLastGoodOneStays(t *testing.T) {
	s := newStudio(t)
	paint := func(value string) string {
		return "\ufeff#version 330 core\r\n#include <surface>\r\nvoid main() {\r\n    out_Albedo = " + value + ";\r\n}\r\n"
	}
	problems := func() (lines []string) {
		s.draw()
		for _, p := range check.Project(s.Workspace) {
			lines = append(lines, p.File)
		}
		return lines
	}
	s.write("paint.frag", []byte(paint("nothing")))
	s.do("add plane; set Material.unlit true; set Material.shader paint")
	s.expectGrey("with one that has never compiled", origin, 1)
	s.write("paint.frag", []byte(paint("vec4(1, 0, 0, 1)")))
	s.expect("once it does", origin, 1, 0, 0)
	if problems() != nil {
		t.Error(problems())
	}
	s.write("paint.frag", []byte(paint("vec4(0, 1, 0, oops)")))
	s.expect("when it breaks", origin, 1, 0, 0)
	if !slices.Equal(problems(), []string{"assets/paint.frag:4"}) {
		t.Error(problems())
	}
	s.write("paint.frag", []byte(paint("vec4(0.0, 0.0, 1.0, 1.0)")))
	s.expect("when it is fixed", origin, 0, 0, 1)
	if problems() != nil {
		t.Error(problems())
	}
}

func TestTheTemplatesForNewShadersWork(t *testing.T) {
	s := newStudio(t)
	for _, name := range []string{"surface.frag", "light.frag"} {
		text, err := os.ReadFile("../../project/internal/folder/templates/" + name)
		s.check(err)
		s.write(name, text)
	}
	s.do(floor + "add sun; set Transform.rotation -25 0 0; set Light.shader light.frag")
	s.expectGrey("in the first of three bands", origin, 1.0/3) // the sine of 25 degrees is 0.42
	s.do("set Light.inputs.numbers.u_Bands 2; select Floor; set Material.shader surface.frag; set Material.inputs.colors.u_StripeColor #ff0000")
	s.expectGrey("between the stripes", vec{0.5, 0, 0}, 0.5)
	s.expect("on one", vec{1.5, 0, 0}, 0.5, 0, 0)
	s.Time, s.shown = 0.5, nil
	s.expect("half a second later", vec{0.5, 0, 0}, 0.5, 0, 0)
	s.do("set Material.color #ffffff80") // blended surfaces take the built-in lighting
	if got, behind := s.seen(0.5, 0, 0), s.Background; got.R <= got.G || geom.Color([4]uint8{got.R, got.G, got.B, 255}) == behind {
		t.Errorf("blended, a stripe is %v", got)
	}
}
