package gltfread

import (
	"crypto/sha256"
	"fmt"
	"math"
	"runtime"
	"sync"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

func TestMaterialPropertiesAndDefaults(t *testing.T) {
	identity := [2][3]float32{{1, 0, 0}, {0, 1, 0}}
	for text, want := range map[string]asset.Material{
		`{}`: {Color: geom.RGB(0xffffff), Cutoff: 0.5},
		`{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,0.2]},"alphaMode":"BLEND","doubleSided":true}`: {
			Color: geom.Color{255, 188, 0, 51}, Alpha: asset.Blend, Cutoff: 0.5, DoubleSided: true,
		},
		`{"alphaMode":"MASK","alphaCutoff":0,"extensions":{"KHR_materials_unlit":{}}}`: {
			Color: geom.RGB(0xffffff), Alpha: asset.Mask, Unlit: true,
		},
		`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1]}}}`: {Color: geom.RGB(0x00ff00), Cutoff: 0.5},
	} {
		want.UVTransform = identity
		f := triangle().primitive(`"attributes":{"POSITION":0},"material":0`).set("materials", "["+text+"]")
		equal(t, *firstSurface(f.model(t)).Material, want)
	}
}

func TestTextureTransformScalesThenTurnsThenMoves(t *testing.T) {
	m := firstSurface(triangle().textured(dataURI(pixel(1))).set("materials", `[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0,
		"extensions":{"KHR_texture_transform":{"offset":[4,5],"rotation":1.57079632679,"scale":[2,3],"texCoord":1}}}}}]`).model(t)).Material
	for i, want := range []float64{0, 3, 4, -2, 0, 5} {
		if math.Abs(float64(m.UVTransform[i/3][i%3])-want) > 1e-6 {
			t.Fatalf("transform is %v", m.UVTransform)
		}
	}
	equal(t, m.UVSet, 1)
}

func TestSamplerAndImageInABufferView(t *testing.T) {
	got := firstSurface(triangle().textured("").view("", pixel(7)).set("images", `[{"bufferView":1,"mimeType":"image/jpeg"}]`).
		set("textures", `[{"source":0,"sampler":0}]`).set("samplers", `[{"magFilter":9728,"wrapS":33071,"wrapT":33648}]`).model(t)).Material.Texture
	equal(t, got.Image.Pix, []uint8{7, 0, 0, 255})
	equal(t, got.Wrap, [2]asset.Wrap{asset.Clamp, asset.Mirror})
	equal(t, got.Sharp, true)
}

func TestWebPIsPreferredAndHasAFallback(t *testing.T) {
	f := triangle().textured("").set("images", `[{"uri":"a.png"},{"uri":"a.webp"}]`).
		set("textures", `[{"source":0,"extensions":{"EXT_texture_webp":{"source":1}}}]`)
	for want, webp := range map[uint8][]byte{200: losslessWebP(200, 0, 0, 255), 1: nil} {
		m, used, _ := files{"m": f.gltf(), "a.png": pixel(1), "a.webp": webp}.read(t, "m")
		equal(t, firstSurface(m).Material.Texture.Image.Pix[0], want)
		equal(t, used, []string{"a.png", "a.webp"})
	}
}

func TestUnreadableTextureIsAWarningAndAChecker(t *testing.T) {
	for want, beside := range map[string]files{
		"missing":           {},
		"not a PNG":         {"t.png": []byte("text")},
		"cannot be decoded": {"t.png": pixel(1)[:40]},
		"git lfs pull":      {"t.png": []byte(lfsPointer)},
	} {
		beside["m.gltf"] = triangle().textured("t.png").gltf()
		m, _, warnings := beside.read(t, "m.gltf")
		equal(t, firstSurface(m).Material.Texture.Image.Pix[:4], []uint8{255, 0, 255, 255})
		equal(t, len(warnings), 1)
		mentions(t, fmt.Sprint(warnings), "m.gltf", "t.png", want)
	}
}

func TestOtherImagesAreListedButNotDecoded(t *testing.T) {
	f := triangle().set("images", `[{"uri":"n.ktx2"},{"uri":"gone.png"},{"uri":"./n.ktx2"}]`)
	_, used, warnings := files{"m": f.gltf(), "n.ktx2": []byte("?")}.read(t, "m")
	equal(t, used, []string{"n.ktx2"})
	equal(t, len(warnings), 1)
	mentions(t, fmt.Sprint(warnings), "gone.png")
}

func TestModelsShareATextureForAsLongAsOneHoldsIt(t *testing.T) {
	image := pixel(123)
	func() {
		fsys := files{"m": triangle().textured(dataURI(image)).glb()}.fs()
		var textures [8]*asset.Texture
		var group sync.WaitGroup
		for i := range textures {
			group.Go(func() {
				if m, _, _, err := Model(fsys, "m"); err == nil {
					textures[i] = firstSurface(m).Material.Texture
				}
			})
		}
		group.Wait()
		for _, texture := range textures {
			if texture == nil || texture != textures[0] {
				t.Fatal("the textures are copies")
			}
		}
	}()
	runtime.GC()
	if sharedImages.get(sha256.Sum256(image)) != nil {
		t.Error("the image outlived its models")
	}
}
