package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/stage"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// maxPictureSide is in pixels. Drivers for OpenGL 3.3 give at least this much.
const maxPictureSide = 8192

const maxSeconds = 600

type renderCommand struct {
	Project string  `arg:"" help:"The project's folder, or its project.json."`
	Out     string  `arg:"" help:"The PNG file to write."`
	Scene   string  `placeholder:"NAME" help:"The scene; by default the start scene."`
	Camera  string  `placeholder:"TARGET" help:"The entity to look through; by default the first Camera, or else the Walker, or else a view of everything."`
	Seconds float64 `placeholder:"N" help:"Lets particles and clips run for so long first. Nothing else moves."`
	Size    string  `placeholder:"WxH" default:"1280x720" help:"Pixels; by default 1280x720."`
}

func (c *renderCommand) Run() error {
	size, err := parseSize(c.Size)
	if err != nil {
		return usageError{err}
	}
	if !(c.Seconds >= 0 && c.Seconds <= maxSeconds) {
		return usageError{fmt.Errorf("--seconds is %g; expected 0 to %d", c.Seconds, maxSeconds)}
	}
	log := stderrLog()
	w, err := workspace.OpenReadOnly(c.Project, log, job.Block)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.Switch(cmp.Or(c.Scene, w.Scenes.WantedStart(), w.Scenes.Start())); err != nil {
		return err
	}
	view, err := c.view(w.Current, size, log)
	if err != nil {
		return err
	}
	if err := w.Current.PreviewFor(c.Seconds); err != nil {
		return err
	}
	warnOfTroubles(w.Current.World, log)
	picture, err := renderStill(w.Current.World, view, log)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(c.Out, file.Bytes(), 0o666)
}

func warnOfTroubles(w *world.World, log *slog.Logger) {
	problems := map[string]bool{}
	for slot := range w.Scene.All() {
		for _, err := range append(renderable.Of(w).ImageProblems(slot), renderable.Of(w).Problem(slot)) {
			if err != nil {
				problems[err.Error()] = true
			}
		}
	}
	for _, text := range slices.Sorted(maps.Keys(problems)) {
		log.Warn(text)
	}
}

func parseSize(text string) (size geom.Vec2, err error) {
	width, height, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	for i, digits := range [2]string{width, height} {
		n, err := strconv.Atoi(strings.TrimSpace(digits))
		if err != nil || n < 1 || n > maxPictureSide {
			return size, fmt.Errorf("--size is %q; expected a width and a height from 1 to %d, such as 1920x1080", text, maxPictureSide)
		}
		size[i] = float64(n)
	}
	return size, nil
}

func (c *renderCommand) view(d *edit.Document, size geom.Vec2, log *slog.Logger) (geom.View, error) {
	if c.Camera != "" {
		slot, err := d.MatchOne(c.Camera)
		if err != nil {
			return geom.View{}, err
		}
		if scene.Get[component.Camera](d.Scene.At(slot)) == nil {
			return geom.View{}, fmt.Errorf("%s has no Camera to look through", d.Scene.Path(slot))
		}
		return d.World.CameraView(slot, size), nil
	}
	view, ok := play.CameraView(d.World, size)
	if !ok {
		view, ok = play.Start(d.World.Fork(), new(input.Actions), log).View(size)
	}
	if !ok {
		view = stage.Overview(d.World, renderable.Of(d.World).Bounds(), size)
	}
	return view, nil
}
