package asset

import "math"

// Plinth's lights have no unit: at an intensity of 1 a white surface shows white, and a lamp fades over its range.
// glTF's are in lux and candela, and fade with the square of the distance.
const (
	// whiteLux is what shows white as white in Blender, which takes 683 lumens to a watt.
	whiteLux = 683 * math.Pi
	// meanFalloff is a lamp's falloff times the square of the part of its range that has been covered.
	// That stays within a third of this from a quarter of the range to two thirds.
	meanFalloff = 0.07
)

// Lux returns the illuminance of a sun.
func Lux(intensity float64) float64 { return intensity * whiteLux }

// SunIntensity undoes Lux.
func SunIntensity(lux float64) float64 { return lux / whiteLux }

// Candela returns the luminous intensity that is about as bright as a lamp, over the middle of its reach in metres.
func Candela(intensity, reach float64) float64 {
	return intensity * whiteLux * meanFalloff * reach * reach
}

// LampFor undoes Candela. The lamp has an intensity of 1, or more if it may not reach past limit, which 0 leaves open.
func LampFor(candela, limit float64) (intensity, reach float64) {
	reach = math.Sqrt(candela / Candela(1, 1))
	if reach == 0 {
		return 0, limit
	}
	if limit > 0 && limit < reach {
		return candela / Candela(1, limit), limit
	}
	return 1, reach
}
