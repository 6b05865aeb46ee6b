package timeline

import (
	"math"
	"slices"

	"plinth/engine/scene"
)

const samplesPerSecond, maxSamples = 30, 20_000

// SampleTimes returns when to pose an entity, for a program that goes straight from one pose to the next: 30 times a second,
// though no more than 20,000 times, and at each key. They rise, also in 32 bits. There are none if no track is the entity's.
func SampleTimes(tracks []Track, target scene.ID) (times []float64) {
	for _, t := range tracks {
		for i := 0; i < len(t.Points) && t.Target == target; i++ {
			times = append(times, t.Points[i].Time, max(t.Points[i].Time-1e-3, 0)) // so that a held value jumps
		}
	}
	if times == nil {
		return nil
	}
	length := slices.Max(times)
	count := min(math.Ceil(length*samplesPerSecond), maxSamples)
	for i := range int(count) {
		times = append(times, length*float64(i)/count)
	}
	slices.Sort(times)
	return slices.CompactFunc(times, func(a, b float64) bool { return float32(a) == float32(b) })
}
