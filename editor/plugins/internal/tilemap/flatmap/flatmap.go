// Package flatmap makes 2D scenes of what the importers of other editors' maps have read. Places are in the map's pixels, with Y downward.
package flatmap

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/internal/textfile"
	"plinth/project/workspace"
)

const maxBytes = 512 << 20

// MaxTiles is the most in one layer.
const MaxTiles = 1 << 24

// ReadText refuses a file that is too large before it reads any.
func ReadText(name string) ([]byte, error) {
	data, err := workspace.ReadImportFile(name, maxBytes)
	return textfile.UTF8(data), err
}

// Beside returns the file that another one names.
func Beside(file, named string) string {
	named = filepath.FromSlash(strings.ReplaceAll(named, `\`, "/"))
	if filepath.IsAbs(named) {
		return named
	}
	return filepath.Join(filepath.Dir(file), named)
}

// Stem is a file's name without its folders and its extension.
func Stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// Color reads #RRGGBB or #RRGGBBAA. It is zero for anything else.
func Color(text string) geom.Color {
	if color, err := geom.ParseColor(text); err == nil {
		return color
	}
	return geom.Color{}
}

// Import is the making of one file's scenes.
type Import struct {
	*workspace.SceneImport
	images  map[string]Image
	levels  []*Level
	classes classes
}

// Begin returns an empty one.
func Begin(i *workspace.SceneImport) *Import {
	return &Import{SceneImport: i, images: map[string]Image{}, classes: classes{byName: map[string]*class{}}}
}

// Warn names something that is not carried over, once.
func (i *Import) Warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(i.Warnings, text) {
		i.Warnings = append(i.Warnings, text)
	}
}

// End hands over the scenes and their definitions.
func (i *Import) End() {
	i.Definitions = i.classes.define(i.Types)
	for _, l := range i.levels {
		i.Scenes = append(i.Scenes, workspace.ImportedScene{Name: l.name, Entities: l.entities, Settings: []scene.Component{{Type: component.Scene2DType, Data: l.setting}}})
	}
}

// Image is one that is imported. It is zero if it could not be read.
type Image struct {
	ID   asset.ID
	Path string
	Size image.Point
}

// Pixels reads an image, or warns and returns nil.
func (i *Import) Pixels(file string) *image.NRGBA {
	pixels, err := content.ReadImage(os.DirFS(filepath.Dir(file)), filepath.Base(file))
	if err != nil {
		i.Warn("an image is left out: %v", err)
	}
	return pixels
}

// Image copies one into the project.
func (i *Import) Image(file string) Image {
	found, known := i.images[file]
	if known {
		return found
	}
	if pixels := i.Pixels(file); pixels != nil {
		if data, err := os.ReadFile(file); err == nil {
			found.ID, found.Path = i.Copy(Stem(i.File)+"/"+filepath.Base(file), data)
			found.Size = pixels.Rect.Size()
		}
	}
	i.images[file] = found
	return found
}

// NewImage writes one into the project.
func (i *Import) NewImage(name string, pixels *image.NRGBA) Image {
	var file bytes.Buffer
	_ = png.Encode(&file, pixels) // it is not empty, and a buffer does not fail
	id, path := i.Copy(Stem(i.File)+"/"+fileName(name)+".png", file.Bytes())
	return Image{id, path, pixels.Rect.Size()}
}

func fileName(name string) string {
	return cmp.Or(strings.TrimLeft(strings.NewReplacer("/", "_", `\`, "_").Replace(name), ". "), "tiles")
}

// Sheet is a tileset that is imported when it is first used.
type Sheet struct {
	Name   string
	Image  Image
	Set    *tilemap.Tileset
	Offset geom.Vec2 // of its tiles from their cells

	id asset.ID
}

// NewSheet has tiles that do not collide.
func NewSheet(name string, picture Image, tile, grid geom.Vec2, margin, gap int) *Sheet {
	set := tilemap.Tilesets.Type.New().(*tilemap.Tileset)
	set.Image, set.TileSize, set.Margin, set.Gap, set.Shape = picture.ID, tile, margin, gap, tilemap.None
	set.Span = geom.Vec2{tile[0] / grid[0], tile[1] / grid[1]}
	return &Sheet{Name: name, Image: picture, Set: set}
}

// Corner returns the top left pixel of a tile.
func (s *Sheet) Corner(t tilemap.Tile) geom.Vec2 {
	along := func(index uint16, axis int) float64 {
		return float64(s.Set.Margin) + float64(index-1)*(s.Set.TileSize[axis]+float64(s.Set.Gap))
	}
	return geom.Vec2{along(t.Column, 0), along(t.Row, 1)}
}

// Tileset writes it into the project.
func (i *Import) Tileset(s *Sheet) (asset.ID, error) {
	if s.id == "" {
		if err := tilemap.Tilesets.Type.Check(s.Set); err != nil {
			return "", fmt.Errorf("the tileset %s: %w", s.Name, err)
		}
		file := tilemap.Tilesets.New()
		file.Data = s.Set
		s.id, _ = i.Copy(Stem(i.File)+"/"+fileName(s.Name)+tilemap.Tilesets.Suffix(), file.Encode(func(asset.ID) string { return s.Image.Path }))
	}
	return s.id, nil
}
