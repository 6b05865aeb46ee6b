// Package typeface has Plinth's own font, and finds the system's fonts for the
// scripts that it lacks. It is safe for concurrent use.
package typeface

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	findfont "github.com/flopp/go-findfont"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

// Face is one font.
type Face struct {
	Font *sfnt.Font
	Path string // empty for the built-in one; of a collection, Font is the first

}

var (
	mu     sync.Mutex
	faces  []*Face  // those read so far
	unread []string // best first; nil until the first is needed
	found  = map[rune]*Face{}
)

// For returns the best font that has a character, or nil if there is none. The
// first call for a new script may read the header of every font on the system.
func For(r rune) *Face {
	mu.Lock()
	defer mu.Unlock()
	face, known := found[r]
	if !known {
		var buffer sfnt.Buffer
		for i := 0; face == nil && (i < len(faces) || readNext()); i++ {
			if glyph, err := faces[i].Font.GlyphIndex(&buffer, r); err == nil && glyph != 0 {
				face = faces[i]
			}
		}
		found[r] = face
	}
	return face
}

func readNext() bool {
	if len(faces) == 0 {
		own, err := sfnt.Parse(goregular.TTF)
		if err != nil {
			panic(err) // it is compiled in
		}
		faces = append(faces, &Face{Font: own})
		return true
	}
	if unread == nil {
		unread = append([]string{}, findfont.List()...)
		slices.SortStableFunc(unread, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	}
	for len(unread) > 0 {
		path := unread[0]
		unread = unread[1:]
		if fonts, err := sfnt.ParseCollectionReaderAt(file(path)); err == nil && rank(path) < unusable {
			if first, err := fonts.Font(0); err == nil {
				faces = append(faces, &Face{Font: first, Path: path})
				return true
			}
		}
	}
	return false
}

const unusable = 100

// rank puts plain sans-serif fonts first.
func rank(path string) (cost int) {
	name := strings.ToLower(filepath.Base(path))
	for part, add := range map[string]int{
		"sans": -2, "regular": -1, "serif": 3, "mono": 2, "bold": 8, "italic": 8, "oblique": 8, "light": 4, "thin": 4,
		"black": 4, "condensed": 4, "emoji": 2 * unusable, "lastresort": 2 * unusable,
	} {
		if strings.Contains(name, part) {
			cost += add
		}
	}
	return cost
}

// file is open only while it is read, since a system may have thousands of fonts.
type file string

func (path file) ReadAt(p []byte, offset int64) (int, error) {
	f, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer f.Close() //nolint:errcheck // only read
	return f.ReadAt(p, offset)
}
