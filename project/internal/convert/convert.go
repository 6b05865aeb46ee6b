// Package convert makes GLB files of the models that Plinth cannot read itself, by running other programs.
// It writes only into the folder that it is given, and never lets a program run scripts from a model.
package convert

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Result is what has become of one source.
type Result struct {
	File string // the GLB, which names its textures as the source does
	With string // the program that made it
	Err  error  // it does not name the source
}

// job is one file for a converter.
type job struct {
	Source string `json:"source"`
	Output string `json:"output"`

	result *Result
	fbx    *fbxHeader // or nil
}

// converter runs jobs, and calls done once for each, unless it is cancelled.
type converter struct {
	name string
	find func() (program string, err error)
	run  func(ctx context.Context, program string, jobs []*job, done func(*job, error))
}

// Files converts each source, by the system's own path, into a folder. It fails only if it is cancelled.
func Files(ctx context.Context, sources []string, folder string, progress func(done, total int)) ([]Result, error) {
	results, finished := make([]Result, len(sources)), 0
	choices := map[*job][]*converter{}
	var pending []*job
	for i, source := range sources {
		j := &job{Source: source, Output: filepath.Join(folder, strconv.Itoa(i)+".glb"), result: &results[i]}
		choices[j], j.result.Err = j.converters()
		if j.result.Err == nil {
			pending = append(pending, j)
		}
	}
	for len(pending) > 0 && ctx.Err() == nil {
		c := choices[pending[0]][0]
		var batch, later []*job
		for _, j := range pending {
			if choices[j][0] == c {
				batch = append(batch, j)
			} else {
				later = append(later, j)
			}
		}
		program, _ := c.find() // it was chosen for being there
		c.run(ctx, program, batch, func(j *job, err error) {
			if err == nil {
				*j.result = Result{File: j.Output, With: c.name}
			} else if j.result.Err == nil {
				j.result.Err = fmt.Errorf("%s cannot convert it: %w", c.name, err)
			}
			choices[j] = choices[j][1:]
			if err != nil && len(choices[j]) > 0 && !errors.Is(err, errTooSlow) {
				later = append(later, j)
				return
			}
			finished++
			progress(finished, len(sources))
		})
		pending = later
	}
	return results, ctx.Err()
}

// converters lists those that are installed and get the file right, the best first.
func (j *job) converters() (found []*converter, err error) {
	var able []*converter
	switch strings.ToLower(filepath.Ext(j.Source)) {
	case ".blend":
		able = []*converter{&blender}
	case ".dae":
		able = []*converter{&assimp, &blender}
	case ".fbx":
		text, err := os.ReadFile(j.Source)
		if err != nil {
			return nil, err
		}
		if j.fbx, err = readFBXHeader(text); err != nil {
			return nil, err
		}
		able = []*converter{&blender, &assimp}
		if !j.fbx.binary || j.fbx.geometric {
			able = able[1:]
		}
	default:
		able = []*converter{&dracoDecoder}
	}
	var lacking []string
	for _, c := range able {
		if _, err := c.find(); err != nil {
			lacking = append(lacking, err.Error())
		} else {
			found = append(found, c)
		}
	}
	if found == nil {
		return nil, &MissingError{strings.Join(lacking, "; or ")}
	}
	return found, nil
}

// MissingError is why a file cannot be converted on this machine.
type MissingError struct{ remedy string }

func (e *MissingError) Error() string { return "to convert it, " + e.remedy }
