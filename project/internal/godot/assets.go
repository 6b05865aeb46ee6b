package godot

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"path"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/schema"
	"plinth/internal/spelling"
	"plinth/project/internal/disk"
	"plinth/project/internal/godot/tscn"
)

// resources is what has been made so far, by what it was made from.
type resources struct {
	stored     map[string]string // the digest and the path of each resource, by its folded path
	imageFiles map[*asset.Image]string
	named      map[asset.ID]bool
	textures   map[*asset.Image]tscn.Value
	models     map[asset.ID]tscn.Value
	materials  map[materialKey]tscn.Value
	meshes     map[string]pinnedMesh
	shapes     map[*renderable.Prototype]tscn.Value
	libraries  map[libraryKey]tscn.Value
	scripts    map[*schema.Type]*script
	classes    map[string]bool
	compactor  mesh.Compactor
}

func newResources() resources {
	return resources{
		stored: map[string]string{}, imageFiles: map[*asset.Image]string{}, named: map[asset.ID]bool{}, textures: map[*asset.Image]tscn.Value{},
		models: map[asset.ID]tscn.Value{}, materials: map[materialKey]tscn.Value{}, meshes: map[string]pinnedMesh{}, shapes: map[*renderable.Prototype]tscn.Value{},
		libraries: map[libraryKey]tscn.Value{}, scripts: map[*schema.Type]*script{}, classes: map[string]bool{},
	}
}

// assetPath returns where an asset's file goes. One that is converted gains an extension.
func (x *exporter) assetPath(id asset.ID) string {
	return spelling.Portable(folder + "/" + x.Assets.Path(id))
}

// nameImages has an image asset, or those of a document, written under their own names, and not by their content.
func (x *exporter) nameImages(id asset.ID) {
	f, ok := x.Assets.File(id)
	if !ok || x.named[id] {
		return
	}
	x.named[id] = true
	if f.Kind == asset.ImageKind {
		if t, err := x.Assets.Texture(id); err != nil {
			x.lacks("a texture", err)
		} else {
			x.imageFiles[t.Image] = f.Path
			if t.Flipbook != nil {
				x.imageFiles[t.Flipbook.Sheet.Image] = f.Path + ".sheet"
			}
		}
	}
	for _, used := range content.DocumentUses(x.Assets, id) {
		x.nameImages(used)
	}
}

// textureImport gives a texture mipmaps from its first import on.
const textureImport = "[remap]\n\nimporter=\"texture\"\n\n[params]\n\nmipmaps/generate=true\n"

// texture returns null for nil. A PNG, a JPEG or a float image keeps its bytes.
func (x *exporter) texture(t *asset.Texture) tscn.Value {
	if t == nil {
		return tscn.Null
	}
	return cached(x.textures, t.Image, func() tscn.Value {
		source := x.imageFiles[t.Image]
		name, extension := spelling.Portable(folder+"/"+source), strings.ToLower(path.Ext(source))
		if t.Image.Floats && (extension == ".hdr" || extension == ".exr") {
			x.out.files[name] = disk.Copy(x.Files, source)
			return tscn.External("Texture2D", name)
		}
		return x.image(t.Image)
	})
}

// image adds a PNG or a JPEG. One that is no asset is named by its content.
func (x *exporter) image(i *asset.Image) tscn.Value {
	var file bytes.Buffer
	if err := i.Encode(&file); err != nil {
		x.lacks("a texture", err)
		return tscn.Null
	}
	source, data := x.imageFiles[i], file.Bytes()
	name, extension := spelling.Portable(folder+"/"+source), ".png"
	if source == "" {
		name = fmt.Sprintf("%s/textures/%.6x", folder, sha256.Sum256(data))
	}
	if bytes.HasPrefix(data, []byte("\xff\xd8")) {
		extension = ".jpg"
	}
	if strings.Replace(strings.ToLower(path.Ext(name)), "jpeg", "jpg", 1) != extension {
		name += extension
	}
	x.out.add(name, data)
	if i.File != nil { // it is cheaper to read again than to keep
		x.out.files[name] = i.Encode
	}
	x.out.seed(name+".import", textureImport)
	return tscn.External("Texture2D", name)
}

func (x *exporter) imageAsset(id asset.ID) tscn.Value {
	x.nameImages(id)
	t, _ := x.Assets.Texture(id) // that has told what is wrong with it
	return x.texture(t)
}

// soundImports make a sound loop, which in Godot is a setting of its file.
var soundImports = map[string]string{
	".wav": "[remap]\n\nimporter=\"wav\"\n\n[params]\n\nedit/loop_mode=2\n",
	".ogg": "[remap]\n\nimporter=\"oggvorbisstr\"\n\n[params]\n\nloop=true\n",
	".mp3": "[remap]\n\nimporter=\"mp3\"\n\n[params]\n\nloop=true\n",
}

func (x *exporter) sound(id asset.ID, loop bool) tscn.Value {
	s, err := x.Assets.Sound(id)
	if err != nil {
		x.lacks("a sound", err)
	}
	if s == nil || err != nil {
		return tscn.Null
	}
	name := x.assetPath(id)
	extension := strings.ToLower(path.Ext(name))
	if loop {
		name = strings.Replace(name, "/assets/", "/loops/", 1)
		x.out.seed(name+".import", soundImports[extension])
	}
	x.out.files[name] = disk.Copy(x.Files, x.Assets.Path(id))
	if extension == ".wav" { // Godot reads fewer kinds of WAV than Plinth does
		x.out.files[name] = func(w io.Writer) error { return writeWAV(w, s) }
	}
	return tscn.External("AudioStream", name)
}

func writeWAV(w io.Writer, s *asset.Sound) error {
	size, order := uint32(2*len(s.Samples)), binary.LittleEndian
	header := append(order.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt \x10\x00\x00\x00\x01\x00"...)
	header = order.AppendUint32(order.AppendUint32(order.AppendUint16(header, uint16(s.Channels)), uint32(s.Rate)), uint32(2*s.Rate*s.Channels))
	header = order.AppendUint32(append(order.AppendUint16(header, uint16(2*s.Channels)), "\x10\x00data"...), size)
	if _, err := w.Write(header); err != nil {
		return err
	}
	return binary.Write(w, order, s.Samples)
}

// asset returns what a field names: a texture, a sound, a material or a model's scene; or false for any other kind.
func (x *exporter) asset(id asset.ID) (tscn.Value, bool) {
	switch f, _ := x.Assets.File(id); {
	case id == "":
		return tscn.Null, true
	case id.Builtin() || f.Kind == asset.ModelKind:
		return x.model(id), true
	case f.Kind == asset.ImageKind:
		return x.imageAsset(id), true
	case f.Kind == asset.SoundKind:
		return x.sound(id, false), true
	case f.Kind == asset.MaterialKind:
		return x.sharedMaterial(id), true
	}
	return tscn.Null, false
}

// assetFile copies an asset that Godot has no resource for, and returns its path there.
func (x *exporter) assetFile(id asset.ID) string {
	if _, ok := x.Assets.File(id); !ok {
		return x.Assets.Path(id)
	}
	x.out.files[x.assetPath(id)] = disk.Copy(x.Files, x.Assets.Path(id))
	return "res://" + x.assetPath(id)
}
