package thumbnail

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

var red, blue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}

func TestAModelFillsThePictureAndItsNearSideHidesTheRest(t *testing.T) {
	ball := func(c uint32, size float64) asset.Submesh {
		model, _ := asset.NewLibrary(nil).Model(asset.Primitive("sphere"))
		p := asset.Submesh{Surface: model.Shapes[0].Surfaces[0], Matrix: geom.Affine{Axes: [3]geom.Vec3{{size}, {0, size}, {0, 0, size}}, Origin: geom.Vec3{500, 0, 0}}}
		p.Material = asset.Plain(geom.RGB(c))
		p.Material.Unlit = true
		return p
	}
	picture := OfSubmeshes([]asset.Submesh{ball(0xff0000, 30), ball(0x0000ff, 20)})
	for x, want := range map[int]color.NRGBA{Size / 2: red, Size / 10: red, Size / 32: background} { // the margin is 6%
		if got := picture.NRGBAAt(x, Size/2); got != want {
			t.Errorf("at %d: got %v, want %v", x, got, want)
		}
	}
	if got := OfSubmeshes(nil).NRGBAAt(Size/2, Size/2); got != background {
		t.Errorf("an empty model is %v", got)
	}
}

func TestAnImageKeepsItsShape(t *testing.T) {
	wide := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	wide.SetNRGBA(0, 0, red)
	wide.SetNRGBA(1, 0, blue)
	picture := Of(&asset.Texture{Image: asset.NewImage(wide)})
	for p, want := range map[image.Point]color.NRGBA{{0, Size / 4}: red, {Size - 1, Size / 2}: blue, {0, Size/4 - 1}: background} {
		if got := picture.NRGBAAt(p.X, p.Y); got != want {
			t.Errorf("at %v: got %v, want %v", p, got, want)
		}
	}
}

type memory map[string][]byte

func (m memory) ReadUserFile(name string) ([]byte, error) {
	if m[name] == nil {
		return nil, fs.ErrNotExist
	}
	return m[name], nil
}

func (m memory) WriteUserFile(name string, data []byte) error {
	m[name] = data
	return nil
}

func TestAPictureIsPaintedOnceForEachVersionAndTheLastGoodOneStays(t *testing.T) {
	store, woken, paints := memory{}, make(chan struct{}, 1), 0
	get := func(c *Cache, version string, failure error) Thumbnail {
		s := Subject{"a", version, func() (*image.NRGBA, error) {
			paints++
			return blank(Size), failure
		}}
		c.Get(s)
		<-woken
		return c.Get(s)
	}
	open := func() *Cache { return NewCache(store, func() { woken <- struct{}{} }) }
	get(open(), "1", nil)
	c := open()
	stored := get(c, "1", nil).Picture
	if paints != 1 || stored.NRGBAAt(0, 0) != background {
		t.Errorf("the next run made it %d paints", paints)
	}
	if broken := get(c, "2", errors.New("cut short")); broken.Picture != stored || broken.Err == nil {
		t.Errorf("when it is damaged: %v", broken.Err)
	}
	if fixed := get(c, "3", nil); fixed.Picture == stored || fixed.Err != nil {
		t.Errorf("when it is fixed: %v", fixed.Err)
	}
}
