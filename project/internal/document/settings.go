package document

import (
	"strings"

	"plinth/engine/content"
)

// ImportSettings is an asset's .meta. The library reads the file itself whenever it loads the asset.
var ImportSettings = register(Kind{
	Noun: "asset's settings file", Format: "plinth-asset", Pattern: "*" + content.MetaSuffix, AtOnce: true,
	Match: func(path string) bool { return strings.HasSuffix(path, content.MetaSuffix) },
	codec: &object{cache: "hash", rewrite: func(name string, text []byte, _ AssetPaths) (rewritten, error) {
		meta, err := content.DecodeMeta(name, text)
		return rewritten{text: meta.Encode()}, err
	}},
})
