package content

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"plinth/engine/internal/source"
)

// textFiles are those, beside the documents, whose meaning does not depend on their line endings.
var textFiles = []string{".gltf", ".obj", ".dae", ".fbx", ".mtl", ".frag", ".vert", ".geom"}

// Digest knows a file's content in each form that a git checkout may give it: with either line ending, or as
// a Git LFS pointer. The zero Digest matches nothing.
type Digest struct {
	exact    string
	lf, crlf string // of a text file with those endings throughout; empty for another
	pointer  bool
}

// Hash is what a new .meta holds: the hash of the file's bytes, or of those that it points to.
func (d Digest) Hash() string { return d.exact }

// Pointer reports whether the file is a Git LFS pointer.
func (d Digest) Pointer() bool { return d.pointer }

// Matches reports whether a .meta's hash was taken of this content.
func (d Digest) Matches(hash string) bool {
	return hash != "" && (hash == d.exact || hash == d.lf || hash == d.crlf)
}

// Same reports whether two files have the same content.
func (d Digest) Same(other Digest) bool {
	return d.Matches(other.exact) || d.Matches(other.lf) || d.Matches(other.crlf)
}

// Hasher makes the [Digest] of what is written to it. Writing never fails.
type Hasher struct {
	start           []byte // enough to hold a pointer
	exact, lf, crlf hash.Hash
	text            bool
	heldCR          bool // the last byte was a CR, and has not reached lf and crlf
}

// NewHasher tells a text file by its name.
func NewHasher(name string) *Hasher {
	text := slices.Contains(textFiles, strings.ToLower(path.Ext(name))) || DocumentKindOf(KindOf(name)) != nil
	return &Hasher{exact: sha256.New(), lf: sha256.New(), crlf: sha256.New(), text: text}
}

func (h *Hasher) Write(data []byte) (int, error) {
	h.start = append(h.start, data[:min(len(data), source.MaxLFSBytes-len(h.start))]...)
	h.exact.Write(data)
	h.text = h.text && bytes.IndexByte(data, 0) < 0 // as git decides
	if h.text {
		h.writeText(data)
	}
	return len(data), nil
}

func (h *Hasher) writeText(data []byte) {
	if h.heldCR {
		data = append([]byte{'\r'}, data...)
	}
	data, h.heldCR = bytes.CutSuffix(data, []byte("\r"))
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	h.lf.Write(data)
	h.crlf.Write(bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")))
}

// Digest may be called once, after the last write.
func (h *Hasher) Digest() Digest {
	if target := source.LFSHash(h.start); target != "" {
		return Digest{exact: target, pointer: true}
	}
	if !h.text {
		return Digest{exact: hashText(h.exact)}
	}
	if h.heldCR {
		h.lf.Write([]byte{'\r'})
		h.crlf.Write([]byte{'\r'})
	}
	return Digest{exact: hashText(h.exact), lf: hashText(h.lf), crlf: hashText(h.crlf)}
}

func hashText(sum hash.Hash) string { return "sha256:" + hex.EncodeToString(sum.Sum(nil)) }

func readDigest(fsys fs.FS, name string) (Digest, error) {
	f, _, err := sceneFormat.open(fsys, name)
	if err != nil {
		return Digest{}, err
	}
	defer f.Close() //nolint:errcheck // only read
	h := NewHasher(name)
	if _, err := io.Copy(h, f); err != nil {
		return Digest{}, err
	}
	return h.Digest(), nil
}

// HashFile returns the hash that a file's .meta should hold. That is the one which it
// holds already, as long as that [Digest.Matches], so that no checkout makes a .meta out of date.
func HashFile(fsys fs.FS, name string) (string, error) {
	digest, err := readDigest(fsys, name)
	if err != nil {
		return "", err
	}
	meta, _ := ReadMeta(fsys, name) // without one, nothing matches
	if digest.Matches(meta.Hash) {
		return meta.Hash, nil
	}
	return digest.Hash(), nil
}
