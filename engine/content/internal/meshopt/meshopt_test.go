package meshopt

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheSpecificationsGroupOfDeltas(t *testing.T) {
	s := stream{rest: []byte{0x17, 0x5f, 0xf0, 0xbc, 0x77, 0xa9, 0x21, 0x00, 0x34, 0xb5}}
	var got []int8
	for _, delta := range s.group(2) {
		got = append(got, int8(unzigzag(delta)))
	}
	if want := []int8{-1, -4, -3, 26, -91, 0, -6, 6, -4, -4, 5, -5, 1, -1, 0, 0}; !slices.Equal(got, want) || s.end() != nil {
		t.Errorf("got %v", got)
	}
}

func TestASequenceHasTwoBaselines(t *testing.T) {
	got, err := Decode([]byte{0xd1, 5 << 2, 0x91, 0x03, 1 << 2, 2 | 1, 0, 0, 0, 0}, 4, 2, "INDICES", "") // +5, +100 on the second, +1, -1 on the second
	if want := []byte{5, 0, 100, 0, 6, 0, 99, 0}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFilters(t *testing.T) {
	down := []byte{127, 127, 127, 9}
	octahedral(down)
	if want := []byte{0, 0, 256 - 127, 9}; !slices.Equal(down, want) {
		t.Errorf("the corner of the octahedron is %v", down)
	}
	turn := []byte{0xff, 0x07, 0, 0, 0, 0, 0xff, 0x07} // 12 bits: x is the root of a half, and w was left out
	quaternion(turn)
	if x, w := signed(turn, 0), signed(turn, 3); x != 23170 || w != 23170 {
		t.Errorf("a quarter turn has x %v and w %v", x, w)
	}
	number := []byte{0xfd, 0xff, 0xff, 0xfe} // -3 times 2 to the -2
	exponential(number)
	if got := math.Float32frombits(binary.LittleEndian.Uint32(number)); got != -0.75 {
		t.Errorf("got %v", got)
	}
}

var modes = []struct {
	name   string
	header byte
}{{"ATTRIBUTES", 0xa0}, {"TRIANGLES", 0xe1}, {"INDICES", 0xd1}}

func FuzzDecode(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		data := make([]byte, random.IntN(120))
		for i := range data {
			data[i] = byte(random.IntN(256) * random.IntN(2))
		}
		f.Add(data, uint16(random.IntN(20)*3), uint8(2<<random.IntN(3)), uint8(random.IntN(12)))
	}
	f.Fuzz(func(t *testing.T, data []byte, count uint16, stride, kind uint8) {
		mode, filter := modes[kind%3], []string{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"}[kind/3%4]
		out, err := Decode(append([]byte{mode.header}, data...), int(count), int(stride), mode.name, filter)
		if err == nil && len(out) != int(count)*int(stride) {
			t.Errorf("%d elements of %d bytes came to %d", count, stride, len(out))
		}
	})
}
