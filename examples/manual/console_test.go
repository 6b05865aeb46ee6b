package manual

import (
	"log/slog"
	"os"

	"plinth/editor/command"
	"plinth/engine/job"
	"plinth/project"
	"plinth/project/workspace"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// inNewProject runs console lines in a new project. What they print and any warnings go to the standard output.
func inNewProject(lines string) {
	dir, log := must(os.MkdirTemp("", "plinth-manual")), slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{Level: slog.LevelWarn}))
	defer func() { check(os.RemoveAll(dir)) }()
	check(project.Create(dir))
	w, s := must(workspace.Open(dir, log, job.Block)), command.NewSession(os.Stdout, log)
	defer w.Close()
	check(s.Enter(w, ""))
	check(s.Run(lines))
}
