package gltfread

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var supportedExtensions = []string{
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	"KHR_lights_punctual",
	"KHR_materials_emissive_strength",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_unlit",
	"KHR_mesh_quantization",
	"KHR_texture_basisu", // with placeholders
	"KHR_texture_transform",
	"MSFT_texture_dds",
}

const draco = "KHR_draco_mesh_compression"

// ErrDraco is the error for a model that can be read once its meshes have been decompressed.
var ErrDraco = errors.New("the model requires " + draco)

func isSupported(extension string) bool {
	return slices.Contains(supportedExtensions, extension) || slices.Contains(carriedExtensions, extension)
}

// lenient lets through what old exporters write: names in a legacy code page,
// and a property given twice.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

func parseDocument(text []byte) (*document, error) {
	doc := &document{}
	err := json.Unmarshal(text, doc, lenient)
	if err == nil {
		return doc, doc.check()
	}
	// Another version or an extension explains a strange document better than its first odd value.
	var h header
	if json.Unmarshal(text, &h, lenient) == nil && h.Asset.Version != "" {
		if err := h.check(); err != nil {
			return nil, err
		}
	}
	return nil, explainJSON(text, err)
}

func (h *header) check() error {
	version := h.Asset.Version
	if version == "" {
		return errors.New("there is no asset.version, so this is not a glTF 2.0 model; export it as glTF 2.0")
	}
	if major, _, _ := strings.Cut(version, "."); major != "2" {
		return wrongVersion(version)
	}
	if needed := h.Asset.MinVersion; needed != "" && needed != "2.0" {
		return wrongVersion(needed)
	}
	lacking := slices.DeleteFunc(slices.Clone(h.ExtensionsRequired), isSupported)
	if slices.Contains(lacking, draco) && len(lacking) == 1 {
		return ErrDraco
	}
	if len(lacking) > 0 {
		return fmt.Errorf("the model requires %.300s, which is not supported; export it without that extension", strings.Join(lacking, " and "))
	}
	return nil
}

func wrongVersion(version string) error {
	return fmt.Errorf("glTF %.20s is not supported; export the model as glTF 2.0", version)
}

func explainJSON(text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		switch at := syntax.ByteOffset; {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return damaged("line %d: the JSON is truncated", line(at))
		case bytes.HasPrefix(text[min(at, int64(len(text))):], []byte("<<<<<<<")):
			return fmt.Errorf("line %d: the file holds git's conflict markers; check out one side of the conflict", line(at))
		default:
			return damaged("line %d: not valid JSON: %v", line(at), syntax.Err)
		}
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok && meaning.JSONPointer == "" {
		return errors.New("the JSON is not an object, so this is not a glTF model; export it as glTF 2.0")
	}
	offset, err := explainMeaning(err)
	return fmt.Errorf("line %d: %w", line(offset), err)
}

// explainMeaning tells of a value of the wrong type, and where it is.
func explainMeaning(err error) (offset int64, _ error) {
	meaning, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return 0, damaged("not valid JSON: %w", err)
	}
	cause := "wrong type of value"
	if meaning.Err != nil {
		cause = meaning.Err.Error()
	}
	return meaning.ByteOffset, damaged("%.200s: %s", meaning.JSONPointer, cause)
}

// whole is an index, a count or a size. It is never negative, and the product
// of two fits an int64. The specification lets it be written as 2.0 or 2e0.
type whole int32

// UnmarshalJSONFrom refuses any other number.
func (w *whole) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	text, err := d.ReadValue()
	if err != nil || text.Kind() == 'n' {
		return err
	}
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x < 0 || x > math.MaxInt32 || x != math.Trunc(x) {
		return fmt.Errorf("%.30s is not a whole number from 0 to the limit of %d", text, math.MaxInt32)
	}
	*w = whole(x)
	return nil
}

// list is an array of at most maxEntries.
type list[T any] []T

// UnmarshalJSONFrom stops at the limit, without reading the rest.
func (l *list[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	open, err := d.ReadToken()
	if err != nil || open.Kind() == 'n' {
		return err
	}
	if open.Kind() != '[' {
		return errors.New("expected an array")
	}
	items := []T{}
	for d.PeekKind() != ']' {
		if len(items) == maxEntries {
			return fmt.Errorf("more entries than the limit of %d", maxEntries)
		}
		var zero T
		items = append(items, zero)
		if err := json.UnmarshalDecode(d, &items[len(items)-1]); err != nil {
			return err
		}
	}
	*l = items
	_, err = d.ReadToken()
	return err
}

// orDefault returns the value of an optional property.
func orDefault[T any](given *T, absent T) T {
	if given == nil {
		return absent
	}
	return *given
}
