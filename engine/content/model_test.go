package content

import "testing"

func TestKindOfIgnoresLetterCase(t *testing.T) {
	for name, want := range map[string]AssetKind{
		"a.GLB": ModelAsset, "kit/a.gltf": ModelAsset, "a.JPeG": ImageAsset, "a.webp": ImageAsset,
		"a.glb.meta": NotAnAsset, "a.bin": NotAnAsset, "a.png/b": NotAnAsset,
	} {
		if got := KindOf(name); got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
}
