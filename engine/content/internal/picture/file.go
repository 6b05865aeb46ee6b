package picture

import (
	"crypto/sha256"
	"errors"
	"slices"
	"sync"

	"plinth/engine/asset"
)

const (
	// keptBytes is the largest file that stays in memory. A larger one is read again when it is needed.
	keptBytes = 1 << 20
	// eagerPixels is the most that are decoded at once, which also finds what no checksum does.
	eagerPixels = 256 * 256
	maxOrigins  = 16
)

// Origin reads an image's file again. Any goroutine may call it.
type Origin func() ([]byte, error)

// file is an image file, by its content. A pointer to its Image keeps all of it alive.
type file struct {
	asset.Image
	flipbook *asset.Flipbook // or nil
	digest   [sha256.Size]byte
	data     []byte // or nil

	mu      sync.Mutex
	origins []Origin // the last at which it has been seen
}

var errChanged = errors.New("its file has changed since it was read")

// newFile decodes only what it must, to know the image's size and that it is whole.
func newFile(data []byte, digest [sha256.Size]byte, again Origin) (*file, error) {
	f, kind := &file{digest: digest}, formatOf(data)
	if kind != nil && kind.intact != nil {
		f.ImageSource = kind.intact(data)
	}
	var pixels *asset.Pixels
	if checkSize(f.Size.X, f.Size.Y) != nil || f.Size.X*f.Size.Y <= eagerPixels {
		d, err := decode(data)
		if err != nil {
			return nil, err
		}
		f.ImageSource, f.flipbook = asset.ImageSource{Size: d.Rect.Size(), Floats: d.Floats != nil, Compiled: d.Compiled != nil}, d.flipbook
		if !f.Large() {
			pixels = &d.Pixels
		}
	}
	f.Digest = string(digest[:])
	f.Decode = func() (*asset.Pixels, error) {
		if pixels != nil {
			return pixels, nil
		}
		data, err := f.read()
		if err != nil {
			return nil, err
		}
		d, err := decode(data)
		if err != nil {
			return nil, err
		}
		if d.Rect.Size() != f.Size {
			return nil, errors.New("its header gives two sizes; save the image again")
		}
		return &d.Pixels, nil
	}
	if kind.name == "PNG" || kind.name == "JPEG" {
		f.File = f.read
	}
	if (pixels == nil || f.File != nil) && (len(data) <= keptBytes || again == nil) {
		f.data = slices.Clone(data) // which may be part of a whole model
	}
	return f, nil
}

func (f *file) seenAt(again Origin) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.data == nil && again != nil {
		f.origins = append([]Origin{again}, f.origins[:min(len(f.origins), maxOrigins-1)]...)
	}
}

// seenAs is for bytes that cannot be read again.
func (f *file) seenAs(data []byte) {
	if f.data == nil {
		kept := slices.Clone(data)
		f.seenAt(func() ([]byte, error) { return kept, nil })
	}
}

func (f *file) read() ([]byte, error) {
	if f.data != nil {
		return f.data, nil
	}
	f.mu.Lock()
	origins := f.origins
	f.mu.Unlock()
	for _, again := range origins {
		if data, err := again(); err == nil && sha256.Sum256(data) == f.digest {
			return data, nil
		}
	}
	return nil, errChanged
}
