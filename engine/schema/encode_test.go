package schema

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
)

func TestNumbersAreWrittenAsEncodingJSONWritesThem(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 200_000 {
		x := (random.Float64() - 0.5) * math.Pow(10, float64(random.IntN(18)-8))
		if scale := math.Pow(10, float64(i%12)); i%12 > 0 {
			x = math.Round(x*scale)/scale + 0
		}
		if want, _ := json.Marshal(x); string(AppendNumber(nil, x)) != string(want) {
			t.Fatalf("got %s, want %s", AppendNumber(nil, x), want)
		}
	}
}
