package document

import "plinth/engine/content"

// ofAsset returns the kind of a shared material, or of a plugin's document. It has a record for each field.
func ofAsset(k *content.DocumentKind) *Kind {
	return &Kind{
		Noun: string(k.Kind), Format: k.Format(), Pattern: "*" + k.Suffix(), Asset: k,
		Match: func(path string) bool { return content.KindOf(path) == k.Kind },
		codec: &object{groups: []string{string(k.Kind)}, derived: "assets", rewrite: func(name string, text []byte, paths AssetPaths) (rewritten, error) {
			file, err := k.Decode(name, text)
			if err != nil {
				return rewritten{}, err
			}
			return rewritten{file.Encode(paths), file.Comments, file.Assets}, nil
		}},
	}
}
