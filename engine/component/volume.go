package component

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/box"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Volume is a box with an ambient light, a fog and an exposure of its own.
type Volume struct {
	Center   geom.Vec3 `unit:"m" help:"Of the box, in the entity's space."`
	Size     geom.Vec3 `unit:"m" range:"0," help:"Of the box. Click a face's handle in the viewport to drag it."`
	Blend    float64   `unit:"m" range:"0," step:"0.02" help:"How far outside the box it fades away. As thick as the walls, it stays off their outer sides."`
	Priority int       `help:"Where two overlap, the higher wins; or else the smaller."`

	Ambient   bool       `help:"What is inside has this ambient light, also when it is seen from outside."`
	Color     geom.Color `when:"ambient=true" help:"Of the ambient light."`
	Intensity float64    `when:"ambient=true" range:"0," step:"0.005" help:"Multiplies the colour."`
	Sky       float64    `when:"ambient=true" range:"0,1" step:"0.005" help:"The part of that light which comes from the sky."`

	Fog        bool       `help:"The air inside has this fog, in place of the scene's."`
	FogColor   geom.Color `when:"fog=true" help:"What is far enough has only this colour."`
	FogDensity float64    `when:"fog=true" range:"0,10" unit:"/m" step:"0.0005" help:"At 0 the air inside is clear."`

	Exposure float64 `range:"-16,16" step:"0.01" help:"For a camera inside, each 1 doubles the scene's brightness."`
}

// VolumeType is the schema of [Volume].
var VolumeType = schema.Register(
	Volume{Size: geom.Vec3{6, 4, 6}, Blend: 0.25, Ambient: true, Color: geom.RGB(0xffe9d2), Intensity: 0.12, FogColor: geom.RGB(0x6b6660), FogDensity: 0.08},
	schema.Info{Help: "A box, such as a room or a cave, with its own ambient light, fog and exposure in lit mode.", Icon: "fog", Kind: true, Group: "Environment"})

// Bounds is the box in the entity's space.
func (v *Volume) Bounds() geom.Box { return box.Of(v.Center, v.Size) }

// Handles has one for each face.
func (v *Volume) Handles(scene.Context) []scene.Motions { return box.Handles() }

// CanEdit is true for every face.
func (v *Volume) CanEdit(_ scene.Context, face int) bool { return box.Has(face) }

// Transform returns the middle of a face.
func (v *Volume) Transform(_ scene.Context, face int) geom.Transform {
	return box.Handle(v.Bounds(), face)
}

// SetTransform moves a face, and leaves the opposite one where it is.
func (v *Volume) SetTransform(_ scene.Context, face int, to geom.Transform) error {
	box.Drag(v.Bounds(), face, to.Position, &v.Center, &v.Size)
	return nil
}

// Sketch draws the box.
func (v *Volume) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	b.Box(v.Bounds(), m, s)
}
