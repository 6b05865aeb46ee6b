package document

import (
	"plinth/engine/asset"
	"plinth/engine/content"
)

// Material is a shared material, with a record for each field.
var Material = register(Kind{
	Noun: "material", Format: "plinth-material", Pattern: "*" + content.MaterialSuffix,
	Match: func(path string) bool { return content.KindOf(path) == asset.MaterialKind },
	codec: &object{group: "material", derived: "assets", rewrite: func(name string, text []byte, paths AssetPaths) (rewritten, error) {
		file, err := content.DecodeMaterial(name, text)
		if err != nil {
			return rewritten{}, err
		}
		return rewritten{file.Encode(paths), file.Comments, file.Assets}, nil
	}},
})
