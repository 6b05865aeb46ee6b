package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// View is a camera together with the picture that it fills. Pixels count from
// the picture's top left.
type View struct {
	Pose      Affine  // orthonormal; the camera looks along its -Z
	FOV       float64 // vertical
	Ortho     float64 // metres from the picture's top to its bottom; 0 for perspective
	Near, Far float64 // Near may be negative in an orthographic view
	Size      Vec2    // pixels
	Scale     float64 // pixels to a point of the user interface
}

// Forward is the direction in which the camera looks.
func (v *View) Forward() Vec3 { return v.Pose.Axes[2].Mul(-1) }

// Toward returns the unit direction in which the camera sees p.
func (v *View) Toward(p Vec3) Vec3 {
	if v.Ortho > 0 {
		return v.Forward()
	}
	return Unit(p.Sub(v.Pose.Origin))
}

// Depth is how far p lies in front of the camera.
func (v *View) Depth(p Vec3) float64 { return v.Pose.Origin.Sub(p).Dot(v.Pose.Axes[2]) }

// PixelAt returns the metres that one pixel covers at a depth.
func (v *View) PixelAt(depth float64) float64 {
	if v.Ortho > 0 {
		return v.Ortho / v.Size[1]
	}
	return 2 * depth * math.Tan(mgl64.DegToRad(v.FOV/2)) / v.Size[1]
}

// Project returns the pixel of a world point; false if it lies before the near plane.
func (v *View) Project(p Vec3) (Vec2, bool) {
	depth := v.Depth(p)
	if v.Ortho == 0 && !(depth > 0) {
		return Vec2{}, false
	}
	from, pixel := p.Sub(v.Pose.Origin), v.PixelAt(depth)
	return Vec2{
		v.Size[0]/2 + from.Dot(v.Pose.Axes[0])/pixel,
		v.Size[1]/2 - from.Dot(v.Pose.Axes[1])/pixel,
	}, depth >= v.Near
}

// Unproject returns the world point at a pixel and depth.
func (v *View) Unproject(pixel Vec2, depth float64) Vec3 {
	size := v.PixelAt(depth)
	return v.Pose.Point(Vec3{(pixel[0] - v.Size[0]/2) * size, (v.Size[1]/2 - pixel[1]) * size, -depth})
}

// Ray returns the unit ray through a pixel, from the near plane on.
func (v *View) Ray(pixel Vec2) Ray {
	dir := v.Forward()
	if v.Ortho == 0 {
		size := v.PixelAt(1)
		dir = Unit(v.Pose.Vector(Vec3{(pixel[0] - v.Size[0]/2) * size, (v.Size[1]/2 - pixel[1]) * size, -1}))
	}
	return Ray{v.Unproject(pixel, v.Near), dir}
}

// Clip returns OpenGL's view-projection matrix for points given relative to origin.
func (v *View) Clip(origin Vec3) mgl64.Mat4 {
	aspect := v.Size[0] / v.Size[1]
	lens := mgl64.Perspective(mgl64.DegToRad(v.FOV), aspect, v.Near, v.Far)
	if half := v.Ortho / 2; half > 0 {
		lens = mgl64.Ortho(-half*aspect, half*aspect, -half, half, v.Near, v.Far)
	}
	m := v.Pose.Transposed()
	shift := m.Vector(origin.Sub(v.Pose.Origin))
	return lens.Mul4(mgl64.Mat4FromCols(m.Axes[0].Vec4(0), m.Axes[1].Vec4(0), m.Axes[2].Vec4(0), shift.Vec4(1)))
}

// Frustum returns the space seen through the rectangle between two pixels.
func (v *View) Frustum(a, b Vec2) Frustum {
	left, right := min(a[0], b[0])-v.Size[0]/2, max(a[0], b[0])-v.Size[0]/2
	bottom, top := v.Size[1]/2-max(a[1], b[1]), v.Size[1]/2-min(a[1], b[1])
	offset := v.PixelAt(0)
	slope := v.PixelAt(1) - offset
	f := Frustum{ // in the camera's space
		{Vec3{1, 0, left * slope}, -left * offset},
		{Vec3{-1, 0, -right * slope}, right * offset},
		{Vec3{0, 1, bottom * slope}, -bottom * offset},
		{Vec3{0, -1, -top * slope}, top * offset},
		{Vec3{0, 0, -1}, -v.Near},
		{Vec3{0, 0, 1}, v.Far},
	}
	for i, plane := range f {
		normal := v.Pose.Vector(plane.Normal)
		f[i] = Plane{normal, plane.Offset - normal.Dot(v.Pose.Origin)}
	}
	return f
}

// GridAxis is the axis that a reference grid should stand across: Y, unless
// an orthographic view looks straight along X or Z.
func (v *View) GridAxis() int {
	for _, axis := range []int{0, 2} {
		if v.Ortho > 0 && math.Abs(v.Pose.Axes[2][axis]) > 0.9999 {
			return axis
		}
	}
	return 1
}
