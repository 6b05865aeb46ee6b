package arrange

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Jitter is how far [Randomize] may take each entity from how it is.
type Jitter struct {
	Seed  uint64
	Move  geom.Vec3  // metres either way, along the world's axes
	Turn  geom.Vec3  // degrees either way, about them
	Scale [2]float64 // the least and the most factor, which is the same on all axes
}

func between(r *rand.Rand, low, high float64) float64 { return low + (high-low)*r.Float64() }

// Randomize moves, turns and scales each selected entity by chance, about its own origin.
func Randomize(j Jitter) edit.Op {
	return onEntities("Randomize", func(e *edit.Edit) error {
		r := rand.New(rand.NewPCG(j.Seed, 0))
		within := func(v geom.Vec3) geom.Vec3 {
			return geom.Vec3{between(r, -v[0], v[0]), between(r, -v[1], v[1]), between(r, -v[2], v[2])}
		}
		return e.Change(e.Tops, func(entity *scene.Entity) error {
			offset, turn, factor := within(j.Move), within(j.Turn), between(r, j.Scale[0], j.Scale[1])
			return e.Displace(e.Scene.Slot(entity.ID), entity, edit.Motion{Kind: scene.Move, Offset: offset},
				edit.Motion{Kind: scene.Rotate, Turn: geom.Euler(turn)}, edit.Motion{Kind: scene.Scale, Factor: geom.Vec3{factor, factor, factor}})
		})
	})
}

var patternPart = regexp.MustCompile(`\\[#*]|#+|\*|[^\\#*]+|\\`)

// RenameAll names the selection by a pattern, in tree order. A run of # is a number from start on, with
// at least so many digits, * is the old name, and \# and \* are those signs themselves. If find is
// not empty, the pattern takes the place of that text alone, and names without it are left out.
func RenameAll(pattern, find string, start int) edit.Op {
	parts := patternPart.FindAllString(pattern, -1)
	return onEntities("Rename", func(e *edit.Edit) error {
		number := start
		err := e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
			if !strings.Contains(entity.Name, find) {
				return nil
			}
			name := fillPattern(parts, entity.Name, number)
			number++
			if find != "" {
				name = strings.ReplaceAll(entity.Name, find, name)
			}
			entity.Name = name
			if strings.TrimSpace(name) == "" {
				return errors.New("a name cannot be empty")
			}
			return nil
		})
		if number == start {
			e.Warn("no selected name has %q in it", find)
		}
		return err
	})
}

func fillPattern(parts []string, old string, number int) string {
	var name []byte
	for _, part := range parts {
		switch {
		case part == "*":
			name = append(name, old...)
		case part[0] == '#':
			name = fmt.Appendf(name, "%0*d", len(part), number)
		case part[0] == '\\':
			name = append(name, part[len(part)-1])
		default:
			name = append(name, part...)
		}
	}
	return string(name)
}
