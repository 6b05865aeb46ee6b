package soundread

import (
	"testing"

	"plinth/engine/internal/testcache"
)

func TestASoundIsDecodedOnceUnlessItsCacheIsDamaged(t *testing.T) {
	cache, files := testcache.New()
	decode := func(name string, channels, writes int) {
		t.Helper()
		if s, err := decodeCached(file(t, name), cache); err != nil || s.Channels != channels || fromTone(s) > 0.02 || files.Writes != writes {
			t.Errorf("%s: %v after %d writes, want %d", name, err, files.Writes, writes)
		}
	}
	decode("stereo.mp3", 2, 1)
	decode("stereo.mp3", 2, 1)
	decode("mono.ogg", 1, 2)
	for _, f := range files.MapFS {
		f.Data[len(f.Data)/2]++
	}
	decode("mono.ogg", 1, 3)
}
