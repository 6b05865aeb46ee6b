package folder

import (
	"io/fs"
	"slices"

	"plinth/engine/job"
	"plinth/project/internal/disk"
)

// cacheBytes is the size past which the oldest compiled textures are deleted.
const cacheBytes = 2 << 30

var _ job.CacheFS = files{}

// WriteCache needs no lock, as files are named for their content and appear whole. If it fails, the texture is compiled again next time.
func (f files) WriteCache(name string, data []byte) {
	root := f.p.Disk()
	if makeUserFolder(root) == nil {
		trimCache(root, cacheBytes-int64(len(data)))
		_ = disk.Write(root, job.CacheFolder+"/"+name, disk.Bytes(data))
	}
}

// trimCache keeps the newest files that fit in room bytes.
func trimCache(root disk.FS, room int64) {
	entries, _ := fs.ReadDir(root, job.CacheFolder) // there may be none yet
	var kept []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			kept = append(kept, info)
		}
	}
	slices.SortFunc(kept, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range kept {
		room -= info.Size()
		if room < 0 {
			_ = root.Remove(job.CacheFolder + "/" + info.Name()) // another process may have
		}
	}
}
