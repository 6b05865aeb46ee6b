package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"plinth/engine/content"
	"plinth/internal/spelling"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// Project returns the problems that lie in no scene's entities. It reads no file, but for a shader or a preview's model the first time.
func Project(w *workspace.Workspace) (problems []Problem) {
	problems = fileConflicts(w)
	for _, name := range slices.Sorted(maps.Keys(w.Scenes.Broken())) {
		problems = append(problems, inFile(content.ScenePath(name), w.Scenes.Broken()[name].Error(), true))
	}
	for _, problem := range w.FileProblems() {
		if problem.Err != nil {
			problems = append(problems, inFile(problem.Path, problem.Err.Error(), true))
		}
		if problem.Comments {
			problems = append(problems, inFile(problem.Path, "has comments, which saving a change to it will drop", false))
		}
	}
	problems = append(problems, definitionProblems(w)...)
	problems = append(problems, playtestFiles(w)...)
	problems = append(problems, shaderProblems(w.Project.Assets)...)
	for _, problem := range w.Project.Catalog().Warnings {
		problems = append(problems, inFile("assets", problem, true))
	}
	if wanted := w.Scenes.WantedStart(); wanted != "" && !spelling.Same(wanted, w.Scenes.Start()) {
		p := inFile(content.ProjectPath, fmt.Sprintf("the start scene %q does not exist", wanted), true)
		p.Fixes = []Fix{{Title: "Start with this scene", Command: "startscene"}}
		problems = append(problems, p)
	}
	return append(problems, Git(w.Project.Git())...)
}

// Git returns the problems of a project's repository.
func Git(state project.GitState) (problems []Problem) {
	for _, path := range state.Unmerged {
		problems = append(problems, inFile(path, "git could not run Plinth to merge it, so it may hold only your side; run `plinth setup-git`, then `git checkout --merge` on this file", true))
	}
	if state.LacksSetup {
		p := inFile("git", "this clone does not merge the project's files by entity and field", false)
		p.Fixes = []Fix{{Title: "Set up git", Tip: "runs plinth setup-git, which registers the merge and diff drivers in this clone", Command: "setup-git"}}
		problems = append(problems, p)
	}
	return problems
}

// inFile takes the file, and the line, from the front of text if they are there.
func inFile(file, text string, isError bool) Problem {
	if where, rest, ok := strings.Cut(text, ": "); ok && strings.HasPrefix(where, file) {
		file, text = where, rest
	}
	return Problem{Error: isError, File: file, Text: text}
}

// Line returns the problem as `plinth check` prints it, on one line whatever names hold.
func (p *Problem) Line(d *edit.Document) string {
	where := p.Where(d)
	if p.File == "" {
		where = content.ScenePath(d.Name) + ": " + where
	}
	line := "warning: " + where + ": " + p.Text
	if p.Error {
		line = "error: " + where + ": " + p.Text
	}
	var escaped strings.Builder
	for _, r := range line {
		if unicode.IsControl(r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
