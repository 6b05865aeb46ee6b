package reach

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/rules"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/timeline"
	"plinth/engine/world"
)

// logic is what a level's rules, timelines and movers may do. Any condition may hold at some time.
type logic struct {
	w      *world.World
	plan   *Plan
	player scene.Slot
	best   *scene.Entity                    // the player's record, with all that actions may improve
	keys   map[scene.Slot][]scene.Transform // of each soft entity, those that it may go through
}

// cause is how a list of actions is set off.
type cause struct {
	spot   *Spot // that the player must touch, or nil
	always bool
}

func readLogic(w *world.World, player scene.Slot, p *Plan) *logic {
	l := &logic{w: w, plan: p, player: player, best: w.Scene.At(player), keys: map[scene.Slot][]scene.Transform{}}
	for _, m := range members[Mover](w) {
		if keys, moves := m.Data.(Mover).Keyframes(w, m.Slot); moves {
			l.soften(m.Slot, keys...)
		}
	}
	for _, m := range w.Members(timeline.Type) {
		l.readTimeline(m.Slot, m.Data.(*timeline.Timeline))
	}
	for _, m := range members[Program](w) {
		l.readProgram(m.Slot, m.Data.(Program))
	}
	for _, m := range members[action.Holder](w) {
		for _, a := range m.Data.(action.Holder).Actions() {
			l.readChange(m.Slot, &a)
		}
	}
	for _, m := range members[action.Holder](w) {
		l.readTeleports(m)
	}
	return l
}

func (l *logic) soften(slot scene.Slot, keys ...scene.Transform) {
	if slot != scene.Root && l.w.Scene.At(slot) != nil && slot != l.player {
		l.keys[slot] = append(l.keys[slot], keys...)
	}
}

func (l *logic) doubt(slot scene.Slot, what string) {
	l.plan.Doubt = cmp.Or(l.plan.Doubt, l.w.Scene.At(slot).Name+" "+what)
}

// changes reports whether an entity or an ancestor is soft, and moves whether one may move.
func (l *logic) changes(slot scene.Slot) bool {
	for ; slot != scene.Root; slot = l.w.Scene.Parent(slot) {
		if _, soft := l.keys[slot]; soft {
			return true
		}
	}
	return false
}

func (l *logic) moves(slot scene.Slot) bool {
	for slot != scene.Root && len(l.keys[slot]) == 0 {
		slot = l.w.Scene.Parent(slot)
	}
	return slot != scene.Root
}

func (l *logic) watchesPlayer(slot scene.Slot) bool {
	sensor, t := scene.Find[component.Sensor](l.w.Scene.At(slot))
	if t == nil {
		return false
	}
	_, by := sensor.Sensed()
	return by == 0 || by == l.best.ID
}

func (l *logic) readTimeline(slot scene.Slot, t *timeline.Timeline) {
	const samples = 48
	tracks := slices.DeleteFunc(t.Tracks(l.w.Context(slot)), func(t timeline.Track) bool { return t.Err != nil || l.w.Scene.Get(t.Target) == nil })
	for i := range samples + 1 {
		posed := map[scene.Slot]*scene.Transform{}
		for _, track := range tracks {
			target := l.w.Scene.Slot(track.Target)
			if track.Path.Type == scene.TransformType {
				posed[target] = cmp.Or(posed[target], new(*l.w.Local(target)))
				_ = track.Path.Set(posed[target], track.At(t.Length()*float64(i)/samples)) // it lies between two values that are valid
			} else if shapes(track.Path.Type) {
				l.soften(target)
			}
		}
		for target, transform := range posed {
			l.soften(target, *transform)
		}
	}
}

// shapes reports whether a component bears on what its entity collides as. Nil stands for the entity's own fields.
func shapes(t *schema.Type) bool {
	if t == nil || t == component.ModelType {
		return true
	}
	switch t.New().(type) {
	case collision.Shaper, component.Generator, component.PlanarBody, component.Sensor, Mover:
		return true
	}
	return false
}

func (l *logic) readProgram(slot scene.Slot, p Program) {
	texts, changes, player := p.Mentions(l.w.Context(slot))
	if !changes {
		return
	}
	l.soften(slot)
	for _, text := range texts {
		for _, named := range l.w.Scene.Named(text[strings.LastIndex(text, "/")+1:]) {
			l.soften(named)
			player = player || named == l.player
		}
	}
	if player || slot == l.player {
		l.doubt(slot, "has a script that may move the player")
	} else if slices.ContainsFunc(texts, func(text string) bool {
		return strings.HasPrefix(text, scene.TransformType.Name+".position") || text == "teleport"
	}) {
		l.doubt(slot, "has a script that moves things")
	}
}

// target takes whoever sets an action off for the player.
func (l *logic) target(self scene.Slot, id scene.ID) scene.Slot {
	switch {
	case id == 0:
		return self
	case id == schema.Other:
		return l.player
	case l.w.Scene.Get(id) == nil:
		return scene.Root
	}
	return l.w.Scene.Slot(id)
}

func (l *logic) readChange(self scene.Slot, a *action.Action) {
	target := l.target(self, a.Target)
	switch {
	case target == scene.Root:
	case a.Do == action.Show || a.Do == action.Hide || a.Do == action.Destroy:
		l.soften(target)
	case a.Do == action.Spawn:
		l.doubt(self, "spawns things that the player may stand on")
	case a.Do == action.Teleport && l.target(self, a.To) != scene.Root:
		to := *l.w.Local(target)
		into, _ := l.w.Matrix(l.w.Scene.Parent(target)).Inverse() // under a flat parent it has no place anyway
		to.Position = into.Point(l.w.Matrix(l.target(self, a.To)).Origin)
		l.soften(target, to)
	case a.Uses("field") && a.SetsVariable() == "":
		l.readField(self, target, a)
	}
}

func (l *logic) readField(self, target scene.Slot, a *action.Action) {
	p, v, err := a.Assignment(l.w.Context(self))
	if err != nil {
		return
	}
	e := l.w.Scene.At(target).Copy()
	if target == l.player {
		e = l.best.Copy()
	} else if keys := l.keys[target]; keys != nil {
		e.Transform = keys[len(keys)-1]
	}
	if data := e.Component(p.Type); data != nil && a.By && a.Uses("by") {
		if old, err := p.Get(data); err == nil {
			v, _ = action.Combine(func(x []float64) float64 { return x[0] + x[1] }, old, v) // or else it stays
		}
	}
	switch {
	case action.SetField(e, p, v) != nil:
	case target == l.player:
		l.readPlayerField(self, p, e)
	case p.Type == scene.TransformType:
		l.soften(target, e.Transform)
	case shapes(p.Type):
		l.soften(target)
		l.readMover(target, e.Component(p.Type))
	}
}

// readMover is for a component that an action sets going.
func (l *logic) readMover(slot scene.Slot, data schema.Data) {
	if mover, ok := data.(Mover); ok {
		keys, _ := mover.Keyframes(l.w, slot)
		l.soften(slot, keys...)
	}
}

func (l *logic) readPlayerField(self scene.Slot, p schema.Path, e *scene.Entity) {
	abilitiesOf := func(e *scene.Entity) Abilities {
		player, _ := scene.Find[Player](e)
		return player.Abilities(l.w, e)
	}
	now, then := abilitiesOf(l.best), abilitiesOf(e)
	switch {
	case p.Type == scene.TransformType && e.Transform.Position != l.best.Transform.Position:
		l.plan.anytime = append(l.plan.anytime, l.w.Matrix(l.w.Scene.Parent(l.player)).Point(e.Transform.Position))
	case then.Jump > now.Jump || then.Speed > now.Speed || then.Gravity < now.Gravity || then.Step > now.Step || then.Steepest > now.Steepest:
		l.best = e
	case then.Body != now.Body || scene.Has[component.PlanarBody](&scene.Entity{Components: []scene.Component{{Type: p.Type, Data: e.Component(p.Type)}}}):
		l.doubt(self, "changes the player's body")
	}
}

func (l *logic) readTeleports(m world.Member) {
	const useReach = 2
	var entered cause
	if l.watchesPlayer(m.Slot) && !l.moves(m.Slot) {
		entered = cause{new(sensedSpot(l.w, m.Slot)), !l.changes(m.Slot)}
	}
	switch holder := m.Data.(type) {
	case Entrance:
		actions, always, _ := holder.Entrance()
		l.readList(m.Slot, actions, cause{entered.spot, entered.always && always})
		l.readList(m.Slot, m.Data.(action.Holder).Actions()[len(actions):], cause{spot: entered.spot})
	case *rules.Rules:
		for _, key := range holder.Keys() {
			rule, by := holder.Rules[key], cause{}
			switch rule.On {
			case action.Enter, action.Leave:
				by = cause{entered.spot, entered.always && rule.On == action.Enter && !rule.Once && !rule.Conditional()}
			case action.Use:
				bounds := renderable.Of(l.w).SubtreeBounds([]scene.Slot{m.Slot})
				by.spot = &Spot{Slot: m.Slot, Box: bounds.Grown(useReach), Matrix: geom.Identity()}
			case action.Arrive:
				if scene.Has[component.Goal](l.w.Scene.At(m.Slot)) {
					by.spot = new(SpotOf(l.w, m.Slot))
				}
			default:
			}
			l.readList(m.Slot, rule.Do, by)
		}
	default:
		l.readList(m.Slot, m.Data.(action.Holder).Actions(), cause{})
	}
}

func (l *logic) readList(self scene.Slot, actions []action.Action, by cause) {
	var t teleport
	leaves := false
	for _, a := range actions {
		to := l.target(self, a.To)
		moves := a.Do == action.Teleport && l.target(self, a.Target) == l.player && to != scene.Root
		if moves {
			t.to = append(t.to, l.w.Matrix(to).Origin)
		}
		by.always = by.always && a.Do != action.Wait
		ends := moves || a.Do == action.Restart || a.Do == action.Switch
		leaves, t.exit = leaves || ends, t.exit || ends && by.always
	}
	if by.spot == nil {
		l.plan.anytime = append(l.plan.anytime, t.to...)
	} else if leaves {
		l.plan.sources, l.plan.teleports = append(l.plan.sources, *by.spot), append(l.plan.teleports, t)
	}
}

func (l *logic) soft() (all []Soft) {
	for _, slot := range slices.Sorted(maps.Keys(l.keys)) {
		all = append(all, Soft{slot, l.motions(slot)})
	}
	return all
}

// motions are so close together that one can step from each to the next, as far as their limit lets them be.
func (l *logic) motions(slot scene.Slot) []geom.Affine {
	const stride, turn, most = 0.3, 15, 512 // metres, degrees
	motions, from := []geom.Affine{geom.Identity()}, *l.w.Local(slot)
	back, solid := l.w.Matrix(slot).Inverse()
	parent, keys := l.w.Matrix(l.w.Scene.Parent(slot)), l.keys[slot]
	for i := 0; i < len(keys) && solid; i++ {
		to := keys[i]
		parts := max(parent.Vector(to.Position.Sub(from.Position)).Len()/stride, to.Rotation.Sub(from.Rotation).Len()/turn, to.Scale.Sub(from.Scale).Len()/stride)
		parts = min(math.Ceil(parts), float64(max(most/len(keys), 1)))
		for part := 1.0; part <= parts; part++ {
			mix := func(a, b geom.Vec3) geom.Vec3 { return a.Add(b.Sub(a).Mul(part / parts)) }
			at := scene.Transform{Position: mix(from.Position, to.Position), Rotation: mix(from.Rotation, to.Rotation), Scale: mix(from.Scale, to.Scale)}
			placed := parent.Mul(new(at.Matrix()))
			motions = append(motions, placed.Mul(&back))
		}
		from = to
	}
	return motions
}

// swept returns a spot at each place where its entity may be carried.
func (l *logic) swept(s Spot) []Spot {
	all := []Spot{s}
	for slot := s.Slot; slot != scene.Root; slot = l.w.Scene.Parent(slot) {
		for _, m := range l.motions(slot) {
			if at := m.Point(s.Center); at.Sub(all[len(all)-1].Center).Len() >= max(s.Radius, 0.5) {
				all = append(all, Spot{s.Slot, at, s.Radius, s.Box, m.Mul(&s.Matrix)})
			}
		}
	}
	return all
}
