package gltfread

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"testing"
	"weak"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

func TestMaterialPropertiesAndDefaults(t *testing.T) {
	for text, change := range map[string]func(m *asset.Material){
		`{}`: func(*asset.Material) {},
		`{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,0.2]},"alphaMode":"BLEND","doubleSided":true}`: func(m *asset.Material) {
			m.Color, m.Alpha, m.DoubleSided = geom.Color{255, 188, 0, 51}, asset.Blend, true
		},
		`{"alphaMode":"MASK","alphaCutoff":0,"extensions":{"KHR_materials_unlit":{}}}`: func(m *asset.Material) {
			m.Alpha, m.Cutoff, m.Unlit = asset.Mask, 0, true
		},
		`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1],"specularFactor":[0.04,0.04,0.04],"glossinessFactor":0.25}}}`: func(m *asset.Material) {
			m.Color, m.Metallic, m.Roughness = geom.RGB(0x00ff00), 0, 0.75
		},
		`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,0,0,1],"specularFactor":[1,1,0],"glossinessFactor":0.5}}}`: func(m *asset.Material) {
			m.Color, m.Metallic, m.Roughness = geom.RGB(0xffff00), 1, 0.5
		},
		`{"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.25}}`: func(m *asset.Material) { m.Metallic, m.Roughness = 0, 0.25 },
		`{"emissiveFactor":[1,0.5,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}}}`: func(m *asset.Material) {
			m.Emission = [3]float32{4, 2, 0}
		},
	} {
		want := asset.Material{Color: geom.RGB(0xffffff), Metallic: 1, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5}
		for _, m := range want.Maps() {
			m.UVTransform = [2][3]float32{{1, 0, 0}, {0, 1, 0}}
		}
		change(&want)
		f := triangle().primitive(`"attributes":{"POSITION":0},"material":0`).set("materials", "["+text+"]")
		equal(t, *firstSurface(f.model(t)).Material, want)
	}
}

// fiveMaps has a texture for each map, in the order of Material.Maps, on the given UV sets.
func fiveMaps(sets ...any) *fixture {
	f := triangle()
	for set := range 4 {
		f.accessor(`"type":"VEC2","componentType":5126,"count":3`, []float32{float32(set), 0, 0, 0, 0, 0})
	}
	return f.primitive(`"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2,"TEXCOORD_2":3,"TEXCOORD_3":4},"material":0`).
		set("images", `[{"uri":"0.png"},{"uri":"1.png"},{"uri":"2.png"},{"uri":"3.png"},{"uri":"4.png"}]`).
		set("textures", `[{"source":0},{"source":1},{"source":2},{"source":3},{"source":4}]`).
		set("materials", fmt.Sprintf(`[{"emissiveFactor":[1,1,1],
			"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"texCoord":%[1]d},"metallicRoughnessTexture":{"index":2,"texCoord":%[3]d}},
			"normalTexture":{"index":1,"texCoord":%[2]d,"scale":-2,"extensions":{"KHR_texture_transform":{"offset":[7,8]}}},
			"emissiveTexture":{"index":3,"texCoord":%[4]d},"occlusionTexture":{"index":4,"texCoord":%[5]d,"strength":0.5}}]`, sets...))
}

func withFiveImages(f *fixture) files {
	return files{"m": f.glb(), "0.png": pixel(0), "1.png": pixel(1), "2.png": pixel(2), "3.png": pixel(3), "4.png": pixel(4)}
}

func TestEachMapHasItsOwnImageUVsAndTransform(t *testing.T) {
	for _, sets := range [][]any{{0, 1, 0, 0, 1}, {2, 0, 0, 2, 2}, {1, 3, 3, 1, 1}, {3, 2, 2, 3, 2}} {
		model, _, warnings := withFiveImages(fiveMaps(sets...)).read(t, "m")
		equal(t, warnings, nil)
		s := firstSurface(model)
		for i, m := range s.Material.Maps() {
			equal(t, int(m.Texture.Image.Pixels().Pix[0]), i)
			equal(t, any(int(s.Mesh.UVs[m.UVSet][0][0])), sets[i])
			equal(t, m.UVTransform[0][2] == 7, m == &s.Material.NormalMap)
		}
		equal(t, [2]float32{s.Material.NormalScale, s.Material.OcclusionStrength}, [2]float32{-2, 0.5})
	}
}

func TestAMapOnAThirdUVSetIsLeftOut(t *testing.T) {
	model, _, warnings := withFiveImages(fiveMaps(0, 1, 0, 0, 2)).read(t, "m")
	equal(t, firstSurface(model).Material.OcclusionMap.Texture, nil)
	mentions(t, fmt.Sprint(warnings), "more than two UV sets")
}

func TestOnlyABrokenColourMapShowsAsTheChecker(t *testing.T) {
	model, _, warnings := files{"m": fiveMaps(0, 0, 0, 0, 0).glb(), "1.png": []byte("text")}.read(t, "m")
	m := firstSurface(model).Material
	for i, one := range m.Maps() {
		equal(t, one.Texture != nil, i == 0)
	}
	equal(t, m.Emission, [3]float32{})
	equal(t, len(warnings), 5)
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
	equal(t, got.Image.Pixels().Pix, []uint8{7, 0, 0, 255})
	equal(t, got.Wrap, [2]asset.Wrap{asset.Clamp, asset.Mirror})
	equal(t, got.Sharp, true)
}

func TestWebPIsPreferredAndHasAFallback(t *testing.T) {
	f := triangle().textured("").set("images", `[{"uri":"a.png"},{"uri":"a.webp"}]`).
		set("textures", `[{"source":0,"extensions":{"EXT_texture_webp":{"source":1}}}]`)
	for want, webp := range map[uint8][]byte{200: pixel(200), 1: nil} {
		m, used, _ := files{"m": f.gltf(), "a.png": pixel(1), "a.webp": webp}.read(t, "m")
		equal(t, firstSurface(m).Material.Texture.Image.Pixels().Pix[0], want)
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
		equal(t, firstSurface(m).Material.Texture.Image.Pixels().Pix[:4], []uint8{255, 0, 255, 255})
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
	kept := func() weak.Pointer[asset.Image] {
		fsys := files{"m": triangle().textured(dataURI(pixel(123))).glb()}.fs()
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
		return weak.Make(textures[0].Image)
	}()
	runtime.GC()
	if kept.Value() != nil {
		t.Error("the image outlived its models")
	}
}
