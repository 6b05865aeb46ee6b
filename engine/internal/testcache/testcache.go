// Package testcache is a cache in memory, for tests.
package testcache

import (
	"testing/fstest"

	"plinth/engine/job"
)

// Files is a [job.CacheFS] in memory.
type Files struct {
	fstest.MapFS
	Writes int
}

// New returns an empty cache, and its files.
func New() (job.Cache, *Files) {
	files := &Files{MapFS: fstest.MapFS{}}
	return job.Cache{Files: files}, files
}

// WriteCache counts the write.
func (c *Files) WriteCache(name string, data []byte) {
	c.MapFS[job.CacheFolder+"/"+name] = &fstest.MapFile{Data: data}
	c.Writes++
}
