package scene

import "slices"

// Carry returns a copy of onto that has what changed between from and to, down to single axes, and otherwise its own values.
func Carry(onto, from, to *Entity) *Entity {
	e := onto.Copy()
	take(&e.Name, from.Name, to.Name)
	take(&e.Order, from.Order, to.Order)
	take(&e.Hidden, from.Hidden, to.Hidden)
	take(&e.Locked, from.Locked, to.Locked)
	take(&e.Stray, from.Stray, to.Stray)
	e.Transform.Carry(&from.Transform, &to.Transform)
	if from.Parent != to.Parent { // no axis means what it did
		e.Parent, e.Order, e.Transform = to.Parent, to.Order, to.Transform
	}
	if !slices.Equal(from.Unknown, to.Unknown) {
		e.Unknown = to.Unknown
	}
	if e.SharesComponents(from) {
		e.Components = to.Components
		return e
	}
	for _, c := range from.Components {
		if to.Component(c.Type) == nil {
			e.Remove(c.Type)
		}
	}
	for _, c := range to.Components {
		switch own, old := e.Component(c.Type), from.Component(c.Type); {
		case old == nil:
			e.Set(c.Type, c.Data)
		case own != nil && old != c.Data:
			e.Set(c.Type, c.Type.Carry(own, old, c.Data))
		}
	}
	return e
}

// Carry gives t the axes that changed between from and to.
func (t *Transform) Carry(from, to *Transform) {
	for i := range 3 {
		take(&t.Position[i], from.Position[i], to.Position[i])
		take(&t.Rotation[i], from.Rotation[i], to.Rotation[i])
		take(&t.Scale[i], from.Scale[i], to.Scale[i])
	}
}

func take[T comparable](onto *T, from, to T) {
	if from != to {
		*onto = to
	}
}
