package content

import (
	"testing"

	"plinth/engine/asset"
)

func TestKindOfIgnoresLetterCase(t *testing.T) {
	for name, want := range map[string]asset.Kind{
		"a.GLB": asset.ModelKind, "kit/a.gltf": asset.ModelKind, "a.JPeG": asset.ImageKind, "a.webp": asset.ImageKind,
		"a.glb.meta": "", "a.bin": "", "a.png/b": "",
	} {
		if got := KindOf(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
