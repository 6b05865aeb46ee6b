package content

import (
	"fmt"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
)

func TestAnAssetInNFDIsFoundByItsNameInNFC(t *testing.T) {
	const nfc, nfd = "assets/h\u00f6hle/T\u00fcr.png", "assets/ho\u0308hle/Tu\u0308r.png"
	const id, other asset.ID = "0123456789abcdef", "fedcba9876543210"
	image, meta := &fstest.MapFile{Data: []byte("pixels")}, &fstest.MapFile{Data: Meta{ID: id}.Encode()}
	scene := &fstest.MapFile{Data: fmt.Appendf(nil, "{\n  \"format\": \"plinth-scene\",\n  \"version\": 1,\n  \"assets\": {\n    %q: %q\n  },\n  \"entities\": {}\n}\n", id, nfc)}
	for name, fsys := range map[string]fstest.MapFS{
		"with its .meta":        {nfd: image, nfd + MetaSuffix: meta},
		"with a .meta in NFC":   {nfd: image, nfc + MetaSuffix: meta},
		"known only to a scene": {nfd: image, ScenePath("main"): scene},
	} {
		assets := OpenAssets(fsys, func(warning string) { t.Error(warning) })
		for _, typed := range []string{nfc, "t\u00fcr"} {
			got, err := assets.Find(typed, asset.ImageKind)
			if got != id {
				t.Errorf("%s, %s is %q (%v)", name, typed, got, err)
			}
		}
		assets.Remember(other, nfc)
		if f, _ := assets.File(other); f.Path != nfd {
			t.Errorf("%s, what stands in for a lost ID is %+v", name, f)
		}
	}
}
