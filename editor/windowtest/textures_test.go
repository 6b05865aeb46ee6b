//go:build cgo && linux

package windowtest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"plinth/internal/testenv"
)

// The driver's own decoder is the reference here, for the blocks that Plinth writes and for its reading of them.
func TestCompiledTexturesLookTheSameWithoutS3TC(t *testing.T) {
	s := newStudio(t)
	if !s.renderer.S3TC {
		testenv.Need(t, errors.New("the driver has no S3TC to compare with"))
	}
	for name, alpha := range map[string]func(x int) int{"opaque.png": func(int) int { return 255 }, "glass.png": func(x int) int { return 255 - 4*x }} {
		picture := image.NewNRGBA(image.Rect(0, 0, 50, 30))
		for i := range 50 * 30 {
			picture.SetNRGBA(i%50, i/50, color.NRGBA{uint8(i % 50 * 5), uint8(i / 50 * 8), uint8(i % 50 / 25 * 200), uint8(alpha(i % 50))})
		}
		var file bytes.Buffer
		s.check(png.Encode(&file, picture))
		s.write(name, file.Bytes())
		s.do("importsetting " + name + " compression on")
	}
	for i, name := range []string{"opaque.png", "glass.png"} {
		for j, size := range []float64{4, 0.9, 0.3} { // the smaller show mipmaps
			s.do(fmt.Sprintf("add plane; scale %v 1 %[1]v; move %v 0 %v; set Material.texture %s; set Material.unlit true; set Material.color #fffffffe",
				size, 5*float64(i)-2.5, 3*j-2, name))
		}
	}
	s.expect("the top right of the opaque one", vec{-2.5 + 4*(40.5/50-0.5), 0, -2 + 4*(10.5/30-0.5)}, 0.578, 0.080, 0.578) // sRGB 200, 80, 200
	// The levels have 104, 28, 6, 2, 1 and 1 blocks, of 8 bytes in one texture and of 16 in the other.
	if got := s.renderer.Counts().TextureBytes; got != 142*24 {
		t.Errorf("the textures take %d bytes", got)
	}
	uploaded := slices.Clone(s.shown.Pix)
	s.renderer.S3TC = false
	s.renderer.Forget()
	s.draw()
	if s.renderer.Counts().TextureBytes != 2*4*(1500+375+84+18+3+1) {
		t.Errorf("the decoded textures take %d bytes", s.renderer.Counts().TextureBytes)
	}
	for i, level := range s.shown.Pix {
		if d := int(level) - int(uploaded[i]); max(d, -d) > 2 {
			t.Fatalf("pixel %d is %d decoded, and %d as S3TC", i/4, level, uploaded[i])
		}
	}
}

func TestShadersAreGivenJointsAndWeights(t *testing.T) {
	s := newStudio(t)
	s.write("skin.frag", []byte(flatFragment))
	s.write("skin.vert", []byte(`#include <instance>
in vec3 in_Position;
in vec4 in_Joints, in_Weights;
flat out vec3 v_Paint;
void main() {
    gl_Position = g_ViewProjection * vec4(placePoint(in_Position), 1.0);
    v_Paint = vec3(in_Joints.y / 10.0, in_Weights.x, in_Weights.w + in_Joints.w);
}
`))
	s.write("skinned.gltf", []byte(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}],
"accessors":[{"bufferView":0,"componentType":5121,"type":"VEC3","count":3},
{"bufferView":0,"byteOffset":9,"componentType":5121,"type":"VEC4","count":3},
{"bufferView":0,"byteOffset":21,"componentType":5121,"normalized":true,"type":"VEC4","count":3}],"bufferViews":[{"buffer":0,"byteLength":33}],
"buffers":[{"byteLength":33,"uri":"data:,%00%00%00%00%00%04%04%00%00`+strings.Repeat("%01%05%00%00", 3)+strings.Repeat("%33%CC%00%00", 3)+`"}]}`))
	s.do("place skinned; attach Material; set Material.shader skin; add plane; move -2 0 0; set Material.shader skin")
	s.expect("the skinned mesh", vec{1, 0, 1}, 0.5, 0.2, 0)
	s.expectGrey("a mesh without a skin", vec{-2, 0, 0}, 0)
}
