package export

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/modeler"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

func TestEntitiesShareMeshesAndVertices(t *testing.T) {
	red, blue := geom.RGB(0xff0000), geom.RGB(0x0000ff)
	doc := exported(t, worldOf(nil, painted("A", red), painted("B", blue), painted("C", red)))
	same(t, "the meshes", fmt.Sprint(*doc.Nodes[0].Mesh, *doc.Nodes[1].Mesh, *doc.Nodes[2].Mesh), "0 1 0")
	same(t, "the vertices", fmt.Sprint(primitiveOf(doc, 0).Attributes), fmt.Sprint(primitiveOf(doc, 1).Attributes))
	near(t, "B's colour", materialOf(doc, 1).PBRMetallicRoughness.BaseColorFactor[:], 0, 0, 1, 1)
}

func TestAMaterialComponentTakesThePlaceOfTheModelsOwn(t *testing.T) {
	colored := *mesh.Primitive("cube")
	colored.Colors = make([][4]float32, len(colored.Positions))
	own := asset.Plain(geom.RGB(0xff0000))
	own.Name, own.Alpha, own.Cutoff, own.DoubleSided, own.Emission = "Lava", asset.Mask, 0.25, true, [3]float32{8, 2, 0}
	doc := exported(t, worldOf(modelOf([]asset.Surface{{Mesh: &colored, Material: own}}, geom.Identity()), showing("Own", modelID),
		with(showing("Glass", modelID), component.MaterialType, func(m *component.Material) {
			m.Color, m.Metallic, m.Roughness, m.Unlit = geom.Color{0, 128, 255, 51}, 0.3, 0.1, true
		})))
	lava, glass := materialOf(doc, 0), materialOf(doc, 1)
	same(t, "the model's", fmt.Sprintf("%s %v %v %v %s", lava.Name, lava.AlphaMode, *lava.AlphaCutoff, lava.EmissiveFactor, lava.Extensions[emissiveStrength]),
		`Lava MASK 0.25 [1 0.25 0] {"emissiveStrength":8}`)
	pbr := glass.PBRMetallicRoughness
	near(t, "the component's", append(pbr.BaseColorFactor[:], *pbr.MetallicFactor, *pbr.RoughnessFactor), 0, 0.2158605, 1, 0.2, 0.3, 0.1)
	same(t, "the component's", fmt.Sprint(glass.AlphaMode, glass.DoubleSided, glass.Extensions["KHR_materials_unlit"] != nil), "BLEND true true")
	for node, want := range []bool{true, false} {
		_, has := primitiveOf(doc, node).Attributes[gltf.COLOR_0]
		same(t, "vertex colours", has, want)
	}
	same(t, "extensions", fmt.Sprint(doc.ExtensionsUsed), "[KHR_materials_emissive_strength KHR_materials_unlit]")
}

func TestTexturesKeepTheirBytesSamplersAndTransforms(t *testing.T) {
	pixels := func() *asset.Image {
		return asset.NewImage(&image.NRGBA{Pix: []byte{1, 2, 3, 0, 5, 6, 7, 8}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})
	}
	const jpeg = "\xff\xd8 as it was"
	m := asset.Plain(geom.RGB(0xffffff))
	m.Map = asset.NewMap(&asset.Texture{Image: pixels(), Wrap: [2]asset.Wrap{asset.Clamp, asset.Mirror}, Sharp: true})
	m.Texture.Image.Digest, m.Texture.Image.File = jpeg, func() ([]byte, error) { return []byte(jpeg), nil }
	m.UVTransform = [2][3]float32{{0, 3, 0.5}, {-2, 0, 0.25}} // a quarter turn
	m.NormalMap, m.OcclusionMap = asset.NewMap(&asset.Texture{Image: pixels()}), asset.NewMap(&asset.Texture{Image: pixels()})
	m.OcclusionMap.UVSet = 1
	doc := exported(t, worldOf(modelOf([]asset.Surface{{Mesh: mesh.Primitive("cube"), Material: m}}, geom.Identity()), showing("M", modelID)))
	file := func(texture int) (string, []byte) {
		picture := doc.Images[*doc.Textures[texture].Source]
		data, err := modeler.ReadBufferView(doc, doc.BufferViews[*picture.BufferView])
		check(t, err)
		return picture.MimeType, data
	}
	out := materialOf(doc, 0)
	color := out.PBRMetallicRoughness.BaseColorTexture
	kind, data := file(color.Index)
	same(t, "the original", kind+string(data), "image/jpeg"+jpeg)
	s := doc.Samplers[*doc.Textures[color.Index].Sampler]
	same(t, "its sampler", fmt.Sprint(s.WrapS, s.WrapT, s.MagFilter), fmt.Sprint(gltf.WrapClampToEdge, gltf.WrapMirroredRepeat, gltf.MagNearest))
	uv := color.Extensions[texturetransform.ExtensionName].(*texturetransform.TextureTranform)
	near(t, "its transform", []float64{uv.Offset[0], uv.Offset[1], uv.Rotation, uv.Scale[0], uv.Scale[1]}, 0.5, 0.25, math.Pi/2, 2, 3)

	kind, data = file(*out.NormalTexture.Index)
	decoded, err := png.Decode(bytes.NewReader(data))
	check(t, err)
	same(t, "the encoded one", kind+string(decoded.(*image.NRGBA).Pix), "image/png"+string(pixels().Pixels().Pix))
	same(t, "images", len(doc.Images), 2)
	same(t, "the occlusion's UVs", out.OcclusionTexture.TexCoord, 1)
}

func TestAMissingTextureIsAWarning(t *testing.T) {
	w := worldOf(nil, with(cube("C"), component.MaterialType, func(m *component.Material) { m.Texture = "00000000000000bb" }))
	if got := Take("main", w).Warnings; len(got) != 1 || !strings.HasPrefix(got[0], "the export lacks a texture") {
		t.Errorf("got the warnings %q", got)
	}
	same(t, "checkers", len(exported(t, w).Images), 1)
}
