package convert

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// timeLimit is for one file.
var timeLimit = 5 * time.Minute

var errTooSlow = errors.New("it was stopped at the limit of 5 minutes")

// answerMark begins the line by which a batch tells that its next job has ended. Any error follows it.
const answerMark = "plinth-converted:"

// runBatch runs one process for all the jobs, which start gets in a JSON file. If that dies on one, another goes on with the rest.
func runBatch(ctx context.Context, jobs []*job, done func(*job, error), start func(ctx context.Context, list string) *exec.Cmd) {
	for len(jobs) > 0 && ctx.Err() == nil {
		list := filepath.Join(filepath.Dir(jobs[0].Output), "jobs.json")
		text, err := json.Marshal(jobs)
		if err == nil {
			err = os.WriteFile(list, text, 0o600)
		}
		if err == nil {
			err = watch(ctx, func(ctx context.Context) *exec.Cmd { return start(ctx, list) }, func(failure error) {
				if len(jobs) > 0 {
					done(jobs[0], failure)
					jobs = jobs[1:]
				}
			})
		}
		if len(jobs) > 0 && ctx.Err() == nil {
			done(jobs[0], cmp.Or(err, errors.New("it ended without a result")))
			jobs = jobs[1:]
		}
	}
}

// watch runs a process, and stops it if the time limit passes between two answers. Its error has the last line that it printed.
func watch(ctx context.Context, start func(context.Context) *exec.Cmd, answer func(error)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	limit := time.AfterFunc(timeLimit, func() { stop(errTooSlow) })
	defer limit.Stop()
	c := start(ctx)
	out, err := c.StdoutPipe()
	if err != nil {
		return err
	}
	c.Stderr = c.Stdout
	if err := c.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = out.Close() })() // a child of the process may hold it open
	last := ""
	for lines := bufio.NewReader(out); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		_, failure, answered := strings.Cut(strings.TrimSpace(line), answerMark)
		switch {
		case !answered:
			last = cmp.Or(strings.TrimSpace(line), last)
			continue
		case failure == "":
			answer(nil)
		default:
			answer(fmt.Errorf("%.300s", failure))
		}
		limit.Reset(timeLimit)
	}
	if err := c.Wait(); err != nil {
		return cmp.Or(context.Cause(ctx), fmt.Errorf("%.300s (%w)", last, err))
	}
	return nil
}
