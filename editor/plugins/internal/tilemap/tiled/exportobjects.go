package tiled

import (
	"cmp"
	"image"
	"image/draw"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// objects is what an exporter keeps of the entities that are no Tilemaps.
type objects struct {
	layers   map[scene.Slot]*layer // by their parent
	pictures *tileset              // a collection of what the sprites show; or nil
	frames   map[shownFrame]int    // their IDs in that
	leftOut  map[string]bool       // the components that Tiled has no place for
}

type shownFrame struct {
	image  asset.ID
	pixels image.Rectangle
}

// carried are the components that a map stands for.
var carried = []string{"Sprite", "Tilemap", "Path", "Parallax", "Camera", "Group", "Layer", "Body2D"}

func (x *exporter) addObjects() {
	x.objects = objects{layers: map[scene.Slot]*layer{}, frames: map[shownFrame]int{}, leftOut: map[string]bool{}}
	s := x.w.Scene
	for _, slot := range s.Subtree(nil, scene.Root) {
		e := s.At(slot)
		for _, c := range e.Components {
			if !c.Type.Defined() && !slices.Contains(carried, c.Type.Name) {
				x.objects.leftOut[c.Type.Name] = true
			}
		}
		shown := x.spriteOf(slot)
		switch _, fields := x.properties(e); {
		case e.Component(tilemap.Type) != nil || e.Component(component.CameraType) != nil:
		case shown != nil && (e.Component(component.ParallaxType) != nil || shown.box.Min[0] == 0 && shown.box.Max[1] == 0) && x.addImageLayer(slot, shown):
		case shown != nil || fields != nil || scene.Has[component.PlanarBody](e) || s.LastChild(slot) == scene.Root:
			x.addObject(slot, shown)
		}
	}
	if names := slices.Sorted(maps.Keys(x.objects.leftOut)); names != nil {
		x.warn("Tiled has no place for these components, so their entities are plain objects: " + strings.Join(names, ", "))
	}
}

// sprite is what an entity shows of an image.
type sprite struct {
	shownFrame
	sheet        *image.NRGBA // or nil
	box          geom.Box     // in its entity's space
	flipX, flipY bool
	order        int
	color        geom.Color
}

// spriteOf returns nil for an entity that shows none. It may be hidden.
func (x *exporter) spriteOf(slot scene.Slot) *sprite {
	t, id := component.HeldAsset(x.w.Scene.At(slot), asset.ImageKind)
	sub, flat := renderable.Of(x.w).Prototype(slot).FirstSprite()
	if t == nil || flat == nil {
		return nil
	}
	s := &sprite{box: sub.Mesh.Bounds.Mapped(&sub.Matrix), flipX: sub.Matrix.Axes[0][0] < 0, flipY: sub.Matrix.Axes[1][1] < 0, order: flat.Order, color: sub.Material.Color}
	if texture, r := sub.Material.Texture, flat.Regions[0]; texture != nil {
		pixel := func(u, v float32) image.Point {
			return image.Pt(int(u*float32(texture.Image.Size.X)+0.5), int(v*float32(texture.Image.Size.Y)+0.5))
		}
		s.shownFrame = shownFrame{id, image.Rectangle{pixel(r.Corner[0], r.Corner[1]), pixel(r.Corner[0]+r.Size[0], r.Corner[1]+r.Size[1])}}
		s.sheet = &texture.Image.Pixels().NRGBA
	}
	return s
}

func cropped(pixels *image.NRGBA, to image.Rectangle) *image.NRGBA {
	part := image.NewNRGBA(image.Rectangle{Max: to.Size()})
	draw.Draw(part, part.Rect, pixels, to.Min, draw.Src)
	return part
}

// addImageLayer is false unless the sprite lies pixel on pixel, as such a layer does.
func (x *exporter) addImageLayer(slot scene.Slot, s *sprite) bool {
	pixels, part := s.sheet, s.pixels
	box, m := s.box, x.w.Matrix(slot)
	from, to := x.pixel(m.Point(geom.Vec3{box.Min[0], box.Max[1]})), x.pixel(m.Point(geom.Vec3{box.Max[0], box.Min[1]}))
	if pixels == nil || s.flipX || s.flipY || to.Sub(from).Sub(geom.Vec2{float64(part.Dx()), float64(part.Dy())}).Len() > 0.1 {
		return false
	}
	l := x.addLayer("imagelayer", x.w.Scene.At(slot).Name, slot, s.order, s.color)
	l.Pictured, l.OffsetX, l.OffsetY = x.image(s.image, cropped(pixels, part)), from[0], from[1]
	return true
}

func (x *exporter) addObject(slot scene.Slot, shown *sprite) {
	e, m, order := x.w.Scene.At(slot), x.w.Matrix(slot), math.MaxInt
	o := &object{ID: int(slot), Name: e.Name, Visible: new(flag(!e.Hidden)), Rotation: geom.Snap(0-geom.Atan2(m.Axes[0][1], m.Axes[0][0]), 1e-3)}
	o.Type, o.Properties = x.properties(e)
	if shown != nil {
		o.Tile = x.picture(shown)
	}
	box := x.outline(e, o, geom.Vec2{m.Axes[0].Len() * x.pixels[0], m.Axes[1].Len() * x.pixels[1]})
	corner := geom.Vec3{box.Min[0], box.Max[1]}
	if shown != nil {
		box, order = shown.box, shown.order
		corner = box.Min
		if o.Tile == 0 {
			corner[1] = box.Max[1]
		}
	}
	at := x.pixel(m.Point(corner))
	o.X, o.Y, o.Width, o.Height = at[0], at[1], geom.Snap(box.Size()[0]*m.Axes[0].Len()*x.pixels[0], 1e-3), geom.Snap(box.Size()[1]*m.Axes[1].Len()*x.pixels[1], 1e-3)
	o.Point = o.Width+o.Height == 0 && o.Polygon == nil && o.Polyline == nil
	parent := x.w.Scene.Parent(slot)
	if x.objects.layers[parent] == nil {
		x.objects.layers[parent] = x.addLayer("objectgroup", cmp.Or(x.w.Scene.At(parent).Name, "Objects"), parent, order, geom.RGB(0xffffff))
		x.objects.layers[parent].DrawOrder = "index"
	}
	x.objects.layers[parent].Objects = append(x.objects.layers[parent].Objects, o)
}

// outline gives an object an entity's path or polygon, at so many pixels to a unit; or returns its box.
func (x *exporter) outline(e *scene.Entity, o *object, scale geom.Vec2) (box geom.Box) {
	pixel := func(p geom.Vec2) point {
		return point{geom.Snap(p[0]*scale[0], 1e-3), geom.Snap(0-p[1]*scale[1], 1e-3)}
	}
	body, bodyType := scene.Find[component.PlanarBody](e)
	field := func(name string) schema.Value { return bodyType.Value(body).Member(bodyType.Path().Field.Member(name)) }
	switch path := scene.Get[component.Path](e); {
	case o.Tile != 0:
	case path != nil:
		for _, p := range path.Line() {
			o.Polyline = append(o.Polyline, pixel(p.Vec2()))
		}
		if path.Closed {
			o.Polygon, o.Polyline = slices.Compact(o.Polyline), nil
		}
	case bodyType != nil && field("shape").Text() == "polygon":
		for i := range field("points").Len() {
			o.Polygon = append(o.Polygon, pixel(field("points").Index(i).Vec3().Add(field("center").Vec3()).Vec2()))
		}
	case bodyType != nil:
		o.Ellipse = field("shape").Text() == "circle"
		return body.Footprint()
	}
	for _, c := range e.Components {
		if defined, ok := c.Data.(*component.Defined); ok {
			if extent, ok := defined.Field("extent"); ok && extent.Field.Kind == schema.Vector {
				box = geom.Box{Min: extent.Vec3().Mul(-0.5), Max: extent.Vec3().Mul(0.5)}
			}
			if round, ok := defined.Field("ellipse"); ok && round.Field.Kind == schema.Bool {
				o.Ellipse = marker(round.Bool())
			}
		}
	}
	return box
}

// picture returns the global ID of what a sprite shows, or 0.
func (x *exporter) picture(s *sprite) (id uint32) {
	pixels, part := s.sheet, s.pixels
	if pixels == nil || part.Empty() {
		return 0
	} else if x.objects.pictures == nil {
		x.objects.pictures = x.addTileset(&tileset{Name: "Sprites"}) // the last, so that it can grow
	}
	set, key := x.objects.pictures, s.shownFrame
	if _, known := x.objects.frames[key]; !known {
		x.objects.frames[key], set.Tiles = set.Count, append(set.Tiles, &tile{ID: set.Count, Pictured: x.image(s.image, cropped(pixels, part))})
		set.Count, set.TileWidth, set.TileHeight = set.Count+1, max(set.TileWidth, part.Dx()), max(set.TileHeight, part.Dy())
	}
	if s.flipX {
		id |= flippedX
	}
	if s.flipY {
		id |= flippedY
	}
	return id | (set.FirstID + uint32(x.objects.frames[key]))
}

// properties returns the name of an entity's first defined component, and the fields of them all. Those of the others have their names in front.
func (x *exporter) properties(e *scene.Entity) (class string, all properties) {
	for _, c := range e.Components {
		if !c.Type.Defined() {
			continue
		}
		prefix := c.Type.Name + "_"
		if class == "" {
			class, prefix, all = c.Type.Name, "", properties{}
		}
		for _, f := range c.Type.Fields() {
			if f.Name != "extent" && f.Name != "ellipse" {
				all = append(all, x.property(prefix+f.Name, c.Type.Value(c.Data).Member(f)))
			}
		}
	}
	return class, all
}

func (x *exporter) property(name string, v schema.Value) property {
	text := string(v.AppendJSON(nil, nil))
	switch kind := v.Field.Kind; kind {
	case schema.Bool, schema.Int, schema.Number, schema.Text, schema.Choice:
		return newProperty(name, cmp.Or(map[schema.Kind]string{schema.Bool: "bool", schema.Int: "int", schema.Number: "float"}[kind], "string"), text)
	case schema.Color:
		return newProperty(name, "color", strconv.Quote(spellColor(v.Color())))
	case schema.Entity:
		return newProperty(name, "object", strconv.Itoa(int(x.w.Scene.Slot(v.Entity()))))
	case schema.Asset:
		text = x.w.Assets.Path(v.Asset())
	default:
	}
	return newProperty(name, "string", string(schema.AppendText(nil, text)))
}
