package quake

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/project/workspace"
)

// texelsPerMetre is what a face's images are measured in, whatever the map's units, so that maps can share their materials.
const texelsPerMetre = 32

// assumedSide is the texels of a texture that is not found.
const assumedSide = 64

// textures makes a material for each name.
type textures struct {
	into      *workspace.SceneImport
	folders   []string // the map's, and those above it
	wads      []*wad
	materials map[string]asset.ID
	missing   []string
	warnings  []string
}

func newTextures(i *workspace.SceneImport, wads string) *textures {
	const above = 3
	t := &textures{into: i, materials: map[string]asset.ID{}, folders: []string{filepath.Dir(i.File)}}
	for range above {
		t.folders = append(t.folders, filepath.Join(t.folders[len(t.folders)-1], ".."))
	}
	palette, _ := t.first("palette.lmp", "gfx/palette.lmp")
	for name := range strings.SplitSeq(strings.ReplaceAll(wads, `\`, "/"), ";") {
		name = strings.TrimSpace(name)
		if !strings.EqualFold(path.Ext(name), ".wad") {
			continue
		}
		data, _ := t.first(strings.TrimLeft(name, "/"), path.Base(name))
		if data == nil {
			data, _ = workspace.ReadImportFile(name, maxBytes) // the textures that it would have had are named
		}
		if w, err := readWAD(data, palette); err == nil {
			t.wads = append(t.wads, w)
		} else if data != nil {
			t.warnings = append(t.warnings, path.Base(name)+" is not used: "+err.Error())
		}
	}
	return t
}

// first reads whichever of some files lies nearest to the map.
func (t *textures) first(names ...string) (data []byte, file string) {
	for _, folder := range t.folders {
		for _, name := range names {
			file := filepath.Join(folder, filepath.FromSlash(name))
			if data, err := workspace.ReadImportFile(file, maxBytes); err == nil {
				return data, file
			}
		}
	}
	return nil, ""
}

// toolName is a texture's without its folder.
func toolName(texture string) string { return strings.ToLower(path.Base(texture)) }

// toolColors are of the textures that the game does not draw.
var toolColors = map[string]geom.Color{
	"clip": {0xb0, 0x50, 0xd0, 0x50}, "trigger": {0xff, 0xa0, 0x30, 0x50}, "skip": {0xff, 0xe0, 0x60, 0x50}, "hint": {0x60, 0xd0, 0xff, 0x50}, "hintskip": {0x60, 0xd0, 0xff, 0x30},
}

func (t *textures) material(texture string) asset.ID {
	if id, known := t.materials[strings.ToLower(texture)]; known || texture == "__TB_empty" {
		return id
	}
	parts := strings.FieldsFunc(strings.ReplaceAll(texture, "*", "#"), func(r rune) bool { return r == '/' || r == '\\' })
	for i, part := range parts {
		if part[0] == '.' { // which would be hidden, or lead out of the folder
			parts[i] = "_" + part
		}
	}
	name := "textures/" + cmp.Or(strings.Join(parts, "/"), "_")
	id, _ := t.into.Asset(name+content.Materials.Suffix(), func() []byte { return t.newMaterial(texture, name) })
	t.materials[strings.ToLower(texture)] = id
	return id
}

func (t *textures) newMaterial(texture, name string) []byte {
	m, size, imagePath := component.MaterialType.New().(*component.Material), image.Pt(assumedSide, assumedSide), ""
	if color, isTool := toolColors[toolName(texture)]; isTool {
		m.Color = color
	} else if data, extension, pixels := t.image(texture, name); data != nil {
		m.Texture, imagePath = t.into.Asset(name+extension, func() []byte { return data })
		size = pixels
	} else {
		sum := crc32.ChecksumIEEE([]byte(name))
		m.Color, t.missing = geom.Color{0x90 + byte(sum)%0x40, 0x88 + byte(sum>>8)%0x38, 0x80 + byte(sum>>16)%0x38, 0xff}, append(t.missing, texture)
	}
	if strings.HasPrefix(toolName(texture), "{") {
		m.TextureAlpha = "cutout"
	}
	m.Tiling, m.Roughness = geom.Vec2{texelsPerMetre / float64(size.X), texelsPerMetre / float64(size.Y)}, 1
	file := content.Materials.New()
	file.Data = m.Share()
	return file.Encode(func(asset.ID) string { return imagePath })
}

// image returns the file for a texture, or nil: a loose one, or else one out of a WAD.
func (t *textures) image(texture, name string) (data []byte, extension string, size image.Point) {
	var names []string
	for _, spelled := range slices.Compact([]string{name, strings.ToLower(name), strings.TrimPrefix(name, "textures/")}) {
		for _, extension := range []string{".png", ".tga", ".jpg", ".jpeg", ".bmp", ".webp"} {
			names = append(names, spelled+extension)
		}
	}
	if data, found := t.first(names...); data != nil {
		pixels, err := content.ReadImage(os.DirFS(filepath.Dir(found)), filepath.Base(found))
		if err == nil {
			return data, filepath.Ext(found), pixels.Rect.Size()
		}
		t.warnings = append(t.warnings, err.Error())
	}
	for _, w := range t.wads {
		var file bytes.Buffer
		if picture := w.image(texture); picture != nil && png.Encode(&file, picture) == nil {
			return file.Bytes(), ".png", picture.Rect.Size()
		}
	}
	return nil, "", size
}
