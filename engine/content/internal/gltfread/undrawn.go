package gltfread

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// carriedExtensions are those of a material that are not drawn, and refer to nothing but textures, so that an export can have them.
var carriedExtensions = []string{
	"KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission", "KHR_materials_dispersion", "KHR_materials_ior",
	"KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_transmission", "KHR_materials_volume",
}

// maxExtras is the most bytes of one object's extras that are kept.
const maxExtras = 1 << 20

// extras returns them as compact JSON, or "" if they are no object.
func (r *reader) extras(value jsontext.Value) string {
	if value.Kind() != '{' {
		return ""
	}
	if len(value) > maxExtras || value.Format(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(false)) != nil {
		r.note("extras that are damaged or over 1 MiB are left out")
		return ""
	}
	return strings.ToValidUTF8(string(value), "\ufffd")
}

func (r *reader) note(text string) {
	text = r.Model + ": " + text
	if !slices.Contains(r.notes, text) {
		r.notes = append(r.notes, text)
	}
}

// carry keeps what a material has beyond what is drawn. Glass is drawn by blending.
func (r *reader) carry(m *asset.Material, from *materialJSON) {
	carried := asset.Carried{Extras: r.extras(from.Extras), Alpha: m.Alpha, Opacity: m.Color[3]}
	for _, name := range carriedExtensions {
		var members map[string]jsontext.Value
		if text := from.Extensions.Others[name]; text == nil || json.Unmarshal(text, &members) != nil {
			continue
		}
		extension := asset.Extension{Name: name, Members: map[string]string{}, Maps: map[string]asset.Map{}}
		for key, value := range members {
			var slot slotJSON
			if !strings.HasSuffix(key, "Texture") {
				extension.Members[key] = string(value)
			} else if json.Unmarshal(value, &slot) == nil && int(slot.Index) < len(r.doc.Textures) && slot.texCoord() < 2 {
				extension.Maps[key] = asset.Map{Texture: r.texture(slot.Index), UVSet: int(slot.texCoord()), UVTransform: slot.transform()}
			}
		}
		carried.Extensions = append(carried.Extensions, extension)
		r.undrawn[name] = true
		var through float64
		if json.Unmarshal(members["transmissionFactor"], &through) == nil && through > 0 {
			const clearest = 0.85 // so that its sheen still shows
			m.Alpha, m.Color = asset.Blend, m.Color.Fade(1-clearest*min(through, 1)*(1-float64(m.Metallic)))
		}
	}
	if carried.Extras != "" || carried.Extensions != nil {
		m.Carried = &carried
	}
}

// noteUndrawn names, once each, all that the file has and Plinth does not draw.
func (r *reader) noteUndrawn() error {
	if names := slices.Sorted(maps.Keys(r.undrawn)); names != nil {
		glass := ""
		if r.undrawn["KHR_materials_transmission"] {
			glass = "; glass is only see-through"
		}
		r.note(strings.Join(names, ", ") + " not drawn here, but kept for the export" + glass)
	}
	left := slices.DeleteFunc(slices.Clone(r.doc.ExtensionsUsed), isSupported)
	for _, m := range r.doc.Meshes {
		for _, p := range m.Primitives {
			for name := range p.Attributes {
				known := slices.Contains([]string{"POSITION", "NORMAL", "TANGENT", "COLOR_0", "JOINTS_0", "WEIGHTS_0"}, name) || strings.HasPrefix(name, "TEXCOORD_")
				if !known && len(left) < 20 && !slices.Contains(left, name) {
					left = append(left, name)
				}
			}
		}
	}
	if len(left) > 0 {
		r.note(fmt.Sprintf("%.400s not read, and left out of the export", strings.Join(slices.Compact(slices.Sorted(slices.Values(left))), ", ")))
	}
	return nil
}

// ownLight returns the intensity and range with which Plinth exported a node's light.
func (r *reader) ownLight(from *nodeJSON) (values geom.Vec2, ok bool) {
	var extras struct {
		Plinth struct {
			Components struct {
				Light *struct {
					Intensity float64 `json:"intensity"`
					Range     float64 `json:"range"`
				}
			} `json:"components"`
		} `json:"plinth"`
	}
	if r.doc.Asset.Generator != "Plinth" || json.Unmarshal(from.Extras, &extras) != nil || extras.Plinth.Components.Light == nil {
		return values, false
	}
	l := extras.Plinth.Components.Light
	return geom.Vec2{max(l.Intensity, 0), max(l.Range, 0)}, true
}
