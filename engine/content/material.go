package content

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/schema"
)

// MaterialSuffix ends the name of a material's file.
const MaterialSuffix = ".material"

var materialFormat = format{"plinth-material", 1, maxSmallBytes}

// MaterialFile is a shared material as its file holds it.
type MaterialFile struct {
	Material *asset.SharedMaterial
	Assets   map[asset.ID]string // where the assets that it names were last seen
	Comments bool                // the text had comments, which are not kept

	unknown []schema.Unknown
}

// ReadMaterial reads a material's file.
func ReadMaterial(fsys fs.FS, name string) (*MaterialFile, error) {
	data, err := materialFormat.load(fsys, name)
	if err != nil {
		return nil, err
	}
	return DecodeMaterial(name, data)
}

// DecodeMaterial reads the text of the file that errors call name.
func DecodeMaterial(name string, data []byte) (f *MaterialFile, err error) {
	comments, err := materialFormat.decode(name, data, func(r *reader) error {
		f = &MaterialFile{Material: component.SharedMaterialType.New().(*asset.SharedMaterial), Assets: map[asset.ID]string{}}
		return materialFormat.read(r, func(key []byte) error {
			switch string(key) {
			case "material":
				unknown, err := component.SharedMaterialType.ReadStored(r.in, f.Material)
				f.unknown = append(f.unknown, unknown...)
				return err
			case "assets":
				return r.object("assets", func(key []byte) (err error) {
					id := asset.ID(key)
					f.Assets[id], err = r.string("an asset's path")
					return err
				})
			}
			return r.keep(&f.unknown, "", key)
		})
	})
	if err != nil {
		return nil, err
	}
	f.Comments = comments
	return f, nil
}

// Encode returns the file's text, with a line for each field and any unknown keys that were read.
func (f *MaterialFile) Encode(pathOf func(asset.ID) string) []byte {
	paths := map[asset.ID]string{}
	component.SharedMaterialType.Assets(f.Material, func(id asset.ID) { paths[id] = pathOf(id) })
	b := append(materialFormat.appendHeader(nil), `,"material":`...)
	b = append(component.SharedMaterialType.AppendWhole(b, f.Material, f.unknown), `,"assets":{`...)
	for i, id := range slices.Sorted(maps.Keys(paths)) {
		b = schema.AppendText(append(schema.AppendText(append(b, ","[:min(i, 1)]...), string(id)), ':'), paths[id])
	}
	text := jsontext.Value(append(appendUnknown(append(b, '}'), f.unknown, "", ",", ":"), '}'))
	_ = text.Indent(jsontext.WithIndent("  ")) // it is valid
	return append(text, '\n')
}
