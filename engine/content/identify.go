package content

import (
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"plinth/engine/asset"
	"plinth/internal/spelling"
)

// stray is an ID that no file has: that of a .meta which was left behind, or one that is only remembered.
type stray struct {
	meta   Meta
	path   string // where its file was last seen
	metaOf string // the path that its .meta is still named for, if any
}

// identifier gives each of a catalog's files its ID.
type identifier struct {
	*Catalog
	before   *Catalog
	inScenes func() map[asset.ID]string // where they last saw each asset
	strays   []stray
}

func identify(c, before *Catalog) {
	n := identifier{Catalog: c, before: before, inScenes: sync.OnceValue(c.PathsInScenes)}
	for _, e := range c.Entries {
		if rival := c.byID[e.stored.ID]; e.stored.ID != "" && (rival == nil || n.isOriginal(e, rival)) {
			c.byID[e.stored.ID] = e
		}
	}
	var bare []*Entry
	for _, e := range c.Entries {
		if c.byID[e.stored.ID] == e {
			e.Meta, e.MetaOf = e.stored, e.Path
		} else if e.stored.ID == "" {
			bare = append(bare, e)
		}
	}
	if len(bare) > 0 {
		n.findStrays()
		sameName := func(s *stray, e *Entry) bool { return spelling.Same(path.Base(s.path), path.Base(e.Path)) }
		n.match(bare, func(s *stray, e *Entry) bool { return s.path == e.Path })
		n.match(bare, n.sameFile)
		n.match(bare, func(s *stray, e *Entry) bool { return spelling.Same(s.path, e.Path) })
		n.match(bare, func(s *stray, e *Entry) bool { return sameName(s, e) && n.sameContent(s, e) })
		n.match(bare, n.sameContent)
		n.match(bare, sameName)
	}
	for _, e := range c.Entries {
		if e.Meta.ID == "" {
			e.Meta = e.stored // a copy keeps its settings
			e.Meta.ID = AssetID(e.Path, "")
			for i := 2; c.byID[e.Meta.ID] != nil; i++ {
				e.Meta.ID = AssetID(e.Path+"#"+strconv.Itoa(i), "")
			}
			c.byID[e.Meta.ID] = e
		}
	}
}

// isOriginal says which of two files with one ID the other is a copy of.
func (n *identifier) isOriginal(a, b *Entry) bool {
	id := a.stored.ID
	for _, was := range []func(*Entry) bool{
		func(e *Entry) bool { old := n.before.byID[id]; return old != nil && old.Path == e.Path },
		func(e *Entry) bool { return n.inScenes()[id] == e.Path },
		func(e *Entry) bool { return spelling.Same(n.inScenes()[id], e.Path) },
		func(e *Entry) bool { return e.stored.madeFor(e.Path) },
	} {
		if was(a) != was(b) {
			return was(a)
		}
	}
	return cmp.Or(a.metaStamp.info.ModTime().Compare(b.metaStamp.info.ModTime()), len(a.Path)-len(b.Path)) < 0
}

// PathsInScenes returns the assets that the saved scenes name, each with the path where one last saw it.
func (c *Catalog) PathsInScenes() map[asset.ID]string {
	paths := map[asset.ID]string{}
	names, _ := SceneNames(c.fsys) // without scenes nothing is remembered
	for _, name := range names {
		for id, seen := range peekAssetPaths(c.fsys, name) {
			if c.byPath[paths[id]] == nil {
				paths[id] = seen
			}
		}
	}
	return paths
}

// findStrays takes each ID from where most is known of it.
func (n *identifier) findStrays() {
	listed := map[asset.ID]bool{"": true}
	add := func(s stray) {
		if !listed[s.meta.ID] && n.byID[s.meta.ID] == nil {
			n.strays, listed[s.meta.ID] = append(n.strays, s), true
		}
	}
	for _, owner := range n.Orphans {
		meta, _ := ReadMeta(n.fsys, owner) // one that is broken names nothing
		s := stray{meta, owner, owner}
		if old := n.before.byID[meta.ID]; old != nil {
			s.path = old.Path
		}
		add(s)
	}
	for _, old := range n.before.Entries {
		if old.Meta.Hash != "" || old.Kind() != "" {
			add(stray{meta: old.Meta, path: old.Path})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(n.inScenes())) {
		add(stray{meta: Meta{ID: id}, path: n.inScenes()[id]})
	}
	for _, model := range n.Entries {
		links := model.stored.Links()
		for _, from := range slices.Sorted(maps.Keys(links)) {
			add(stray{meta: Meta{ID: links[from]}, path: path.Join(path.Dir(model.Path), from)})
		}
	}
	n.strays = slices.DeleteFunc(n.strays, func(s stray) bool { return !validID(s.meta.ID) })
}

func validID(id asset.ID) bool {
	return len(id) == 16 && strings.Trim(string(id), "0123456789abcdef") == ""
}

// sameFile reports whether the system says that the file is the one that was at the stray's path.
func (n *identifier) sameFile(s *stray, e *Entry) bool {
	old := n.before.byPath[s.path]
	return old != nil && old.stamp.same(e.stamp) && os.SameFile(old.stamp.info, e.stamp.info) && old.Kind() == e.Kind()
}

func (n *identifier) sameContent(s *stray, e *Entry) bool {
	if s.meta.Hash == "" || KindOf(s.path) != e.Kind() || e.Kind() == "" && path.Ext(s.path) != path.Ext(e.Path) {
		return false
	}
	if e.digest == (Digest{}) {
		e.digest, _ = readDigest(n.fsys, e.Path) // what cannot be read matches nothing
	}
	return e.digest.Matches(s.meta.Hash)
}

// match gives each stray to the file without an ID that fits it best, unless that is in doubt.
// Of several, the best has most of the end of its path in common, as when a folder was moved.
func (n *identifier) match(bare []*Entry, fits func(*stray, *Entry) bool) {
	type pair struct {
		*stray
		entry  *Entry
		common int
	}
	var pairs []pair
	for i := range n.strays {
		for _, e := range bare {
			if s := &n.strays[i]; n.byID[s.meta.ID] == nil && e.Meta.ID == "" && fits(s, e) {
				pairs = append(pairs, pair{s, e, commonEnd(s.path, e.Path)})
			}
		}
	}
	for _, p := range pairs {
		if slices.ContainsFunc(pairs, func(q pair) bool { return q != p && (q.stray == p.stray || q.entry == p.entry) && q.common >= p.common }) {
			continue
		}
		p.entry.Meta, p.entry.Edited, n.byID[p.meta.ID] = p.meta, true, p.entry
		p.entry.MetaOf, p.entry.Moved = p.metaOf, p.path != p.entry.Path || p.metaOf != ""
	}
}

func commonEnd(a, b string) (names int) {
	for ; a != "." && a != "/" && spelling.Same(path.Base(a), path.Base(b)); a, b = path.Dir(a), path.Dir(b) {
		names++
	}
	return names
}
