package content

import (
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/job"
)

// lampOnAStand has a triangle in two surfaces that share their positions, and above it a light and a camera.
const lampOnAStand = `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"mesh":0,"translation":[0,100,0],"children":[1]},{"translation":[0,0,200],"camera":0,"extensions":{"KHR_lights_punctual":{"light":0}}}],
"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":10}}],"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point","intensity":1e9,"range":500}]}},
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":0},{"attributes":{"POSITION":0},"mode":3}]}],
"accessors":[{"bufferView":0,"componentType":5121,"type":"VEC3","count":2}],"bufferViews":[{"buffer":0,"byteLength":6}],
"buffers":[{"byteLength":6,"uri":"data:,%00%00%00%64%32%C8"}]}`

func settingsFile(s ImportSettings) *fstest.MapFile {
	return &fstest.MapFile{Data: Meta{ID: "0123456789abcdef", Settings: s}.Encode()}
}

func TestScaleAndUpAxisReachEveryLength(t *testing.T) {
	fsys := fstest.MapFS{"m.gltf": {Data: []byte(lampOnAStand)}, "m.gltf.meta": settingsFile(ImportSettings{scale: 0.01, zUp: true})}
	file, err := loadModel(fsys, "m.gltf", job.Cache{Files: fsys})
	if err != nil {
		t.Fatal(err)
	}
	if _, box := measure(t, file.Model); box != (geom.Box{Min: geom.Vec3{0, 0, -1.5}, Max: geom.Vec3{1, 2, -1}}) {
		t.Errorf("the bounds are %v", box)
	}
	if lamp := file.Model.Nodes[1]; lamp.Matrix.Origin != (geom.Vec3{0, 0, 2}) || lamp.Light.Range != 5 || lamp.Camera.Near != 0.1 {
		t.Errorf("the lamp is at %v with %v and %v", lamp.Matrix.Origin, lamp.Light, lamp.Camera)
	}
}

func TestAnImagesSettingsHoldInModelsUnlessTheirsDiffer(t *testing.T) {
	const tga = "\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x08\x00\x80"
	for _, c := range []struct {
		image, model    ImportSettings
		sharp, compiled bool
	}{
		{},
		{image: ImportSettings{filter: filterSharp, compression: true}, sharp: true, compiled: true},
		{image: ImportSettings{filter: filterSharp}, model: ImportSettings{filter: filterSmooth, compression: true}, compiled: true},
		{model: ImportSettings{filter: filterSharp}, sharp: true},
	} {
		fsys := fstest.MapFS{
			"m.obj": {Data: []byte("v 0 0 0\nusemtl a\np 1")}, "m.mtl": {Data: []byte("newmtl a\nmap_Kd a.tga")}, "a.tga": {Data: []byte(tga)},
			"m.obj.meta": settingsFile(c.model), "a.tga.meta": settingsFile(c.image),
		}
		file, err := loadModel(fsys, "m.obj", job.Cache{Files: fsys})
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Model.Shapes[0].Surfaces[0].Material.Texture; got.Sharp != c.sharp || (got.Image.Pixels().Compiled != nil) != c.compiled {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}

func TestAHalfWrittenOBJDoesNotReplaceTheOneBefore(t *testing.T) {
	const whole = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1"
	fsys := fstest.MapFS{"assets/m.obj": {Data: []byte(whole)}}
	assets := OpenAssets(fsys, func(string) {})
	f := assets.Files()[0]
	before := assets.Reader().Read(f, asset.Reading{})
	if before.Err != nil || before.Value.(*asset.Model).Warnings != nil {
		t.Fatal(before.Err, before.Value)
	}
	for n := range len(whole) {
		fsys[f.Path] = &fstest.MapFile{Data: []byte(whole[:n])}
		if assets.Reader().Read(f, before).Err == nil && whole[n-1] != '\n' {
			t.Errorf("%q was taken as whole", whole[:n])
		}
	}
}
