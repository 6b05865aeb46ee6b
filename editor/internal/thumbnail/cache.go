package thumbnail

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"sync"

	"plinth/engine/job"
	"plinth/internal/logging"
)

const (
	folder   = "thumbnails/"
	maxKept  = 1000      // in memory
	revision = "plinth1" // of the way that they are painted
)

// Store keeps files between runs. Another goroutine uses it.
type Store interface {
	ReadUserFile(name string) ([]byte, error)
	WriteUserFile(name string, data []byte) error
}

// Subject is something to have a picture of.
type Subject struct {
	Key         string // names it, and is fit for a file's name
	Fingerprint string // changes when its picture would
	Paint       func() (*image.NRGBA, error)
}

// Thumbnail is a subject's last good picture, or nil; and why that is not up to date.
type Thumbnail struct {
	Picture *image.NRGBA
	Err     error

	fingerprint string
}

// Cache paints one picture at a time, and only those that are in view.
type Cache struct {
	wake func()

	mu       sync.Mutex
	kept     map[string]Thumbnail
	wanted   []Subject
	painting bool

	storing sync.Mutex
	store   Store // nil once it is closed
}

// NewCache returns a cache that calls wake, on another goroutine, when it has a new picture.
func NewCache(store Store, wake func()) *Cache {
	return &Cache{store: store, wake: wake, kept: map[string]Thumbnail{}}
}

// Close returns once the store is no longer in use.
func (c *Cache) Close() {
	c.Begin()
	c.storing.Lock()
	defer c.storing.Unlock()
	c.store = nil
}

// Begin forgets what has been asked for and is not yet begun. Call it before the Gets of a frame.
func (c *Cache) Begin() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wanted = c.wanted[:0]
}

// Get returns at once with what there is, and sees to it that a better picture follows.
func (c *Cache) Get(s Subject) Thumbnail {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.kept[s.Key]
	if t.fingerprint != s.Fingerprint {
		c.wanted = append(c.wanted, s)
		if !c.painting {
			c.painting = true
			job.Start(c.work, nil)
		}
	}
	return t
}

func (c *Cache) work(context.Context, func(int, int)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.wanted) > 0 {
		s := c.wanted[0]
		t := c.kept[s.Key]
		c.wanted = c.wanted[1:]
		if t.fingerprint == s.Fingerprint {
			continue
		}
		c.mu.Unlock()
		t.fingerprint, t.Err = s.Fingerprint, logging.Catch(func() error {
			picture, err := c.fetch(s)
			if err == nil {
				t.Picture = picture
			}
			return err
		})
		c.mu.Lock()
		if len(c.kept) >= maxKept {
			clear(c.kept)
		}
		c.kept[s.Key] = t
		c.wake()
	}
	c.painting = false
	return nil
}

// fetch uses the stored file, which is a line with the fingerprint and then a PNG, or paints and stores another.
func (c *Cache) fetch(s Subject) (*image.NRGBA, error) {
	var data []byte
	c.withStore(func(store Store) { data, _ = store.ReadUserFile(folder + s.Key) }) // there may be none
	header := []byte(revision + " " + s.Fingerprint + "\n")
	if encoded, current := bytes.CutPrefix(data, header); current {
		if size, err := png.DecodeConfig(bytes.NewReader(encoded)); err == nil && size.Width == Size && size.Height == Size {
			if stored, err := png.Decode(bytes.NewReader(encoded)); err == nil {
				picture := blank(Size)
				draw.Draw(picture, picture.Rect, stored, image.Point{}, draw.Src)
				return picture, nil
			}
		}
	}
	picture, err := s.Paint()
	if file := bytes.NewBuffer(header); err == nil && picture != nil && png.Encode(file, picture) == nil {
		c.withStore(func(store Store) { _ = store.WriteUserFile(folder+s.Key, file.Bytes()) }) // it can be painted again
	}
	return picture, err
}

func (c *Cache) withStore(use func(Store)) {
	c.storing.Lock()
	defer c.storing.Unlock()
	if c.store != nil {
		use(c.store)
	}
}
