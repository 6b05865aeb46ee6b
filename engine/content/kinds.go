package content

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content/internal/objread"
	"plinth/engine/job"
)

// AssetKind is a sort of file under assets/, and how it is read.
type AssetKind struct {
	Kind       asset.Kind // one word in lower case, which a field's tag asset names
	Extensions []string   // in lower case, each with its dot
	Icon       string     // by default, the kind's name
	Help       string     // says in the Assets panel what to do with one
	Open       string     // the command that a double click there runs with its path, or empty

	read func(fsys fs.FS, name string, cache job.Cache) (any, error)
}

var (
	models     = &AssetKind{Kind: asset.ModelKind}
	assetKinds = []*AssetKind{models}
)

func init() {
	models.read = reading(func(fsys fs.FS, name string, _ job.Cache) (*ModelFile, error) { return ReadModel(fsys, name) })
	RegisterModelImporter(readGLTF, ".gltf", ".glb")
	RegisterModelImporter(objread.Model, ".obj")
	RegisterModelImporter(readConverted, convertedTypes...)
	RegisterAssetKind(AssetKind{Kind: asset.ImageKind, Extensions: []string{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp", ".dds", ".hdr", ".exr", ".aseprite", ".ase"}}, loadTexture)
	RegisterAssetKind(AssetKind{Kind: asset.SoundKind, Extensions: []string{".wav", ".ogg", ".mp3"}}, loadSound)
	RegisterAssetKind(AssetKind{Kind: asset.ShaderKind, Extensions: []string{".frag"}},
		func(fsys fs.FS, name string, _ job.Cache) (*asset.Shader, error) { return ReadShader(fsys, name) })
}

// RegisterAssetKind adds a kind, which [asset.Get] then gives as a T. Read runs on any goroutine, and again
// when a file that it has opened changes. Its errors begin with name. Call this at start-up.
func RegisterAssetKind[T any](k AssetKind, read func(fsys fs.FS, name string, cache job.Cache) (*T, error)) {
	k.read = reading(read)
	addAssetKind(&k)
}

func reading[T any](read func(fs.FS, string, job.Cache) (*T, error)) func(fs.FS, string, job.Cache) (any, error) {
	return func(fsys fs.FS, name string, cache job.Cache) (any, error) { return read(fsys, name, cache) }
}

func addAssetKind(k *AssetKind) {
	if assetKindOf(k.Kind) != nil {
		panic("content: the kind " + k.Kind + " is registered twice")
	}
	claimExtensions(k.Kind, k.Extensions)
	assetKinds = append(assetKinds, k)
}

var kindsByExtension = map[string]asset.Kind{}

func claimExtensions(kind asset.Kind, extensions []string) {
	for _, extension := range extensions {
		if kindsByExtension[extension] != "" {
			panic("content: the extension " + extension + " is registered twice")
		}
		kindsByExtension[extension] = kind
	}
}

// AssetKinds lists them all. The caller must not change them.
func AssetKinds() []*AssetKind { return assetKinds }

func assetKindOf(kind asset.Kind) *AssetKind {
	if i := slices.IndexFunc(assetKinds, func(k *AssetKind) bool { return k.Kind == kind }); i >= 0 {
		return assetKinds[i]
	}
	return nil
}

// KindOf goes by a file name's extension, in any letter case. It is empty for a file that is no asset.
func KindOf(name string) asset.Kind { return kindsByExtension[extensionOf(name)] }

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// CheckAsset says why a file cannot be read as that kind of asset, or is nil.
func CheckAsset(fsys fs.FS, name string, kind asset.Kind) error {
	_, err := assetKindOf(kind).read(fsys, name, job.Cache{})
	return err
}

// ModelImporter reads a model, and returns what [ModelFile] has. It must be safe for concurrent use.
type ModelImporter func(fsys fs.FS, name string) (model *asset.Model, files, warnings []string, err error)

var modelImporters = map[string]ModelImporter{}

// RegisterModelImporter makes files with these extensions models. Call it at start-up.
func RegisterModelImporter(read ModelImporter, extensions ...string) {
	claimExtensions(asset.ModelKind, extensions)
	for _, extension := range extensions {
		modelImporters[extension] = read
	}
	models.Extensions = append(models.Extensions, extensions...)
}
