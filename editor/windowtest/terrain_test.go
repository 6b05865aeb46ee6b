//go:build cgo && linux

package windowtest

import (
	"image/color"
	"math"
	"testing"

	_ "plinth/editor/plugins" // its commands
	"plinth/engine/renderable"
)

// mesa is 10 m of ground, with a top that is 2 m high and 1.5 m in radius round x = -2.
const mesa = "add terrain; set Terrain.size 10; set Terrain.resolution 50; set Terrain.height 0; set Terrain.mottle 0; " +
	"sculpt flatten -2 2 0 --radius 1.5 --hardness 1; "

func TestATerrainShowsItsLayersInSolidAndLitMode(t *testing.T) {
	s := newStudio(t)
	s.writeImage("bands.png", color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255})
	s.do(mesa + `set Terrain.layers [{"where":"everywhere","texture":"bands.png","tile":5},{"where":"above","height":1,"color":"#00ff00"}]; add sun; set Transform.rotation -90 0 0`)
	for _, s.Shading = range []renderable.Shading{renderable.SolidShading, renderable.LitShading} {
		s.draw()
		for p, channel := range map[vec]int{{-2, 2, 0}: 1, {1.2, 0, 3}: 0, {3.7, 0, 3}: 2, {-3.7, 0, -3}: 0} {
			c := s.seen(p[0], p[1], p[2])
			for i, level := range [3]uint8{c.R, c.G, c.B} {
				if i == channel && level < 200 || i != channel && level > 60 {
					t.Errorf("in %s mode %v is %v", s.Shading, p, c)
				}
			}
		}
	}
}

func TestATerrainCastsAndTakesShadows(t *testing.T) {
	s := newStudio(t)
	s.do(mesa + `set Terrain.layers [{"where":"everywhere","color":"#ffffff"}]; add cube; move 0 2 3.5; add sun; set Transform.rotation -45 -90 0`)
	s.expectGrey("behind the mesa", vec{0.5, 0, 0}, 0)
	s.expectGrey("behind the cube", vec{2, 0, 3.5}, 0)
	s.expectGrey("in the open", vec{3, 0, -3}, facing*math.Sqrt(0.5))
	s.expectGrey("on top", vec{-2, 2, 0}, facing*math.Sqrt(0.5))
}
