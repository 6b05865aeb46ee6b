package objread

import (
	"image"
	"image/color"
	"image/png"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/geom"
)

func opaque(r, g, b uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: 255} }

// row is a PNG file.
func row(pixels ...color.NRGBA) string {
	var file strings.Builder
	_ = png.Encode(&file, picture.Paint(image.Rect(0, 0, len(pixels), 1), func(x, _ int) color.NRGBA { return pixels[x] }))
	return file.String()
}

func withMaterial(statements string, others files) files {
	all := files{"m.obj": "mtllib a.mtl\n" + square + "usemtl Material #2\nf 1 2 3 4", "a.mtl": "newmtl Material #2\n" + statements}
	maps.Copy(all, others)
	return all
}

func materialOf(t *testing.T, statements string, others files) *asset.Material {
	t.Helper()
	return withMaterial(statements, others).model(t).Shapes[0].Surfaces[0].Material
}

func TestFactors(t *testing.T) {
	m := materialOf(t, "KD 1 0.5 0\nTr 0.9\nd -halo 0.6\nNs 250\nKe 3\nPm 0.25", nil)
	equal(t, m.Color, geom.Color{255, 188, 0, 153})
	equal(t, []any{m.Name, m.Alpha, m.Roughness, m.Metallic, m.Emission}, []any{"Material #2", asset.Blend, float32(0.5), float32(0.25), [3]float32{3, 3, 3}})
	for statements, alpha := range map[string]uint8{"Tr 0.8": 51, "Tr 1": 255, "Tr 0": 255, "": 255} {
		equal(t, materialOf(t, statements, nil).Color, geom.Color{255, 255, 255, alpha})
	}
}

func TestTexturesAreFoundAsExportersNameThem(t *testing.T) {
	for statement, file := range map[string]string{
		`Textures\Old  Wall.PNG`:                         "textures/old  wall.png",
		`-blendu on -s 2 2 1 -mm 0 1 -clamp off 2 a.png`: "2 a.png",
		`-o 1 "my wall.png" -bm 2`:                       "my wall.png",
		`C:\Users\ann\art\a.png`:                         "Textures/a.png",
		`maps\\a.png`:                                    "a.png",
		`..\shared\a.png # bricks`:                       "../shared/a.png",
		"t\xfcr #1.png":                                  "tür #1.png",
		"a.png #bricks":                                  "a.png",
	} {
		m, used, warnings, err := withMaterial("Kd 0 0 0\nMAP_KD "+statement, files{file: row(opaque(9, 0, 0))}).read()
		if err != nil || warnings != nil {
			t.Fatal(statement, err, warnings)
		}
		equal(t, used, slices.Sorted(slices.Values([]string{"kit/a.mtl", path.Join("kit", file)})))
		material := m.Shapes[0].Surfaces[0].Material
		equal(t, []uint8{material.Texture.Image.Pixels().Pix[0], material.Color[0]}, []uint8{9, 255})
	}
}

func TestTextureOptionsTurnWithTheVAxis(t *testing.T) {
	m := materialOf(t, "map_Kd -s 2 4 -o 0.5 0.25 -clamp on a.png", files{"a.png": row(opaque(1, 1, 1))})
	// The file's v of 0 is a mesh's 1. It goes to 0.25, which is a mesh's 0.75.
	equal(t, m.UVTransform, [2][3]float32{{2, 0, 0.5}, {0, 4, 0.75 - 4}})
	equal(t, m.Texture.Wrap, [2]asset.Wrap{asset.Clamp, asset.Clamp})
}

func TestLibrariesAreFoundAsExportersNameThem(t *testing.T) {
	const red = "newmtl old  RED\nKd 1 0 0\nmap_Ks shine.png"
	for line, others := range map[string]files{
		"mtllib My Kit.MTL":              {"my kit.mtl": red, "shine.png": ""},
		`mtllib first one.mtl "b c.mtl"`: {"first one.mtl": "", "b c.mtl": red, "shine.png": ""},
		`mtllib .\materials\a.mtl`:       {"materials/a.mtl": red, "materials/shine.png": ""},
		`mtllib D:\export\a.mtl`:         {"a.mtl": red, "shine.png": ""},
		"mtllib renamed.mtl":             {"m.mtl": red, "shine.png": ""},
		"":                               {"M.mtl": red, "shine.png": ""},
	} {
		all := files{"m.obj": line + "\n" + square + "usemtl Old Red\nf 1 2 3 4"}
		maps.Copy(all, others)
		equal(t, all.model(t).Shapes[0].Surfaces[0].Material.Color, geom.RGB(0xff0000))
		_, used, _, _ := all.read()
		equal(t, len(used), len(others))
	}
}

func TestWhatIsMissingIsOneWarning(t *testing.T) {
	for want, all := range map[string]files{
		`materials "gone.mtl": the file is missing`: {"m.obj": "mtllib gone.mtl\nusemtl a\n" + square + "f 1 2 3 4"},
		`"Material #2" is in no MTL`:                withMaterial("", files{"a.mtl": "newmtl other"}),
		`image "gone.png": the file is missing`:     withMaterial("map_Kd gone.png\nnewmtl unused\nmap_Kd lost.png", nil),
		`image "a.png": not a PNG`:                  withMaterial("map_Kd a.png\nmap_d a.png", files{"a.png": "text"}),
		`image "notes.txt": the file is missing`: withMaterial("", files{
			"m.obj": "mtllib ../b.mtl\nusemtl a\n" + square + "f 1 2 3 4", "../b.mtl": "newmtl a\nmap_Kd notes.txt", "../notes.txt": "private",
		}),
	} {
		if _, _, warnings, err := all.read(); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("%v, %q; want %s", err, warnings, want)
		}
	}
}

func TestMapsAreRecastAsGLTFHasThem(t *testing.T) {
	black, white := opaque(0, 0, 0), opaque(255, 255, 255)
	images := files{
		"red.png": row(opaque(200, 0, 0)), "glass.png": row(color.NRGBA{R: 5, A: 100}), "normal.png": row(opaque(128, 128, 255)),
		"step.png": row(black, black, white, white),
	}
	m := materialOf(t, "map_Kd red.png\nmap_d step.png\nmap_Bump -bm 0.5 normal.png\nmap_Pr -imfchan r red.png\nmap_Ke red.png", images)
	equal(t, m.Texture.Image.Pixels().Pix[4:12], []byte{200, 0, 0, 0, 200, 0, 0, 255})
	equal(t, m.NormalMap.Texture.Image.Pixels().Pix, []byte{128, 128, 255, 255})
	equal(t, m.MetalMap.Texture.Image.Pixels().Pix[1], 200)
	equal(t, []any{m.Alpha, m.NormalScale, m.Roughness, m.Metallic, m.Emission}, []any{asset.Mask, float32(0.5), float32(1), float32(0), [3]float32{1, 1, 1}})

	m = materialOf(t, "map_Kd glass.png\nmap_d glass.png\nbump step.png", images)
	equal(t, []any{m.Alpha, m.Texture.Image.Pixels().Pix}, []any{asset.Blend, []byte{5, 0, 0, 100}})
	// The step rises 4 pixels in 2, so its normal is (-2, 0, 1) / sqrt 5.
	equal(t, m.NormalMap.Texture.Image.Pixels().Pix[4:8], []byte{13, 128, 185, 255})
}
