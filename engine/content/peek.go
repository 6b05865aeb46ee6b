package content

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/internal/textfile"
)

// peekBytes is how much of a scene file PeekAssets reads.
const peekBytes = 256 << 10

// PeekAssets returns the assets that the top of a scene's file names, so that
// they can load while the rest is read. If it cannot tell, it returns none.
func PeekAssets(fsys fs.FS, name string) []asset.ID {
	return slices.Collect(maps.Keys(peekAssetPaths(fsys, name)))
}

func peekAssetPaths(fsys fs.FS, name string) map[asset.ID]string {
	return cmp.Or(peek(fsys, name), new(Records)).Assets
}

// peek reads all that comes before the entities in a scene's file. If it cannot, it returns nil.
func peek(fsys fs.FS, name string) *Records {
	f, _, err := sceneFormat.open(fsys, ScenePath(name))
	if err != nil {
		return nil
	}
	defer f.Close()                                    //nolint:errcheck // only read
	top, _ := io.ReadAll(io.LimitReader(f, peekBytes)) // reading the scene itself reports any fault
	head, _, _ := bytes.Cut(textfile.UTF8(top), []byte(entitiesOpen))
	file, err := dialect{}.newReader(newReader(name, append(head, entitiesOpen+"}}"...))).read(nil)
	if err != nil {
		return nil
	}
	return file
}
