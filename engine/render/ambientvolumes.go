package render

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/world"
)

const (
	// maxVolumes is how many of the nearest in view count. It is repeated in shading.glsl.
	maxVolumes = 16
	// approach is the metres over which a camera takes on a volume's exposure, beside its blend.
	approach = 1.5
)

// volumeData is a Volume as shading.glsl reads it.
type volumeData struct {
	Rows    [3][4]float32 // from positions to metres along the box's axes, from its middle
	Half    [4]float32    // of its size, and its blend
	Ambient [4]float32    // and the part that is the sky's; that is -1 if it has none
	Fog     [4]float32    // and its density; likewise
}

// placedVolume is a Volume where it stands.
type placedVolume struct {
	*component.Volume
	pose     geom.Affine // orthonormal, at its middle
	half     geom.Vec3   // metres
	distance float64     // from the camera to its box
}

// weight is how much it holds for the camera.
func (v *placedVolume) weight() float64 {
	t := 1 - min(v.distance/(v.Blend+approach), 1)
	return t * t * (3 - 2*t)
}

// volumesInView lists the nearest, in the order in which they are laid over each other.
func volumesInView(p *Picture) (volumes []placedVolume) {
	f := p.View.Frustum(geom.Vec2{}, p.View.Size)
	for _, member := range p.World.Members(component.VolumeType) {
		v, m := placedVolume{Volume: member.Data.(*component.Volume)}, p.World.Matrix(member.Slot)
		if p.World.Flags(member.Slot)&world.Hidden != 0 || !m.Within(1e9) {
			continue
		}
		v.pose = m.Orthonormal()
		v.pose.Origin = m.Point(v.Center)
		var gap geom.Vec3
		for axis := range 3 {
			v.half[axis] = m.Axes[axis].Len() * v.Size[axis] / 2
			gap[axis] = max(math.Abs(p.View.Pose.Origin.Sub(v.pose.Origin).Dot(v.pose.Axes[axis]))-v.half[axis], 0)
		}
		v.distance = gap.Len()
		reach := v.half.Add(geom.Vec3{v.Blend, v.Blend, v.Blend})
		if v.weight() > 0 || f.MayTouch(new(geom.Box{Min: reach.Mul(-1), Max: reach}).Mapped(&v.pose)) {
			volumes = append(volumes, v)
		}
	}
	if len(volumes) > maxVolumes {
		slices.SortStableFunc(volumes, func(a, b placedVolume) int { return cmp.Compare(a.distance, b.distance) })
		volumes = volumes[:maxVolumes]
	}
	slices.SortFunc(volumes, func(a, b placedVolume) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(b.half.LenSqr(), a.half.LenSqr()), slices.Compare(a.pose.Origin[:], b.pose.Origin[:]))
	})
	return volumes
}

// volumeEffects is what the volumes of a picture do.
type volumeEffects struct {
	exposure               float64
	ambient, fog, skyLight bool // some have one
}

func (g *globals) setVolumes(p *Picture) (e volumeEffects) {
	g.volumes = g.volumes[:0]
	for _, v := range volumesInView(p) {
		e.exposure += v.weight() * (v.Exposure - e.exposure)
		data := volumeData{Half: with(v.half, max(v.Blend, 1e-3)), Ambient: [4]float32{3: -1}, Fog: [4]float32{3: -1}}
		for i, axis := range v.pose.Axes {
			data.Rows[i] = with(axis, geom.Wide(geom.Narrow(p.View.Pose.Origin)).Sub(v.pose.Origin).Dot(axis))
		}
		if v.Ambient {
			data.Ambient, e.ambient, e.skyLight = with(v.Color.Light().Mul(v.Intensity), v.Sky), true, e.skyLight || v.Sky > 0
		}
		if v.Fog {
			data.Fog, e.fog = with(v.FogColor.Light(), v.FogDensity), true
		}
		g.volumes = append(g.volumes, data)
	}
	return e
}
