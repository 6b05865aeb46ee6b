// Package testproject is a small project in memory, for the engine's tests.
package testproject

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/content"
)

// The colours of the models' textures.
var (
	Red    = color.NRGBA{255, 0, 0, 255}
	Green  = color.NRGBA{0, 255, 0, 255}
	Blue   = color.NRGBA{0, 0, 255, 255}
	Yellow = color.NRGBA{255, 255, 0, 255}
)

// TextureSize is the pixels to a side of each model's texture.
const TextureSize = 64

// New has four models, named for their colours, each an unlit square of 1 m that faces +Z. The cameras
// of its scenes see 4 m from top to bottom. The scenes are:
//
//	red        the start scene: red up and to the left of the middle, blue down and to the right
//	Green Room the same with green for red
//	hud        yellow, in the middle
//	door       has no camera, and a Trigger that swings round in three steps and switches to Green Room
func New() fstest.MapFS {
	files := fstest.MapFS{content.ProjectPath: {Data: content.Project{Name: "Test", StartScene: "red"}.Encode()}}
	for name, c := range map[string]color.NRGBA{"red": Red, "green": Green, "blue": Blue, "yellow": Yellow} {
		files[path(name)] = &fstest.MapFile{Data: square(c)}
	}
	const camera = `"Transform":{"position":[0,0,5]},"Camera":{"projection":"orthographic","size":4}`
	AddScene(files, "red", camera, Model("red", -1, 1), Model("blue", 1, -1))
	AddScene(files, "Green Room", camera, Model("green", -1, 1), Model("blue", 1, -1))
	AddScene(files, "hud", camera, Model("yellow", 0, 0))
	AddScene(files, "door", Model("red", -3, 0),
		`"Spin":{"speed":3600},"Trigger":{"center":[3,0,0],"by":"0000000000000001","enter":[{"do":"scene","scene":"green room"}]}`)
	return files
}

func path(model string) string { return "assets/" + model + ".gltf" }

// ID is that of a model.
func ID(model string) asset.ID { return content.AssetID(path(model), "") }

// Model returns the components of an entity that shows a model.
func Model(name string, x, y float64) string {
	return fmt.Sprintf(`"Transform":{"position":[%v,%v,0]},"Model":{"asset":%q}`, x, y, ID(name))
}

// AddScene writes a scene with an entity for each text of components. They are E1, with the ID 1, and so on.
func AddScene(files fstest.MapFS, name string, components ...string) {
	var entities, assets []string
	for i, c := range components {
		entities = append(entities, fmt.Sprintf(`"%016x":{"name":"E%d","order":"a%d","components":{%s}}`, i+1, i+1, i, c))
	}
	for _, model := range []string{"red", "green", "blue", "yellow"} {
		if strings.Contains(strings.Join(components, ""), string(ID(model))) {
			assets = append(assets, fmt.Sprintf("%q:%q", ID(model), path(model)))
		}
	}
	files[content.ScenePath(name)] = &fstest.MapFile{Data: fmt.Appendf(nil,
		`{"format":"plinth-scene","version":1,"settings":{"Sky":{"kind":"none"},"Post":{"antiAliasing":false}},"assets":{%s},"entities":{%s}}`, strings.Join(assets, ","), strings.Join(entities, ","))}
}

func square(c color.NRGBA) []byte {
	texture := image.NewNRGBA(image.Rect(0, 0, TextureSize, TextureSize))
	draw.Draw(texture, texture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var picture, vertices bytes.Buffer // writing to them cannot fail
	_ = png.Encode(&picture, texture)
	_ = binary.Write(&vertices, binary.LittleEndian, []float32{-.5, -.5, 0, .5, -.5, 0, -.5, .5, 0, .5, .5, 0, 0, 1, 1, 1, 0, 0, 1, 0})
	return fmt.Appendf(nil, `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"extensions":{"KHR_materials_unlit":{}}}],
"textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,%s"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},{"bufferView":0,"byteOffset":48,"componentType":5126,"count":4,"type":"VEC2"}],
"bufferViews":[{"buffer":0,"byteLength":80}],"buffers":[{"byteLength":80,"uri":"data:application/octet-stream;base64,%s"}]}`,
		base64.StdEncoding.EncodeToString(picture.Bytes()), base64.StdEncoding.EncodeToString(vertices.Bytes()))
}
