package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/asset"
)

// ImportSettings say how an asset's file is read. The zero value is the defaults.
type ImportSettings struct {
	scale       float64 // metres to one of a model's units; 0 stands for 1
	zUp         bool    // the model was made with +Z up, and -Y toward the viewer
	front       string  // the axis that the model faces once it stands up; empty for -z
	filter      filter
	compression bool // textures are compiled to DXT
}

// ReadSettings reads the settings in an asset's .meta. Without one they are the defaults.
func ReadSettings(fsys fs.FS, assetPath string) (ImportSettings, error) {
	meta, err := ReadMeta(fsys, assetPath)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return meta.Settings, err
}

// Factor is Scale, with 1 for its zero value.
func (s ImportSettings) Factor() float64 { return cmp.Or(s.scale, 1) }

// filter is how textures are magnified.
type filter string

// The filters. By default an image is smooth, and a model keeps its own samplers.
const (
	filterDefault filter = ""
	filterSmooth  filter = "smooth"
	filterSharp   filter = "sharp"
)

// turnsToFront are the degrees about Y that bring an axis to -Z, which is forward.
var turnsToFront = map[string]float64{"+z": 180, "+x": 90, "-x": -90}

// The range of a model's scale.
const (
	minScale = 1e-6
	maxScale = 1e6
)

// ImportSetting describes one setting as a .meta and the console have it.
type ImportSetting struct {
	Name    string
	Choices []string // the default comes first; nil for a number
	Help    string
}

// SettingsOf lists the settings that a kind of asset has.
func SettingsOf(kind asset.Kind) []ImportSetting {
	compression := ImportSetting{"compression", []string{"off", "on"}, "Compiles textures to DXT, which takes a quarter to an eighth of the video memory."}
	switch kind {
	case asset.ModelKind:
		return []ImportSetting{
			{"scale", nil, "Metres to one of the file's units: 0.01 for centimetres."},
			{"up", []string{"y", "z"}, "The axis that points up in the file."},
			{"front", []string{"-z", "+z", "+x", "-x"}, "The way that the model faces once it stands up. It is turned to face -Z, which is forward."},
			{"filter", []string{"default", "smooth", "sharp"}, "How textures are magnified; by default as the model says."},
			compression,
		}
	case asset.ImageKind:
		return []ImportSetting{{"filter", []string{"smooth", "sharp"}, "How the image is magnified."}, compression}
	}
	return nil
}

// Get returns a setting of [SettingsOf] that kind, as [ImportSettings.Set] takes it.
func (s ImportSettings) Get(kind asset.Kind, name string) string {
	switch name {
	case "scale":
		return strconv.FormatFloat(s.Factor(), 'g', -1, 64)
	case "up":
		if s.zUp {
			return "z"
		}
		return "y"
	case "front":
		return cmp.Or(s.front, "-z")
	case "filter":
		if kind == asset.ImageKind {
			return string(cmp.Or(s.filter, filterSmooth))
		}
		return cmp.Or(string(s.filter), "default")
	case "compression":
		if s.compression {
			return "on"
		}
		return "off"
	}
	return ""
}

// Set changes a setting of that kind of asset. Names and choices match in any letter case.
func (s *ImportSettings) Set(kind asset.Kind, name, value string) error {
	var names []string
	for _, setting := range SettingsOf(kind) {
		names = append(names, setting.Name)
		if strings.EqualFold(name, setting.Name) {
			return s.set(setting, value)
		}
	}
	if names == nil {
		return fmt.Errorf("a %s has no import settings", kind)
	}
	return fmt.Errorf("%ss have no import setting %.40q; they have %s", kind, name, strings.Join(names, ", "))
}

func (s *ImportSettings) set(setting ImportSetting, value string) error {
	if setting.Choices == nil {
		scale, err := strconv.ParseFloat(value, 64)
		if err != nil || !(scale >= minScale && scale <= maxScale) {
			return fmt.Errorf("scale is %.40s; expected a number from 0.000001 to 1000000", value)
		}
		s.scale = scale
		if scale == 1 {
			s.scale = 0
		}
		return nil
	}
	word := strings.ToLower(value)
	if word == "z" && setting.Name == "front" {
		word = "+z"
	}
	choice := slices.Index(setting.Choices, cmp.Or(map[string]string{"true": "on", "false": "off", "x": "+x", "default": setting.Choices[0]}[word], word))
	if choice < 0 {
		return fmt.Errorf("%s is %.40q; expected %s", setting.Name, value, strings.Join(setting.Choices, " or "))
	}
	switch setting.Name {
	case "up":
		s.zUp = choice > 0
	case "front":
		s.front = ""
		if choice > 0 {
			s.front = setting.Choices[choice]
		}
	case "compression":
		s.compression = choice > 0
	case "filter":
		s.filter = filterDefault
		if choice > 0 {
			s.filter = filter(setting.Choices[choice])
		}
	}
	return nil
}

// read takes a member of a .meta, and reports false for one that is no setting.
// A model has every setting, and an image's .meta may hold any of them.
func (s *ImportSettings) read(r *reader, key string) (bool, error) {
	all := SettingsOf(asset.ModelKind)
	i := slices.IndexFunc(all, func(setting ImportSetting) bool { return setting.Name == key })
	if i < 0 {
		return false, nil
	}
	token, err := r.expect(key, cmp.Or(strings.Join(all[i].Choices, " or "), "a number"), '"', '0', 't', 'f')
	if err != nil {
		return true, err
	}
	return true, s.set(all[i], token.String())
}

// appendMembers leaves the defaults out.
func (s ImportSettings) appendMembers(b []byte) []byte {
	for _, setting := range SettingsOf(asset.ModelKind) {
		value := s.Get(asset.ModelKind, setting.Name)
		if value == (ImportSettings{}).Get(asset.ModelKind, setting.Name) {
			continue
		}
		if setting.Choices != nil {
			value = strconv.Quote(value)
		}
		b = fmt.Appendf(b, ",\n  %q: %s", setting.Name, value)
	}
	return b
}
