package soundread

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plinth/engine/asset"
)

func file(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func pack(values ...any) (data []byte) {
	for _, v := range values {
		if text, ok := v.(string); ok {
			v = []byte(text)
		}
		data, _ = binary.Append(data, little, v)
	}
	return data
}

func chunk(name string, body []byte) []byte {
	return pack(name, uint32(len(body)), body, make([]byte, len(body)%2))
}

func format(tag, channels uint16, rate uint32, bits uint16, more ...any) []byte {
	stride := channels * bits / 8
	return chunk("fmt ", pack(tag, channels, rate, rate*uint32(stride), stride, bits, pack(more...)))
}

func wav(chunks ...[]byte) []byte { return chunk("RIFF", pack("WAVE", slices.Concat(chunks...))) }

func TestEveryFormOfWAVGivesTheSameLevels(t *testing.T) {
	plain, samples := format(pcmTag, 1, 12345, 16), pack([]int16{0, 1 << 14, -1 << 15})
	floats := chunk("data", pack([]float32{0, 0.5, -1}))
	for name, data := range map[string][]byte{
		"8 bits":         wav(format(pcmTag, 1, 12345, 8), chunk("data", []byte{128, 192, 0})),
		"16 bits":        wav(plain, chunk("data", samples)),
		"24 bits":        wav(format(pcmTag, 1, 12345, 24), chunk("data", []byte{0, 0, 0, 0, 0, 0x40, 0, 0, 0x80})),
		"32 bits":        wav(format(pcmTag, 1, 12345, 32), chunk("data", pack([]int32{0, 1 << 30, -1 << 31}))),
		"floats":         wav(format(floatTag, 1, 12345, 32, uint16(0)), floats),
		"wild doubles":   wav(format(floatTag, 1, 12345, 64), chunk("data", pack([]float64{math.NaN(), 0.5, -7}))),
		"extensible":     wav(format(extensibleTag, 1, 12345, 32, uint16(22), uint16(32), uint32(4), uint16(floatTag), make([]byte, 14)), floats),
		"other chunks":   wav(chunk("JUNK", []byte("odd")), plain, chunk("bext", make([]byte, 602)), chunk("data", samples), chunk("LIST", []byte("INFO"))),
		"no padding":     wav(pack("note", uint32(3), "odd"), plain, chunk("data", samples)),
		"data first":     wav(chunk("data", samples), plain),
		"from a pipe":    pack("RIFF", ^uint32(0), "WAVE", plain, "data", ^uint32(0), samples),
		"without sizes":  pack("RIFF", uint32(0), "WAVE", plain, "data", uint32(0), samples),
		"after a tag":    pack("ID3\x04\x00\x00\x00\x00\x01\x00", make([]byte, 128), wav(plain, chunk("data", samples))),
		"a partial last": wav(plain, chunk("data", pack(samples, "x"))),
	} {
		if s, err := Decode(data); err != nil || s.Rate != 12345 || s.Channels != 1 || !slices.Equal(s.Samples, []int16{0, 1 << 14, -1 << 15}) {
			t.Errorf("%s: got %v, %v", name, s, err)
		}
	}
}

func TestOfSurroundSoundTheFrontPairIsKept(t *testing.T) {
	s, err := Decode(wav(format(pcmTag, 4, 8000, 16), chunk("data", pack([]int16{1, 2, 3, 4, 5, 6, 7, 8}))))
	if err != nil || s.Channels != 2 || !slices.Equal(s.Samples, []int16{1, 2, 5, 6}) {
		t.Errorf("got %v, %v", s, err)
	}
}

// fromTone returns the root mean square of how far a sound is from the tones of testdata/make.sh.
func fromTone(s *asset.Sound) float64 {
	sum := 0.0
	for i, level := range s.Samples {
		hertz, seconds := float64(440*(1+i%s.Channels)), float64(i/s.Channels)/float64(s.Rate)
		sum += math.Pow(float64(level)/(1<<15)-0.5*math.Sin(2*math.Pi*hertz*seconds), 2)
	}
	return math.Sqrt(sum / float64(len(s.Samples)))
}

func TestWhatEncodersWroteIsTheToneWithNoGapAtEitherEnd(t *testing.T) {
	for name, want := range map[string]struct {
		rate, channels int
		within         float64
	}{
		"sox24.wav": {8000, 2, 1e-4}, "soxfloat.wav": {8000, 1, 1e-4}, "stereo.ogg": {44100, 2, 0.02}, "mono.ogg": {22050, 1, 0.02},
		"stereo.mp3": {44100, 2, 0.02}, "stereo80.mp3": {22050, 2, 0.025}, "mono96.mp3": {22050, 1, 0.025},
	} {
		s, err := Decode(file(t, name))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if s.Rate != want.rate || s.Channels != want.channels || math.Abs(float64(s.Frames())-float64(want.rate)/4) > 0.5 || fromTone(s) > want.within {
			t.Errorf("%s: %d frames of %d channels at %d Hz, %.4f from the tone", name, s.Frames(), s.Channels, s.Rate, fromTone(s))
		}
	}
}

func TestAnMP3WithoutAnEncodersTagKeepsItsDelay(t *testing.T) {
	s, err := Decode(pack(file(t, "mono32.mp3"), "TAG", make([]byte, 125)))
	if err != nil {
		t.Fatal(err)
	}
	const delay = 576 + 529 // of LAME, and of any decoder
	s.Samples = s.Samples[delay : delay+22050/4]
	if fromTone(s) > 0.025 {
		t.Errorf("it is %.4f from the tone", fromTone(s))
	}
}

// spoilt returns a file with bytes written over it, that far from its end.
func spoilt(data []byte, fromEnd int, with []byte) []byte {
	data = slices.Clone(data)
	copy(data[len(data)-fromEnd:], with)
	return data
}

func TestAFileThatCannotBePlayedSaysWhy(t *testing.T) {
	ogg, mp3 := file(t, "stereo.ogg"), file(t, "mono32.mp3")
	lastPage := len(ogg) - bytes.LastIndex(ogg, []byte("OggS"))
	silentFrame := pack("\xff\xf3\x18\xc0", make([]byte, 32)) // 36 ms at 8 kbit/s and 16 kHz
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"is empty", nil},
		{"not a WAV", []byte("fLaC, or a text")},
		{"holds Opus", file(t, "opus.ogg")},
		{"is compressed", file(t, "adpcm.wav")},
		{"MP3 at 8000 Hz", file(t, "low.mp3")},
		{"no samples", wav(format(pcmTag, 1, 8000, 16), chunk("data", nil), chunk("LIST", []byte("INFO")))},
		{"rate is 0 Hz", wav(format(pcmTag, 1, 0, 16), chunk("data", make([]byte, 2)))},
		{"damaged", wav(format(pcmTag, 0, 8000, 16), chunk("data", make([]byte, 2)))},
		{"damaged", spoilt(ogg, 100, []byte("noise"))},
		{"damaged", spoilt(mp3, len(mp3)/2, make([]byte, 110))},
		{"20 minutes", wav(format(pcmTag, 1, 1000, 8), chunk("data", make([]byte, 20*60*1000+1)))},
		{"20 minutes", spoilt(ogg, lastPage-6, pack(int64(20*60*44100+1)))},
		{"20 minutes", bytes.Repeat(silentFrame, 20*60*1000/36+1)},
	} {
		if _, err := Decode(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if err := (layout{192_000, 2, 192_000 * 60 * 6}).check(); err == nil || !strings.Contains(err.Error(), "120 million") {
		t.Errorf("6 minutes at 192 kHz give %v", err)
	}
}

func TestAFileThatIsCutShortIsAnError(t *testing.T) {
	for _, name := range []string{"sox24.wav", "stereo.ogg", "stereo.mp3"} {
		data := file(t, name)
		for size := 16; size < len(data)-200; size += 13 {
			if _, err := Decode(data[:size]); err == nil {
				t.Fatalf("%d of the %d bytes of %s are a sound", size, len(data), name)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range []string{"soxfloat.wav", "mono.ogg", "mono32.mp3", "stereo.mp3"} {
		data := file(f, name)
		for back := 50; back < len(data); back += len(data) / 16 {
			f.Add(spoilt(data, back, bytes.Repeat([]byte{0xff}, 40)))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Decode(data); err == nil && (s.Frames() == 0 || s.Frames()*s.Channels != len(s.Samples)) {
			t.Errorf("%d samples in %d channels", len(s.Samples), s.Channels)
		}
	})
}
