package content

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/schema"
)

var metaFormat = format{"plinth-asset", 2, maxSmallBytes}

// Meta is the FILE.meta beside an asset, which carries the asset's ID wherever
// the two are moved.
type Meta struct {
	ID   asset.ID
	Hash string // of the file when it was last looked at: "sha256:" and 64 hexadecimal digits

	Settings ImportSettings

	unknown string // the members that this version does not know, as they are written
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
	data, err := metaFormat.load(fsys, name)
	if err != nil {
		return Meta{}, err
	}
	return DecodeMeta(name, data)
}

// DecodeMeta reads the text of the file that errors call name.
func DecodeMeta(name string, data []byte) (Meta, error) {
	var m Meta
	if _, err := metaFormat.decode(name, data, m.read); err != nil {
		return Meta{}, err
	}
	return m, nil
}

func (m *Meta) read(r *reader) error {
	var unknown []schema.Unknown
	err := metaFormat.read(r, func(key []byte) (err error) {
		switch string(key) {
		case "id":
			var id string
			if id, err = r.string("id"); err == nil && (len(id) != 16 || strings.Trim(id, "0123456789abcdef") != "") {
				err = fmt.Errorf("id is %.40q; expected 16 hexadecimal digits in lower case", id)
			}
			m.ID = asset.ID(id)
		case "hash":
			m.Hash, err = r.string("hash")
		default:
			var known bool
			known, err = m.Settings.read(r, string(key))
			if !known {
				err = r.keep(&unknown, "", key)
			}
		}
		return err
	})
	if err == nil && m.ID == "" {
		return fmt.Errorf(`%s: there is no "id"; delete the file and import the asset again`, r.name)
	}
	m.unknown = string(appendUnknown(nil, unknown, "", ",\n  ", ": "))
	if links := m.Links(); links != nil { // so that they keep a line each
		*m = m.WithLinks(links)
	}
	return err
}

// Encode returns the file's text, with any unknown keys that were read.
func (m Meta) Encode() []byte {
	header := metaFormat
	if m.Settings.front == "" { // which is all that version 1 would misread
		header.version = 1
	}
	b := schema.AppendText(append(header.appendHeader(nil), ",\n  \"id\": "...), string(m.ID))
	b = schema.AppendText(append(b, ",\n  \"hash\": "...), m.Hash)
	return append(append(m.Settings.appendMembers(b), m.unknown...), "\n}\n"...)
}
