package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAPrefabAndAnEntityInNFDMatchTheirNFCNames(t *testing.T) {
	const nfc, nfd = "T\u00fcr", "Tu\u0308r"
	dir := t.TempDir()
	runQuietly(t, "new", dir)
	runQuietly(t, "exec", dir, "-c", "add cube "+nfd+"; prefab "+nfc+"; save")
	must(t, os.Rename(filepath.Join(dir, "prefabs", nfc+".prefab.json"), filepath.Join(dir, "prefabs", nfd+".prefab.json")))
	wantLines(t, dir, "select "+nfc+"; stats; problems", `"selected":1,"triangles":12`)
}
