package godot

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

// addNavigation gives a scene the mesh on which its first Agent walks, or else one of the default size.
func (l *level) addNavigation(root *entity) {
	walkers, size, focus := navigation.Walkers(l.world), navigation.DefaultSize, geom.Vec3{}
	for _, e := range slices.Backward(l.all) {
		if walks, t := scene.Find[navigation.Navigator](e.Entity); t != nil {
			size = walks.NavigationSize()
		}
	}
	if len(walkers) > 0 {
		focus = l.world.Matrix(walkers[0]).Origin
	}
	m := navigation.New(l.world, new(collision.Index).Update(l.world, walkers), size)
	keys, whole := m.Around(focus)
	if !whole {
		l.note("%s: it is too large for all of its navigation, which is there round the player's start. Bake it in Godot to have more.", l.title)
	}
	file, earlier, sum := folder+"/navigation/"+l.title+".tres", []byte(nil), ""
	var o *tscn.Object
	if l.fail(l.Wait("Working out the navigation of "+l.title, func(ctx context.Context, progress func(done, total int)) error {
		earlier, sum = l.out.intact(file), sourceOf(m, keys)
		if bytes.Contains(earlier, []byte(sum)) { // it takes far longer than all else
			return nil
		}
		earlier = nil
		if err := m.BuildAll(ctx, keys, progress); err != nil {
			return err
		}
		o = navigationMesh(m, keys)
		return nil
	})) {
		return
	}
	if o != nil {
		l.out.add(file, o.Set("metadata/plinth_source", tscn.String(sum)).File(file))
	} else if earlier != nil {
		l.out.add(file, earlier)
	} else {
		return
	}
	root.addPart("NavigationRegion3D", "Navigation").Set("navigation_mesh", tscn.External("NavigationMesh", file))
}

// sourceOf returns a digest of all that a mesh follows from, in whichever order its faces come.
func sourceOf(m *navigation.Mesh, keys []navigation.Key) string {
	var faces uint64
	var b []byte
	m.Shapes.Each(collision.Everywhere(), func(shape *collision.Shape) {
		shape.Faces(collision.Everywhere(), func(f renderable.Face) {
			b = b[:0]
			for _, p := range f.Corners {
				b = appendFloats(b, float32(p[0]), float32(p[1]), float32(p[2]))
			}
			sum := sha256.Sum256(b)
			faces += binary.LittleEndian.Uint64(sum[:])
		})
	})
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, m.Size, keys, faces)))
}

// navigationMesh returns nil if there is nowhere to walk.
func navigationMesh(m *navigation.Mesh, keys []navigation.Key) *tscn.Object {
	vertices, polygons := m.Welded(keys)
	if len(polygons) == 0 {
		return nil
	}
	var numbers []float64
	for _, p := range vertices {
		numbers = append(numbers, p[:]...)
	}
	lists := make([]tscn.Value, len(polygons))
	for i, corners := range polygons {
		lists[i] = tscn.Ints(corners)
	}
	o := tscn.New("NavigationMesh").Set("vertices", tscn.Numbers("PackedVector3Array", numbers...)).Set("polygons", tscn.Array(lists...))
	return o.Set("agent_height", tscn.Real(m.Height)).Set("agent_radius", tscn.Real(m.Radius)).Set("agent_max_climb", tscn.Real(m.Step)).Set("agent_max_slope", tscn.Real(m.MaxSlope))
}
