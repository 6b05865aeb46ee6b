//go:build cgo

// Command bareloop measures the floor under a frame: the time to clear, draw a
// view's triangles and swap, with nothing else. What is in view is found and
// uploaded before the clock starts.
//
//	bareloop PROJECT SCENE WIDTH HEIGHT < cameras
//
// Each line of input is EX EY EZ AX AY AZ FAR, and gives a line of milliseconds.
// The viewport of WIDTH by HEIGHT lies in a window of 1600 by 900.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/world"
)

func init() { runtime.LockOSThread() }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: bareloop PROJECT SCENE WIDTH HEIGHT < cameras")
	}
	folder := os.DirFS(os.Args[1])
	assets := content.OpenAssets(folder, func(warning string) { log.Print(warning) }).Library
	w := world.New(must(content.ReadScene(folder, os.Args[2])).Scene, assets)
	width, height := must(strconv.Atoi(os.Args[3])), must(strconv.Atoi(os.Args[4]))

	must(0, glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	window := must(glfw.CreateWindow(1600, 900, "Bare loop", nil, nil))
	window.MakeContextCurrent()
	must(0, gl.Init())
	d := newDrawer(w)
	gl.Viewport(0, 0, int32(width), int32(height))
	for {
		var eye, at geom.Vec3
		view := geom.View{FOV: 60, Near: 0.05, Size: geom.Vec2{float64(width), float64(height)}}
		if _, err := fmt.Scan(&eye[0], &eye[1], &eye[2], &at[0], &at[1], &at[2], &view.Far); err != nil {
			return
		}
		back := geom.Unit(eye.Sub(at))
		right := geom.Unit(geom.Axis(1).Cross(back))
		view.Pose = geom.Affine{Axes: [3]geom.Vec3{right, back.Cross(right), back}, Origin: eye}
		d.load(&view)
		glfw.PollEvents()
		gl.Finish()
		start := time.Now()
		d.draw()
		window.SwapBuffers()
		gl.Finish()
		fmt.Println(time.Since(start).Seconds() * 1000)
	}
}
