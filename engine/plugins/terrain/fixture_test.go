package terrain_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/terrain"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

type vec = geom.Vec3

// images are assets whose IDs are their paths.
type images map[asset.ID]image.Image

func (images) Trace(string) asset.ID { return "" }

func (all images) Read(f asset.File, _ asset.Reading) asset.Reading {
	picture, file := all[f.ID], new(bytes.Buffer)
	if err := png.Encode(file, picture); err != nil {
		return asset.Reading{Err: err}
	}
	pixels := image.NewNRGBA(picture.Bounds())
	draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	decoded := asset.NewImage(pixels)
	decoded.File = func() ([]byte, error) { return file.Bytes(), nil }
	return asset.Reading{Value: &asset.Texture{Image: decoded}}
}

// land is a world of one terrain, which at first is 64 m of flat ground in 1 m quads: four chunks.
type land struct {
	testing.TB
	*world.World
}

const slot scene.Slot = 1

func newLand(t testing.TB, all images, change func(*terrain.Terrain)) land {
	assets := asset.Open(all, func(string) {})
	var files []asset.File
	for id := range all {
		files = append(files, asset.File{ID: id, Path: string(id), Kind: asset.ImageKind})
	}
	assets.SetFiles(files)
	flat := func(t *terrain.Terrain) { t.Size, t.Resolution, t.Height, t.Mottle = 64, 64, 0, 0 }
	s, _ := scene.Load(nil, []*scene.Entity{rig.Entity("Land", vec{}, rig.With(terrain.Type, flat, change))})
	return land{t, world.New(s, assets)}
}

func asItIs(*terrain.Terrain) {}

func hilly(t *terrain.Terrain) { t.Height = 10 }

func (l land) check(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l land) terrain() *terrain.Terrain { return scene.Get[terrain.Terrain](l.Scene.At(slot)) }

func (l land) put(change func(*scene.Entity)) {
	tx, e := l.Scene.Begin(), l.Scene.At(slot).Copy()
	change(e)
	l.check(tx.Put(slot, e))
	l.Follow(tx.Commit())
}

// set hands change a copy that shares its layers and its sculpting.
func (l land) set(change func(*terrain.Terrain)) {
	t := *l.terrain()
	change(&t)
	l.put(func(e *scene.Entity) { e.Set(terrain.Type, &t) })
}

func (l land) begin(b terrain.Brush) *terrain.Stroke {
	s, err := l.terrain().BeginStroke(b, l.Matrix(slot), l.Assets)
	l.check(err)
	return s
}

func (l land) show(s *terrain.Stroke) {
	l.set(func(t *terrain.Terrain) { l.check(s.Apply(t)) })
}

func (l land) stroke(b terrain.Brush, points ...vec) {
	s := l.begin(b)
	for _, p := range points {
		s.To(p)
	}
	l.show(s)
}

func raise(radius, amount float64) terrain.Brush {
	return terrain.Brush{Mode: terrain.Raise, Radius: radius, Amount: amount}
}

// height is where a ray from above meets the ground, in the world.
func (l land) height(x, z float64) float64 {
	hit, ok := renderable.Of(l.World).Raycast(geom.Ray{Origin: vec{x, 1000, z}, Dir: vec{0, -1, 0}}, math.Inf(1), func(scene.Slot) bool { return true })
	l.Helper()
	if !ok {
		l.Fatalf("there is no ground at %g, %g", x, z)
	}
	return hit.Point[1]
}

// expect takes points of the ground.
func (l land) expect(within float64, points ...vec) {
	l.Helper()
	for _, p := range points {
		if got := l.height(p[0], p[2]); math.Abs(got-p[1]) > within {
			l.Errorf("at %g, %g the height is %.7g, want %.7g", p[0], p[2], got, p[1])
		}
	}
}

const millimetre = 0.001

func (l land) meshes() (all []*mesh.Mesh) {
	for sub := range renderable.Of(l.World).Submeshes(slot) {
		all = append(all, sub.Mesh)
	}
	return all
}

// slope is a height map that rises evenly toward +X.
func slope() images {
	picture := image.NewGray(image.Rect(0, 0, 2, 1))
	picture.Pix[1] = 255
	return images{"slope.png": picture}
}
