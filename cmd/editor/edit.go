package main

type editCommand struct {
	Project string  `arg:"" optional:"" help:"The project's folder, or its project.json. Without it, the start page shows."`
	Scene   string  `placeholder:"NAME" help:"The scene to open."`
	Script  string  `placeholder:"FILE|-" help:"Console commands to run in the window, one to a frame."`
	Scale   float64 `placeholder:"N" env:"PLINTH_SCALE" help:"The display scale, from 0.5 to 4. By default it is the system's."`
}
