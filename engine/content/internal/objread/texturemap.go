package objread

import (
	"regexp"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/internal/source"
)

// textureMap is a statement that names a texture.
type textureMap struct {
	name          string // as written
	scale, offset [2]float32
	strength      float32 // of a bump map
	clamp         bool
	channel       string // that a map of one value is read from

	file    string // or else
	missing error
}

// optionWords is the most words that follow each option.
var optionWords = map[string]int{
	"-o": 3, "-s": 3, "-t": 3, "-mm": 2, "-bm": 1, "-boost": 1, "-texres": 1,
	"-blendu": 1, "-blendv": 1, "-cc": 1, "-clamp": 1, "-imfchan": 1, "-type": 1, "-colorspace": 1,
}

var words = regexp.MustCompile(`"[^"]*"|\S+`)

// parseMap takes options before and after a name, which may hold spaces.
func parseMap(text string) textureMap {
	t := textureMap{scale: [2]float32{1, 1}, strength: 1}
	spans := words.FindAllStringIndex(text, 1000)
	word := func(i int) string { return strings.ToLower(text[spans[i][0]:spans[i][1]]) }
	start, end := 0, 0
	for i := 0; i < len(spans); i++ {
		option := word(i)
		if optionWords[option] == 0 {
			if end == 0 {
				start = spans[i][0]
			}
			end = spans[i][1]
			continue
		}
		var numbers []float32
		for n := 0; n < optionWords[option] && i+1 < len(spans); n++ {
			x, isNumber := parseFloat(word(i + 1))
			if !isNumber && optionWords[option] > 1 {
				break
			}
			i++
			if isNumber {
				numbers = append(numbers, x)
			}
		}
		t.set(option, numbers, word(i))
	}
	t.name = unquote(text[start:end])
	return t
}

func (t *textureMap) set(option string, numbers []float32, last string) {
	switch {
	case option == "-s":
		copy(t.scale[:], numbers)
	case option == "-o":
		copy(t.offset[:], numbers)
	case option == "-bm" && numbers != nil:
		t.strength = numbers[0]
	case option == "-clamp":
		t.clamp = last == "on" || last == "1" || last == "true"
	case option == "-imfchan":
		t.channel = last
	}
}

// findMap records the texture's file as used, even if it is not drawn.
func (r *reader) findMap(folder string, t textureMap) textureMap {
	t.file, t.missing = r.findNear(folder, t.name)
	if name, _, commented := strings.Cut(t.name, " #"); t.missing != nil && commented {
		t.file, t.missing = r.findNear(folder, strings.TrimSpace(name))
	}
	if t.missing == nil {
		r.Uses(t.file)
	}
	return t
}

// load returns nil for a map that the material does not have, and after a warning for one that cannot be read.
func (r *reader) load(t textureMap) *asset.Texture {
	texture, tried := r.images[t.file]
	err := t.missing
	if t.file != "" && !tried {
		fsys, name := r.FS, t.file
		read := func() ([]byte, error) { return source.Read(fsys, name) }
		texture, err = r.pixels.Open(read, read)
		r.images[t.file] = texture
	}
	if err != nil {
		r.WarnOfDamage(t.name, `image "%.300s": %v`, t.name, err)
	}
	return texture
}

// lay puts a texture on a mesh as the map says. An OBJ's v runs up the image, and a mesh's runs down.
func (t textureMap) lay(texture *asset.Texture) asset.Map {
	if texture == nil {
		return asset.NewMap(nil)
	}
	sampled := *texture
	if t.clamp {
		sampled.Wrap = [2]asset.Wrap{asset.Clamp, asset.Clamp}
	}
	return asset.Map{
		Texture:     picture.Share(sampled),
		UVTransform: [2][3]float32{{t.scale[0], 0, t.offset[0]}, {0, t.scale[1], 1 - t.scale[1] - t.offset[1]}},
	}
}
