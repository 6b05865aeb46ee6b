// Package onscreen lays out the components that are anchored to the screen. It touches no GPU.
//
// Such an entity's Transform places it on the screen: X is to the right of its anchor and Y above it, in
// units of which the picture is [Height] high. So a layout looks the same at any size.
package onscreen

import (
	"cmp"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/variable"
	"plinth/engine/world"
)

// Height is the units from a picture's top to its bottom.
const Height = 720

// Item is a Text or an Image as one picture shows it. The other is nil.
type Item struct {
	Slot  scene.Slot
	Text  *component.Text
	Image *component.Image
	Box   geom.Box  // in the entity's space
	View  geom.View // sees the entity's place in the world where it shows in the picture
}

// Items lays out those of the entities that lack the flags, for a picture like view's, in the order in which they are drawn. No task may call it.
func Items(w *world.World, view *geom.View, without world.Flags) (items []Item) {
	add := func(item Item, anchor component.Anchor, size geom.Vec2) {
		place := anchor.Place()
		item.Box.Min = geom.Vec3{-place[0] * size[0], -place[1] * size[1]}
		item.Box.Max = item.Box.Min.Add(size.Vec3(0))
		item.View = geom.View{Pose: geom.Identity(), Ortho: Height, Near: -1e9, Far: 1e9, Size: view.Size, Scale: view.Scale}
		item.View.Pose.Origin = geom.Vec3{(0.5 - place[0]) * Height * view.Size[0] / view.Size[1], (0.5 - place[1]) * Height}
		items = append(items, item)
	}
	shown := func(slot scene.Slot) bool { return w.Flags(slot)&without == 0 && w.Matrix(slot).Within(1e9) }
	for _, m := range w.Members(component.ImageType) {
		if image := m.Data.(*component.Image); shown(m.Slot) {
			add(Item{Slot: m.Slot, Image: image}, image.Anchor, image.Size)
		}
	}
	for _, m := range w.Members(component.TextType) {
		if text := m.Data.(*component.Text); shown(m.Slot) {
			if strings.Contains(text.Text, "{") {
				filled := *text
				filled.Text = variable.Fill(text.Text, w.Scope(m.Slot).Get)
				text = &filled
			}
			_, size := layOut(text)
			add(Item{Slot: m.Slot, Text: text}, text.Anchor, size)
		}
	}
	if len(items) > 1 {
		ranks := w.Ranks()
		slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(ranks[a.Slot], ranks[b.Slot]) })
	}
	return items
}

// Covers reports whether the item shows at a pixel. A transparent part of an image does not.
func (item *Item) Covers(w *world.World, pixel geom.Vec2) bool {
	m, size := *w.Matrix(item.Slot), item.Box.Size()
	m.Axes[0][2], m.Axes[1][2], m.Axes[2] = 0, 0, geom.Axis(2)
	into, solid := m.Inverse()
	p := into.Point(item.View.Unproject(pixel, 0))
	u, v := (p[0]-item.Box.Min[0])/size[0], (item.Box.Max[1]-p[1])/size[1]
	if inside := solid && u >= 0 && u < 1 && v >= 0 && v < 1; !inside || item.Image == nil {
		return inside
	}
	t, _ := w.Assets.Texture(item.Image.Image) // one that is missing shows as a checker
	return item.Image.Color[3] > 0 && (t == nil || t.Image.AlphaAt(int(u*float64(t.Image.Size.X)), int(v*float64(t.Image.Size.Y))) > 0)
}
