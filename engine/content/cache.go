package content

import (
	"io/fs"

	"plinth/engine/content/internal/source"
)

// CacheFolder holds a project's compiled textures and decoded sounds. Any of them may be deleted at any time.
const CacheFolder = ".plinth/cache"

// CacheFS is a project's files in which compiled textures and decoded sounds can be kept. With
// any other [fs.FS] a library uses those that are there, and makes the rest each time.
type CacheFS interface {
	fs.FS
	// WriteCache writes a file in [CacheFolder] if it can. Any goroutine may call it.
	WriteCache(name string, data []byte)
}

type cache struct{ fsys fs.FS }

func (c cache) Read(name string) []byte {
	data, _ := source.Read(c.fsys, CacheFolder+"/"+name) // what cannot be read is made again
	return data
}

func (c cache) Write(name string, data []byte) {
	if writable, ok := c.fsys.(CacheFS); ok {
		writable.WriteCache(name, data)
	}
}
