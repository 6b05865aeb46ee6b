package content

import (
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/job"
	"plinth/engine/schema"
)

// DocumentKind is a kind of asset that the editor edits: a tagged struct, as a component is, in a JSON file of its own.
// Its files are undone, saved, recovered, merged and tweaked in play as scenes are.
type DocumentKind struct {
	AssetKind
	Type   *schema.Type
	format format
}

var documentKinds []*DocumentKind

// Materials are the shared materials.
var Materials = registerDocument(asset.MaterialKind, component.SharedMaterialType)

// RegisterDocument adds a kind of document, whose files end in a dot and that word. [asset.Get] gives one as a T. Call it at start-up.
func RegisterDocument[T any](kind asset.Kind, defaults T, info schema.Info) *DocumentKind {
	t := schema.Describe(reflect.TypeFor[T]().Name(), defaults)
	t.Info = info
	return registerDocument(kind, t)
}

func registerDocument(kind asset.Kind, t *schema.Type) *DocumentKind {
	k := &DocumentKind{Type: t, format: format{"plinth-" + string(kind), 1, maxSmallBytes}}
	k.AssetKind = AssetKind{Kind: kind, Extensions: []string{"." + string(kind)}, Icon: t.Icon, Help: t.Help + " Double-click to edit it."}
	k.read = reading(func(fsys fs.FS, name string, _ job.Cache) (*DocumentFile, error) { return k.Read(fsys, name) })
	addAssetKind(&k.AssetKind)
	documentKinds = append(documentKinds, k)
	return k
}

// DocumentKinds lists them all. The caller must not change them.
func DocumentKinds() []*DocumentKind { return documentKinds }

// DocumentKindOf returns nil for a kind of asset that is no document.
func DocumentKindOf(kind asset.Kind) *DocumentKind {
	return findDocumentKind(func(k *DocumentKind) bool { return k.Kind == kind })
}

// DocumentKindWith returns the kind that has a schema, or nil.
func DocumentKindWith(t *schema.Type) *DocumentKind {
	return findDocumentKind(func(k *DocumentKind) bool { return k.Type == t })
}

func findDocumentKind(wanted func(*DocumentKind) bool) *DocumentKind {
	if i := slices.IndexFunc(documentKinds, wanted); i >= 0 {
		return documentKinds[i]
	}
	return nil
}

// Suffix ends the names of its files.
func (k *DocumentKind) Suffix() string { return k.Extensions[0] }

// Format is the "format" in their headers.
func (k *DocumentKind) Format() string { return k.format.name }

// DocumentUses lists the files that an asset names, if that is a document which can be read.
func DocumentUses(assets *asset.Library, id asset.ID) (uses []asset.ID) {
	f, _ := assets.File(id)
	if k := DocumentKindOf(f.Kind); k != nil {
		if data, err := assets.Value(id, f.Kind); err == nil {
			k.Type.Assets(data, func(used asset.ID) {
				if !used.Builtin() {
					uses = append(uses, used)
				}
			})
		}
	}
	return uses
}

// DocumentFile is a document as its file holds it.
type DocumentFile struct {
	Data     schema.Data
	Assets   map[asset.ID]string // where the assets that it names were last seen
	Comments bool                // the text had comments, which are not kept

	kind    *DocumentKind
	unknown []schema.Unknown
}

// New returns a file that has the default values.
func (k *DocumentKind) New() *DocumentFile {
	return &DocumentFile{Data: k.Type.New(), Assets: map[asset.ID]string{}, kind: k}
}

// Read reads a file of this kind.
func (k *DocumentKind) Read(fsys fs.FS, name string) (*DocumentFile, error) {
	data, err := k.format.load(fsys, name)
	if err != nil {
		return nil, err
	}
	return k.Decode(name, data)
}

// Decode reads the text of the file that errors call name.
func (k *DocumentKind) Decode(name string, data []byte) (f *DocumentFile, err error) {
	comments, err := k.format.decode(name, data, func(r *reader) error {
		f = k.New()
		return k.format.read(r, func(key []byte) error {
			switch string(key) {
			case string(k.Kind):
				unknown, err := k.Type.ReadStored(r.in, f.Data)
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
func (f *DocumentFile) Encode(pathOf func(asset.ID) string) []byte {
	paths := map[asset.ID]string{}
	f.kind.Type.Assets(f.Data, func(id asset.ID) { paths[id] = pathOf(id) })
	b := fmt.Appendf(f.kind.format.appendHeader(nil), ",%q:", f.kind.Kind)
	b = append(f.kind.Type.AppendWhole(b, f.Data, f.unknown), `,"assets":{`...)
	for i, id := range slices.Sorted(maps.Keys(paths)) {
		b = schema.AppendText(append(schema.AppendText(append(b, ","[:min(i, 1)]...), string(id)), ':'), paths[id])
	}
	text := jsontext.Value(append(appendUnknown(append(b, '}'), f.unknown, "", ",", ":"), '}'))
	_ = text.Indent(jsontext.WithIndent("  ")) // it is valid
	return append(text, '\n')
}
