package content

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Where playtests are, and what they may hold.
const (
	PlaytestFolder = "playtests"
	playtestSuffix = ".playtest.json"
	// MaxPlaytestSteps is an hour's.
	MaxPlaytestSteps = 216_000
	// RouteStride is the steps from one point of a route to the next.
	RouteStride = 6
)

var playtestFormat = format{"plinth-playtest", 1, 32 << 20}

// PlaytestPath returns where the playtest of that name is.
func PlaytestPath(name string) string { return PlaytestFolder + "/" + name + playtestSuffix }

// PlaytestName undoes PlaytestPath. It is empty for any other file.
func PlaytestName(file string) string {
	name, ok := strings.CutSuffix(path.Base(file), playtestSuffix)
	if !ok || path.Dir(file) != PlaytestFolder || strings.HasPrefix(name, ".") {
		return ""
	}
	return name
}

// Playtest is a recorded play.
type Playtest struct {
	Steps int
	// Start, unless nil, is where the player was put first, as by Play from here.
	Start  *PlayerStart
	Goals  []ReachedGoal
	Input  input.Tape
	Visits []Visit // at least one

	Comments bool // the text had comments, which are not kept
	unknown  []schema.Unknown
}

// PlayerStart is an entity's place in its parent's space.
type PlayerStart struct {
	Entity   scene.ID  `json:"entity"`
	Position geom.Vec3 `json:"position"`
	Rotation geom.Vec3 `json:"rotation"`
}

// ReachedGoal is a Goal, and how many steps it took.
type ReachedGoal struct {
	Entity scene.ID `json:"entity"`
	Name   string   `json:"name"`
	Step   int      `json:"step"`
}

// Visit is one run of a scene.
type Visit struct {
	Scene string
	Step  int         // that it began with
	Route []geom.Vec3 // of the player, after every RouteStride steps
}

// storedRecording is one member of the file, since half of one recording and half of another would be none.
type storedRecording struct {
	Steps  int               `json:"steps"`
	Start  *PlayerStart      `json:"start,omitempty"`
	Goals  []ReachedGoal     `json:"goals"`
	Input  map[string]string `json:"input"`
	Visits []storedVisit     `json:"scenes"`
}

type storedVisit struct {
	Scene string `json:"scene"`
	Step  int    `json:"step"`
	Route string `json:"route"`
}

var storedIDs = json.JoinOptions(
	json.WithMarshalers(json.MarshalFunc(func(id scene.ID) ([]byte, error) { return fmt.Appendf(nil, `"%016x"`, uint64(id)), nil })),
	json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, id *scene.ID) error {
		n, err := strconv.ParseUint(strings.Trim(string(text), `"`), 16, 64)
		*id = scene.ID(n)
		return err
	})),
)

// DecodePlaytest reads the text of the file that errors call name.
func DecodePlaytest(name string, data []byte) (p *Playtest, err error) {
	comments, err := playtestFormat.decode(name, data, func(r *reader) error {
		p = new(Playtest)
		return playtestFormat.read(r, func(key []byte) error {
			if string(key) != "recording" {
				return r.keep(&p.unknown, "", key)
			}
			var stored storedRecording
			if err := json.UnmarshalDecode(r.in, &stored, storedIDs); err != nil {
				if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
					err = fmt.Errorf("%s is not as Plinth writes it", strings.ReplaceAll(strings.TrimPrefix(string(wrong.JSONPointer), "/"), "/", "."))
				}
				return err
			}
			return p.take(&stored)
		})
	})
	if err != nil {
		return nil, err
	}
	if p.Visits == nil {
		return nil, fmt.Errorf(`%s: there is no "recording" of any scene; record the playtest again`, name)
	}
	p.Comments = comments
	return p, nil
}

func (p *Playtest) take(stored *storedRecording) error {
	if stored.Steps < 0 || stored.Steps > MaxPlaytestSteps {
		return fmt.Errorf("steps is %d; expected from 0 to %d, which is an hour", stored.Steps, MaxPlaytestSteps)
	}
	p.Steps, p.Start, p.Goals, p.Input.Changes = stored.Steps, stored.Start, stored.Goals, map[string][]input.Change{}
	for action, text := range stored.Input {
		last := 0
		for word := range strings.FieldsSeq(text) {
			when, what, _ := strings.Cut(word, "=")
			step, badStep := strconv.Atoi(when)
			value, badValue := strconv.ParseFloat(what, 64)
			if cmp.Or(badStep, badValue) != nil || step < last || !(value >= 0 && value <= schema.Limit) {
				return fmt.Errorf("the input of %.40q has %.40q; expected STEP=AMOUNT, with the steps in order", action, word)
			}
			p.Input.Changes[action], last = append(p.Input.Changes[action], input.Change{Step: step, Value: value}), step
		}
	}
	for _, v := range stored.Visits {
		visit := Visit{Scene: v.Scene, Step: v.Step}
		for point := range strings.FieldsFuncSeq(v.Route, func(r rune) bool { return r == ',' }) {
			numbers, err := schema.ParseNumbers(point, 3)
			if err != nil {
				return fmt.Errorf("the route in %.40q: %w", v.Scene, err)
			}
			visit.Route = append(visit.Route, geom.Vec3(numbers))
		}
		p.Visits = append(p.Visits, visit)
	}
	return nil
}

// Encode returns the file's text. Routes are rounded to centimetres.
func (p *Playtest) Encode() []byte {
	stored := storedRecording{Steps: p.Steps, Start: p.Start, Goals: p.Goals, Input: map[string]string{}}
	for action, changes := range p.Input.Changes {
		var text []byte
		for _, c := range changes {
			text = fmt.Appendf(text, "%d=%g ", c.Step, c.Value)
		}
		stored.Input[action] = strings.TrimSpace(string(text))
	}
	centimetres := func(x float64) float64 { return math.Round(x*100)/100 + 0 }
	for _, v := range p.Visits {
		var text []byte
		for _, at := range v.Route {
			text = fmt.Appendf(text, "%g %g %g, ", centimetres(at[0]), centimetres(at[1]), centimetres(at[2]))
		}
		stored.Visits = append(stored.Visits, storedVisit{v.Scene, v.Step, strings.TrimSuffix(string(text), ", ")})
	}
	recording, _ := json.Marshal(stored, storedIDs, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "), jsontext.WithIndentPrefix("  ")) // its numbers are finite
	b := append(append(playtestFormat.appendHeader(nil), ",\n  \"recording\": "...), recording...)
	return append(appendUnknown(b, p.unknown, "", ",\n  ", ": "), "\n}\n"...)
}
