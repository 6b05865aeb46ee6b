package content

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

const sampleMeta = `{
  "format": "plinth-asset",
  "version": 1,
  "id": "0123456789abcdef",
  "hash": "sha256:00"
}
`

func readSampleMeta(text string) (Meta, error) {
	return ReadMeta(fstest.MapFS{"a.glb.meta": {Data: []byte(text)}}, "a.glb")
}

func TestMetaEncodesAsIndentedJSON(t *testing.T) {
	if got := string(Meta{ID: "0123456789abcdef", Hash: "sha256:00"}.Encode()); got != sampleMeta {
		t.Errorf("got %s", got)
	}
}

func TestMetaKeepsUnknownKeysThroughBOMAndCRLF(t *testing.T) {
	want := strings.Replace(sampleMeta, "\n}", ",\n  \"bias\": 1.50,\n  \"lod\": {\"far\":9}\n}", 1)
	meta, err := readSampleMeta("\ufeff" + strings.ReplaceAll(want, "\n", "\r\n"))
	if got := string(meta.Encode()); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestMetaFaultsAreNamed(t *testing.T) {
	for want, change := range map[string][2]string{
		"version 3 is newer":            {`1,`, `3, "x": 0,`},
		"not a file of this kind":       {"plinth-asset", "other"},
		`:4: id is "0123456789abcxef"`:  {"cdef", "cxef"},
		`there is no "id"`:              {`"id"`, `"ID"`},
		":4: git left a merge conflict": {`  "id"`, "<<<<<<< HEAD\n"},
		":5: not valid JSON":            {`"hash":`, `"hash"`},
		`:3: version is "1"`:            {`1,`, `"1",`},
	} {
		_, err := readSampleMeta(strings.Replace(sampleMeta, change[0], change[1], 1))
		if err == nil || !strings.HasPrefix(err.Error(), "a.glb.meta") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := ReadMeta(fstest.MapFS{}, "a.glb"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
}

func TestAssetIDIsAHashOfPathAndContent(t *testing.T) {
	// printf 'assets/a.glb\0sha256:00' | sha256sum
	if got := AssetID("assets/a.glb", "sha256:00"); got != "2d59b052380c1728" {
		t.Errorf("got %s", got)
	}
}

func TestMetaHoldsTheSettingsThatAreNotDefaults(t *testing.T) {
	with := func(members string) string { return strings.Replace(sampleMeta, "\n}", members+"\n}", 1) }
	text := with(",\n  \"scale\": 0.01,\n  \"up\": \"z\",\n  \"filter\": \"sharp\",\n  \"compression\": \"on\",\n  \"lod\": 2")
	meta, err := readSampleMeta(text)
	if err != nil || meta.Settings != (ImportSettings{0.01, true, "", filterSharp, true}) || string(meta.Encode()) != text {
		t.Errorf("got %+v, %v", meta, err)
	}
	meta, err = readSampleMeta(with(`, "scale": 1.0, "up": "Y", "filter": "default", "compression": false`))
	if err != nil || meta.Settings != (ImportSettings{}) || string(meta.Encode()) != sampleMeta {
		t.Errorf("got %+v, %v", meta, err)
	}
	for member, want := range map[string]string{
		`"scale": 0`: "a.glb.meta:5: scale is 0; expected a number from", `"scale": []`: "scale is a list; expected a number", `"up": "x"`: `up is "x"; expected y or z`,
	} {
		if _, err := readSampleMeta(with(", " + member)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
