package content

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
)

const (
	metaFormat  = "plinth-asset"
	metaVersion = 1
)

// Meta is the FILE.meta beside an asset, which carries the asset's ID wherever
// the two are moved.
type Meta struct {
	ID   asset.ID
	Hash string // of the file when it was imported: "sha256:" and 64 hexadecimal digits

	unknown string // the keys that this version does not know, as a JSON object
}

type metaHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type metaJSON struct {
	metaHeader
	ID      asset.ID       `json:"id"`
	Hash    string         `json:"hash"`
	Unknown jsontext.Value `json:",embed"` //nolint:staticcheck // the linter knows an older set of options
}

// AssetID derives an ID from an asset's path in the project and its hash, so
// that two branches which import one file to one place agree on it.
func AssetID(path, hash string) asset.ID {
	sum := sha256.Sum256([]byte(path + "\x00" + hash))
	return asset.ID(hex.EncodeToString(sum[:8]))
}

// ReadMeta reads the file assetPath + ".meta". If there is none, the error is
// an [fs.ErrNotExist].
func ReadMeta(fsys fs.FS, assetPath string) (Meta, error) {
	name := assetPath + ".meta"
	text, err := fs.ReadFile(fsys, name)
	if err != nil {
		return Meta{}, err
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var header metaHeader
	if err := json.Unmarshal(text, &header); err != nil {
		return Meta{}, explainMeta(name, text, err)
	}
	switch {
	case header.Format != metaFormat || header.Version < 1:
		return Meta{}, fmt.Errorf(`%s: not a Plinth asset's .meta, which has "format": %q and a "version"; delete it and import the asset again`, name, metaFormat)
	case header.Version > metaVersion:
		return Meta{}, fmt.Errorf("%s: version %d is newer than this Plinth reads (%d); update Plinth", name, header.Version, metaVersion)
	}
	var file metaJSON
	if err := json.Unmarshal(text, &file); err != nil {
		return Meta{}, explainMeta(name, text, err)
	}
	if len(file.ID) != 16 || strings.Trim(string(file.ID), "0123456789abcdef") != "" {
		return Meta{}, fmt.Errorf("%s: id is %.40q; expected 16 hexadecimal digits in lower case", name, file.ID)
	}
	return Meta{ID: file.ID, Hash: file.Hash, unknown: string(file.Unknown)}, nil
}

func explainMeta(name string, text []byte, err error) error {
	offset, cause := 0, "not valid JSON; restore the file from version control"
	if conflict := bytes.Index(text, []byte("<<<<<<< ")); conflict >= 0 {
		offset, cause = conflict, "git's conflict markers; keep one side of the conflict"
	} else if bytes.HasPrefix(text, []byte("version https://git-lfs")) {
		cause = "this is a Git LFS pointer, not the file itself; run `git lfs pull`"
	} else if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = int(e.ByteOffset)
	} else if e, ok := errors.AsType[*json.SemanticError](err); ok {
		offset, cause = int(e.ByteOffset), "a value of the wrong type; restore the file from version control"
	}
	return fmt.Errorf("%s:%d: %s", name, 1+bytes.Count(text[:min(offset, len(text))], []byte("\n")), cause)
}

// Encode returns the file's text, with any unknown keys that were read.
func (m Meta) Encode() []byte {
	file := metaJSON{metaHeader{metaFormat, metaVersion}, m.ID, m.Hash, jsontext.Value(m.unknown)}
	text, err := json.Marshal(file, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // the unknown keys came out of the same decoder
	}
	return append(text, '\n')
}
