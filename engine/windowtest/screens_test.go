//go:build cgo && linux

package windowtest

import (
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/internal/testproject"
	"plinth/engine/render"
	"plinth/engine/scene"
	"plinth/engine/window"
)

var white, black, grey = geom.RGB(0xffffff), geom.RGB(0), geom.RGB(0x808080)

func plain(c geom.Color) color.NRGBA { return color.NRGBA{c[0], c[1], c[2], 255} }

// room is the scene red or Green Room, on a background.
func room(own color.NRGBA, background geom.Color) pixels {
	return pixels{{50, 50}: own, {150, 150}: testproject.Blue, {150, 50}: plain(background), {50, 150}: plain(background)}
}

func TestASecondWindowShowsTheSameSceneOrAnother(t *testing.T) {
	g := start(t)
	screen := g.openSecond()
	other := g.AddState(g.state.Scene)
	other.Screen, other.Clear = screen, grey
	g.shows(second, room(testproject.Red, grey))
	g.shows(first, room(testproject.Red, white))

	other.Scene = g.startScene("green room")
	g.shows(second, room(testproject.Green, grey))
	g.do("setscene hud") // frees red, and not the blue that both had
	other.Clear = black
	g.shows(second, room(testproject.Green, black))
	g.shows(first, pixels{{100, 100}: testproject.Yellow, {50, 50}: plain(white)})
	if counts := g.Renderer.Counts(); counts.Meshes != 3 || counts.Textures != 3 {
		t.Errorf("%+v", counts)
	}

	g.xdotool("search --name Second windowsize 400 400")
	g.shows(second, pixels{{100, 100}: testproject.Green, {300, 300}: testproject.Blue, {300, 100}: plain(black)})
	screen.Close()
	screen.Close()
	g.do("setscene red")
	g.shows(first, room(testproject.Red, white))
	if len(g.States()) != 1 {
		t.Error("a state outlives its screen")
	}
}

func TestAGamePictureHasWhatIsConcealedAndNoGrid(t *testing.T) {
	g := start(t)
	screen, w := g.openSecond(), g.state.Scene.Level().World
	w.Conceal([]scene.Slot{w.Scene.Slot(2)}, true)
	picture := render.Picture{World: w, View: g.state.Scene.View(geom.Vec2{size, size}), Background: grey}
	g.Renderer.Timing = true
	if stats := screen.Show(picture); stats.Objects != 1 {
		t.Errorf("the editor's picture has %+v", stats)
	}
	picture.Game, picture.Grid = true, 1
	want := room(testproject.Red, grey)
	for x := range size {
		want[image.Pt(x, 110)] = plain(grey)
	}
	g.until(func() string {
		screen.Show(picture)
		return g.differ(second, want) + unless(g.Renderer.GPUTime() > 0, "no time is measured")
	})
}

func TestAnEventOfTheSecondWindowEndsAWaitInTheFirst(t *testing.T) {
	g := start(t)
	screen := g.openSecond()
	g.xdotool("search --name Second windowfocus --sync key k")
	for pressed := false; !pressed; {
		g.Window.Events(0) // may take the second window's events from the system
		g.Window.Events(window.Forever)
		pressed = slices.ContainsFunc(screen.Window.Events(0), func(e input.Event) bool { return e.Key == "K" })
	}
}

func TestScenesShareAWindowSideBySideAndOverOneAnother(t *testing.T) {
	g := start(t)
	right, hud := g.AddState(g.startScene("green room")), g.AddState(g.startScene("hud"))
	g.state.Area = engine.Area{Max: geom.Vec2{0.5, 0.5}}
	right.Area, right.Clear = engine.Area{Min: geom.Vec2{0.5, 0}, Max: geom.Vec2{1, 1}}, grey
	right.Camera = func(size geom.Vec2) geom.View {
		view := right.Scene.View(size)
		view.Pose.Origin[0] = -1
		return view
	}
	hud.Clear = geom.Color{}
	right.PreRender = func(*render.Picture) {
		debugdraw.Global.Point(geom.Vec3{10, 10, 0}, debugdraw.Style{Color: black, Width: 10, Screen: true, View: right.ViewID()})
	}
	g.shows(first, pixels{
		{25, 25}: testproject.Red, {70, 70}: testproject.Blue, {10, 10}: plain(white), {50, 150}: plain(black),
		{150, 50}: testproject.Green, {150, 150}: plain(grey), {110, 10}: plain(black),
		{90, 90}: testproject.Yellow, {110, 110}: testproject.Yellow,
	})
	g.Scenes.Stop(hud.Scene)
	g.shows(first, pixels{{110, 110}: plain(grey)})
}

// glObjects counts the buffers, textures and vertex arrays that the driver has.
func glObjects() (counts [3]int) {
	for name := range uint32(20_000) { // more than a thousand switches can make
		for i, is := range [3]func(uint32) bool{gl.IsBuffer, gl.IsTexture, gl.IsVertexArray} {
			if is(name) {
				counts[i]++
			}
		}
	}
	return counts
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAThousandSwitchesLeakNothing(t *testing.T) {
	g := start(t)
	g.check(g.Scenes.Keep("yellow"))
	run := func(scenes ...string) {
		for _, name := range scenes {
			g.do("setscene " + name)
			g.frames(1)
		}
	}
	run("hud", "green room", "red")
	objects, bytes := glObjects(), heap()
	run(slices.Repeat([]string{"green room", "red"}, 500)...)

	// Red, blue and yellow: four vertices of eight floats, six indices, and a texture with its mipmaps.
	const texture = testproject.TextureSize * testproject.TextureSize * 4 / 3 * 4
	want := render.Counts{Meshes: 3, MeshBytes: 3 * 4 * (4*8 + 6), Textures: 3, TextureBytes: 3 * texture}
	models, after, growth := len(slices.Collect(g.Scenes.Assets.Loaded())), glObjects(), heap()-bytes
	t.Logf("%d models; %+v; buffers, textures and vertex arrays %v then %v; the heap of %d bytes grew by %d", models, g.Renderer.Counts(), objects, after, bytes, growth)
	if g.Renderer.Counts() != want || models != 3 || after != objects || growth > 200<<10 {
		t.Fail()
	}
}
