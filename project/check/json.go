package check

import (
	"regexp"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// withLine matches a file with a line after it, as errors give them.
var withLine = regexp.MustCompile(`^(.*):(\d{1,9})$`)

// JSON returns the problem as `plinth check --json` prints it, on one line.
func (p *Problem) JSON(d *edit.Document) string {
	out := struct {
		Severity string `json:"severity"`
		File     string `json:"file"`
		Line     int    `json:"line,omitzero"`
		Entity   string `json:"entity,omitzero"`
		ID       string `json:"id,omitzero"`
		Message  string `json:"message"`
	}{Severity: "warning", File: p.File, Message: p.Text}
	if p.Error {
		out.Severity = "error"
	}
	if parts := withLine.FindStringSubmatch(p.File); parts != nil {
		out.File = parts[1]
		out.Line, _ = strconv.Atoi(parts[2]) // they are few digits
	}
	if p.File == "" {
		out.File = content.ScenePath(d.Name)
	}
	if p.File == "" && p.Slot != scene.Root {
		out.Entity, out.ID = d.Scene.Path(p.Slot), d.Scene.At(p.Slot).ID.String()
	}
	text, _ := json.Marshal(out, jsontext.AllowInvalidUTF8(true)) // nothing else in it can fail
	return string(text)
}
