package gltfread

import (
	"crypto/sha256"
	"image"
	"runtime"
	"sync"
	"weak"

	"plinth/engine/asset"
)

// digest identifies an image by its encoded bytes.
type digest [sha256.Size]byte

type textureKey struct {
	image digest
	wrap  [2]asset.Wrap
	sharp bool
}

// The pieces of a kit each embed the same image. These tables let all the
// models in memory hold one copy, and keep nothing alive themselves.
var (
	sharedImages   weakTable[digest, image.NRGBA]
	sharedTextures weakTable[textureKey, asset.Texture]

	// decoding, indexed by a digest's first byte, makes pieces that load at the
	// same time wait for one decoder.
	decoding [256]sync.Mutex
)

func decodeShared(key digest, data []byte) (*image.NRGBA, error) {
	decoding[key[0]].Lock()
	defer decoding[key[0]].Unlock()
	if pixels := sharedImages.get(key); pixels != nil {
		return pixels, nil
	}
	pixels, err := decodeImage(data)
	if err != nil {
		return nil, err
	}
	return sharedImages.keep(key, pixels), nil
}

// weakTable forgets a value once nothing else holds it. It is safe for concurrent use.
type weakTable[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]weak.Pointer[V]
}

func (t *weakTable[K, V]) get(key K) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.values[key].Value()
}

// keep returns the value under key, which is fresh if there was none.
func (t *weakTable[K, V]) keep(key K, fresh *V) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	if old := t.values[key].Value(); old != nil {
		return old
	}
	if t.values == nil {
		t.values = map[K]weak.Pointer[V]{}
	}
	t.values[key] = weak.Make(fresh)
	runtime.AddCleanup(fresh, t.forget, key)
	return fresh
}

func (t *weakTable[K, V]) forget(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values[key].Value() == nil {
		delete(t.values, key)
	}
}
