package blockout

import (
	"context"
	"fmt"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/navigation"
	"plinth/engine/reach"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/survey"
	"plinth/viewport"
)

var walkColor = geom.RGB(0x38b6ff)

// walk is the way on foot between the ends of a measurement. It is found in the background, one at a time.
type walk struct {
	asked       walkKey
	job         *job.Job
	next, shown *navigation.Path
	speed       float64
}

type walkKey struct {
	mesh     *navigation.Mesh
	from, to geom.Vec3
}

func (w *walk) follow(d *edit.Document, from, to geom.Vec3) {
	if w.job != nil && w.job.Ended() {
		w.shown, w.job = w.next, nil
	}
	size := navigation.DefaultSize
	w.speed = defaultPace
	if walker, t := scene.Find[navigation.Pedestrian](d.Scene.At(reach.PlayerOf(d.World))); t != nil {
		size, w.speed = walker.Gait()
	}
	key := walkKey{survey.Of(d).Navigation.Mesh(size), from, to}
	if w.job != nil || key == w.asked {
		return
	}
	path := new(navigation.Path)
	w.asked, w.next = key, path
	w.job = job.Start(func(context.Context, func(int, int)) error {
		*path = key.mesh.Between(from, to)
		return nil
	}, nil)
}

// defaultPace is a new Walker's, in m/s.
const defaultPace = 4

func (w *walk) text() string {
	switch {
	case w.shown == nil || len(w.shown.Points) == 0:
		return ""
	case !w.shown.Reached:
		return "no way on foot"
	case w.speed == 0:
		return viewport.Metres(geom.Snap(w.shown.Length(), 0.1)) + " on foot"
	}
	return fmt.Sprintf("%s on foot, %.1f s", viewport.Metres(geom.Snap(w.shown.Length(), 0.1)), w.shown.Length()/w.speed)
}

func (w *walk) hint() string {
	if w.text() == "" {
		return ""
	}
	return "   ·   " + w.text()
}

func (w *walk) draw(b *debugdraw.Buffer) {
	if w.text() == "" {
		return
	}
	points := w.shown.Points
	for i := 1; i < len(points) && w.shown.Reached; i++ {
		b.Line(points[i-1], points[i], viewport.Style(walkColor, 2.5))
	}
	b.Text(w.asked.to, w.text(), debugdraw.Style{Color: walkColor, Offset: geom.Vec2{0, 24}, Center: true, Plate: true})
}
