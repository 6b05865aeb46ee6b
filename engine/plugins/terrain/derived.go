package terrain

import (
	"runtime"
	"sync"
	"weak"

	"plinth/engine/asset"
)

// derived keeps what is slow to work out from an image, for as long as that is in memory. It must not refer to the image.
type derived[T any] struct{ byImage sync.Map }

func (d *derived[T]) of(picture *asset.Image, compute func() T) T {
	key := weak.Make(picture)
	value, known := d.byImage.Load(key)
	if !known {
		value, known = d.byImage.LoadOrStore(key, compute())
		if !known {
			runtime.AddCleanup(picture, d.byImage.Delete, any(key))
		}
	}
	return value.(T)
}
