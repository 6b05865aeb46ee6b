package play

import (
	"reflect"
	"slices"
	"strings"

	"plinth/engine/internal/checkpoint"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/engine/world"
)

// Checkpoint is a level between two steps. It has all that its systems' fields lead to, unless they are tagged checkpoint:"-".
type Checkpoint struct {
	steps   int
	begun   bool
	records scene.Checkpoint
	world   world.Checkpoint
	game    func()
	systems *checkpoint.Checkpoint
}

// Bytes estimates its memory.
func (c *Checkpoint) Bytes() int { return c.systems.Bytes + c.world.Bytes() }

// Objects counts the pieces that it has been gathered from, which is what that has cost.
func (c *Checkpoint) Objects() int { return c.systems.Objects() }

// Checkpoint saves the level as it is.
func (l *Level) Checkpoint() *Checkpoint {
	l.saver.Opaque = opaque
	return &Checkpoint{l.Steps, l.begun, l.spawner.Checkpoint(l.World.Scene), l.World.Checkpoint(), l.Game.Checkpoint(), checkpoint.Save(&l.saver, l.systems)}
}

// Restore takes the level back to one of its checkpoints, from which the same input leads to the same again.
// Those that are later are of no use afterwards. No transaction may be open.
func (l *Level) Restore(c *Checkpoint) {
	l.World.Restore(&c.world, func() { l.spawner.Restore(l.World.Scene, &c.records, l.CatchUp) })
	c.systems.Restore()
	c.game()
	l.Steps, l.begun, l.next, l.again = c.steps, c.begun, "", false
	l.drawn.Clear()
	l.World.Debug.Clear()
}

// Checkpoint returns what puts the game back as it is now.
func (g *Game) Checkpoint() (restore func()) {
	saved, values := *g, map[string]variable.Value{}
	for _, name := range g.Variables.Names() {
		values[name], _ = g.Variables.Get(name)
	}
	return func() {
		*g = saved
		g.Variables.Become(values)
	}
}

// The packages whose objects never change, are put back by the World, or lie outside the level.
var (
	opaqueInEngine = strings.Fields("asset audio collision component debugdraw input job mesh navigation pose renderable scene schema task variable")
	opaqueInGo     = strings.Fields("bufio context crypto database internal io log net os reflect regexp runtime sync syscall time unique weak")
)

func opaque(t reflect.Type) bool {
	top, _, _ := strings.Cut(t.PkgPath(), "/")
	inEngine, ours := strings.CutPrefix(t.PkgPath(), "plinth/engine/")
	switch t {
	case reflect.TypeFor[Level](), reflect.TypeFor[Step](), reflect.TypeFor[Game](), reflect.TypeFor[world.World]():
		return true
	}
	if ours && slices.Contains(opaqueInEngine, inEngine) || slices.Contains(opaqueInGo, top) || slices.ContainsFunc(opaqueTypes, func(is func(reflect.Type) bool) bool { return is(t) }) {
		return true
	}
	component := schema.Find(t.Name())
	return component != nil && reflect.TypeOf(component.New()) == reflect.PointerTo(t)
}

var opaqueTypes []func(reflect.Type) bool

// RegisterOpaque names types of a library that checkpoints must not follow pointers into. Call it at start-up.
func RegisterOpaque(is func(reflect.Type) bool) { opaqueTypes = append(opaqueTypes, is) }
