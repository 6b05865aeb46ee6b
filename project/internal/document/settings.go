package document

import (
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
)

// ImportSettings is an asset's .meta. The library reads the file itself whenever it loads the asset.
var ImportSettings = register(Kind{
	Noun: "asset's settings file", Format: "plinth-asset", Pattern: "*" + content.MetaSuffix, AtOnce: true,
	Match: func(path string) bool { return strings.HasSuffix(path, content.MetaSuffix) },
	codec: &object{known: metaMembers(), cache: "hash", rewrite: func(name string, text []byte, _ AssetPaths) (rewritten, error) {
		meta, err := content.DecodeMeta(name, text)
		return rewritten{text: meta.Encode()}, err
	}},
})

func metaMembers() []string {
	names := []string{"id", "hash", "uses"}
	for _, setting := range content.SettingsOf(asset.ModelKind) { // which has them all
		names = append(names, setting.Name)
	}
	return names
}
