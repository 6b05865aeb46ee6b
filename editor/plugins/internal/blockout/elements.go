package blockout

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

func init() {
	for _, each := range []struct {
		kind        scene.ElementKind
		usage, help string
	}{
		{scene.Face, "X Y Z DX DY DZ", "the face that a ray hits"}, {scene.Edge, "X Y Z", "the nearest edge"}, {scene.Vertex, "X Y Z", "the nearest vertex"},
	} {
		command.Register(command.Command{
			Name: each.kind.String(), Usage: each.usage + " [--add]", Needs: command.NeedsSelection,
			Help: "Selects " + each.help + ", of the selected shape or solid, or adds it to those that are selected. Of a room it selects a wall or a corner.",
			Run:  func(c *command.Call) error { return selectElement(c, each.kind) },
		})
	}
}

// found is a handle, and how far from what was asked for.
type found struct {
	slot     scene.Slot
	of       *schema.Type
	handle   int
	distance float64
}

func selectElement(c *command.Call, kind scene.ElementKind) error {
	n, err := c.Numbers(0, [...]int{scene.Vertex: 3, scene.Edge: 3, scene.Face: 6}[kind])
	if err != nil {
		return err
	}
	query := geom.Ray{Origin: geom.Vec3(n)}
	if kind == scene.Face {
		query.Dir = geom.Unit(geom.Vec3(n[3:]))
		if query.Dir == (geom.Vec3{}) {
			return errors.New("the ray has no direction")
		}
	}
	d := c.Doc
	d.CancelGesture()
	before, best := d.Selection(), found{distance: math.Inf(1)}
	for _, slot := range before.Slots {
		var each found
		if solid, ok := (scene.Item{Component: blockout.SolidType}).Editable(d.Scene.At(slot)).(*blockout.Solid); ok {
			each = nearestElement(solid, d.World.Matrix(slot), kind, query)
		} else if room := scene.Get[blockout.Room](d.Scene.At(slot)); room != nil {
			each = nearestPart(d, slot, room, kind, query)
		} else if len(before.Slots) == 1 {
			return fmt.Errorf("%s is no shape, primitive or solid; `makesolid` makes one of a sweep", d.Scene.At(slot).Name)
		}
		if each.of != nil && each.distance < best.distance {
			best, best.slot = each, slot
		}
	}
	if best.of == nil {
		return fmt.Errorf("there is no such %s of the selection", kind)
	}
	var handles []int
	if c.Flag("--add") && before.Component == best.of {
		handles = slices.DeleteFunc(slices.Clone(before.Handles), func(handle int) bool { return handle == best.handle })
	}
	d.Select(best.slot)
	return d.SelectHandles(best.of, append(handles, best.handle)...)
}

// nearestElement takes the back of a face only if the ray meets no front.
func nearestElement(s *blockout.Solid, m *geom.Affine, kind scene.ElementKind, query geom.Ray) found {
	const behind = 1e9
	best := found{distance: math.Inf(1)}
	for handle, element := range s.Elements() {
		at := func(i int) geom.Vec3 { return m.Point(element.Points[i]) }
		for i := 0; element.Kind == kind && i < len(element.Points); i += int(kind) {
			distance := math.Inf(1)
			if kind != scene.Face {
				distance = geom.NearestOn(at(0), at(int(kind)-1), query.Origin).Sub(query.Origin).Len()
			} else if x, hit := query.Triangle(at(i), at(i+1), at(i+2)); hit && x.Front == (m.Det() > 0) {
				distance = x.T
			} else if hit {
				distance = x.T + behind
			}
			if distance < best.distance {
				best = found{of: blockout.SolidType, handle: handle, distance: distance}
			}
		}
	}
	return best
}

// nearestPart finds a corner of a room for a vertex, a wall for an edge, and a wall or the ceiling for a face.
func nearestPart(d *edit.Document, slot scene.Slot, room *blockout.Room, kind scene.ElementKind, query geom.Ray) found {
	c, m, outline := d.World.Context(slot), d.World.Matrix(slot), room.Outline()
	best := found{distance: math.Inf(1)}
	if kind == scene.Face {
		into, _ := m.Inverse() // a flat room has no face to meet
		body, _ := blockout.BodyOf(c.Entity, geom.Vec3{1, 1, 1})
		face, distance := body.FaceAt(geom.Ray{Origin: into.Point(query.Origin), Dir: into.Vector(query.Dir)})
		for handle := range room.Handles(c) {
			if face != nil && room.HandleName(c, handle) == strings.NewReplacer("outer-", "wall-", "roof", "ceiling").Replace(body.Sides[face.Tag].Name) {
				best = found{of: blockout.RoomType, handle: handle, distance: distance}
			}
		}
		return best
	}
	for i := range outline {
		way := geom.NearestOn(m.Point(outline.At(i, 0)), m.Point(outline.At(i+int(kind)-1, 0)), query.Origin).Sub(query.Origin)
		if way.Len() < best.distance {
			best = found{of: blockout.RoomType, handle: i + (int(kind)-1)*len(outline), distance: way.Len()}
		}
	}
	return best
}
