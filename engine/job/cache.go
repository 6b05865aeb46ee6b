package job

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io/fs"
	"slices"

	"plinth/engine/internal/source"
)

// CacheFolder holds what has been derived from a project's files. Any of it may be deleted at any time.
const CacheFolder = ".plinth/cache"

// CacheFS is a project's files among which a [Cache] can write.
type CacheFS interface {
	fs.FS
	// WriteCache writes a file in [CacheFolder] if it can. Any goroutine may call it.
	WriteCache(name string, data []byte)
}

// Cache keeps slow results between runs, by the content that they come from. Any goroutine may use it.
// Unless Files is a [CacheFS] it uses those that are there, and derives the rest each time. The zero Cache keeps nothing.
type Cache struct{ Files fs.FS }

// Key names a result.
type Key struct {
	kind string
	sum  [sha256.Size]byte
}

// NewKey takes the extension of the result's file, a version that changes with the way that it is derived, and all that it depends on.
func NewKey(kind string, version int, content ...[]byte) Key {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, kind, version) // a hash does not fail
	for _, part := range content {
		_, _ = fmt.Fprintln(sum, len(part))
		sum.Write(part)
	}
	return Key{kind, [sha256.Size]byte(sum.Sum(nil))}
}

func (k Key) name() string { return hex.EncodeToString(k.sum[:16]) + "." + k.kind }

// checksum ends a file, so that one which is damaged, or is another's, is not used.
func (k Key) checksum(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE(k.sum[:]), crc32.IEEETable, data))
}

// Get returns the result that is kept for a key, or else calls derive and keeps what that returns.
// A project can bring its cache along, so check the result as you would any file.
func (c Cache) Get(key Key, derive func() ([]byte, error)) ([]byte, error) {
	if c.Files != nil {
		file, _ := source.Read(c.Files, CacheFolder+"/"+key.name()) // what cannot be read is derived again
		if end := len(file) - crc32.Size; end >= 0 && bytes.Equal(file[end:], key.checksum(file[:end])) {
			return file[:end], nil
		}
	}
	data, err := derive()
	if writable, ok := c.Files.(CacheFS); ok && err == nil {
		writable.WriteCache(key.name(), slices.Concat(data, key.checksum(data)))
	}
	return data, err
}
