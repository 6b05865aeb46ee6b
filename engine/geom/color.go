package geom

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
)

// Color is sRGB red, green and blue with straight alpha.
type Color [4]uint8

// RGB returns the opaque colour 0xRRGGBB.
func RGB(rgb uint32) Color { return Color{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255} }

// Linear converts linear light, and alpha, from 0 to 1.
func Linear(r, g, b, a float64) (c Color) {
	for i, x := range [4]float64{r, g, b, a} {
		if !(x > 0) {
			continue
		}
		x = min(x, 1)
		switch {
		case i == 3:
		case x <= 0.0031308:
			x *= 12.92
		default:
			x = 1.055*math.Pow(x, 1/2.4) - 0.055
		}
		c[i] = uint8(math.Round(x * 255))
	}
	return c
}

// Light returns red, green and blue as linear light.
func (c Color) Light() Vec3 { return Vec3{lights[c[0]], lights[c[1]], lights[c[2]]} }

var lights = func() (table [256]float64) {
	for level := range table {
		x := float64(level) / 255
		table[level] = x / 12.92
		if x > 0.04045 {
			table[level] = math.Pow((x+0.055)/1.055, 2.4)
		}
	}
	return table
}()

// ParseColor reads #rrggbb or #rrggbbaa, and the short forms #rgb and #rgba.
func ParseColor(text string) (Color, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if (len(digits) == 3 || len(digits) == 4) && strings.Contains(text, "#") {
		var long []byte
		for i := range len(digits) {
			long = append(long, digits[i], digits[i])
		}
		digits = string(long)
	}
	c := Color{3: 255}
	if channels, err := hex.DecodeString(digits); err == nil && (len(channels) == 3 || len(channels) == 4) {
		copy(c[:], channels)
		return c, nil
	}
	return c, fmt.Errorf("%q is not a colour; write #rrggbb or #rrggbbaa", text)
}

// String returns #rrggbb, with the alpha after it if c is not opaque.
func (c Color) String() string {
	if c[3] == 255 {
		return "#" + hex.EncodeToString(c[:3])
	}
	return "#" + hex.EncodeToString(c[:])
}

// Fade multiplies the alpha by a factor from 0 to 1.
func (c Color) Fade(factor float64) Color {
	c[3] = uint8(float64(c[3]) * min(max(factor, 0), 1))
	return c
}

// AxisColor returns the red, green or blue of X, Y or Z.
func AxisColor(axis int) Color { return RGB([3]uint32{0xf0555f, 0x7fcf4f, 0x4f9cf9}[axis]) }
