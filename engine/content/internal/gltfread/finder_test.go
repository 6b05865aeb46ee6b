package gltfread

import (
	"fmt"
	"testing"
)

func TestURIsAsExportersWriteThem(t *testing.T) {
	for uri, file := range map[string]string{
		"a%20b.png":                     "kit/m/a b.png",
		"a b.png":                       "kit/m/a b.png",
		"a%20c.png":                     "kit/m/a%20c.png",
		"100%.png":                      "kit/m/100%.png",
		"a#1+2.png":                     "kit/m/a#1+2.png",
		"T%C3%9Cr.png":                  "kit/m/tür.png",
		`Textures\Wall.PNG`:             "kit/m/textures/wall.png",
		"./x/../y//a.png":               "kit/m/y/a.png",
		`..\Shared\a.png`:               "kit/shared/a.png",
		"../../A.png":                   "a.png",
		"../../../../art/a.png":         "kit/m/a.png",
		`C:\Users\ann\a.png`:            "kit/m/Textures/a.png",
		`\\studio\art\a.png`:            "kit/m/a.png",
		"file:///home/ann/my%20a.png":   "kit/m/my a.png",
		"https://example.invalid/a.png": "kit/m/a.png",
	} {
		m, used, warnings := files{"kit/m/m.gltf": triangle().textured(uri).gltf(), file: pixel(9)}.read(t, "kit/m/m.gltf")
		equal(t, used, []string{file})
		equal(t, warnings, nil)
		equal(t, firstSurface(m).Material.Texture.Image.Pixels().Pix[0], 9)
	}
}

func TestExactSpellingWinsAndEveryOtherIsTried(t *testing.T) {
	all := files{"m": triangle().textured("t/a.png").gltf(), "T/b.png": nil, "t/A.png": pixel(1)}
	_, used, _ := all.read(t, "m")
	equal(t, used, []string{"t/A.png"})
	all["t/a.png"] = pixel(2)
	_, used, _ = all.read(t, "m")
	equal(t, used, []string{"t/a.png"})
}

func TestAbsolutePathsAndOtherPeoplesFilesAreNotFollowed(t *testing.T) {
	for _, uri := range []string{"/art/a.png", "file:///art/a.png", "../notes.txt", "..", "."} {
		_, used, warnings := files{"kit/m": triangle().textured(uri).gltf(), "art/a.png": pixel(1), "notes.txt": nil}.read(t, "kit/m")
		equal(t, len(used), 0)
		mentions(t, fmt.Sprint(warnings), "missing")
	}
}

func TestEveryContainerAndBufferSource(t *testing.T) {
	f := triangle()
	escaped := "data:,"
	for _, b := range f.data {
		escaped += fmt.Sprintf("%%%02x", b)
	}
	for name, data := range map[string][]byte{
		"binary.gltf":   f.glb(),
		"trailing.glb":  append(f.glb(), "extra bytes"...),
		"text.glb":      f.gltf(),
		"bom.gltf":      append([]byte("\ufeff"), f.gltf()...),
		"escaped.gltf":  f.text(escaped),
		"external.gltf": f.text("Data.BIN"),
	} {
		m, _, _ := files{name: data, "data.bin": f.data}.read(t, name)
		equal(t, firstSurface(m).Mesh.Positions, [][3]float32{{}, {1, 0, 0}, {0, 1, 0}})
	}
}
