package soundread

import "testing"

type memory struct {
	files  map[string][]byte
	writes int
}

func (m *memory) Read(name string) []byte { return m.files[name] }
func (m *memory) Write(name string, data []byte) {
	m.files[name] = data
	m.writes++
}

func TestASoundIsDecodedOnceUnlessItsCacheIsDamaged(t *testing.T) {
	cache := &memory{files: map[string][]byte{}}
	decode := func(name string, channels, writes int) {
		t.Helper()
		if s, err := DecodeCached(file(t, name), cache); err != nil || s.Channels != channels || fromTone(s) > 0.02 || cache.writes != writes {
			t.Errorf("%s: %v after %d writes, want %d", name, err, cache.writes, writes)
		}
	}
	decode("stereo.mp3", 2, 1)
	decode("stereo.mp3", 2, 1)
	decode("mono.ogg", 1, 2)
	for _, data := range cache.files {
		data[len(data)/2]++
	}
	decode("mono.ogg", 1, 3)
}
