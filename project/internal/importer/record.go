package importer

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
)

const metaSuffix = ".meta"

// record plans the writes that a placed file still needs. Its .meta goes first,
// so that nothing watching the folder sees an asset without an ID.
func (p *planner) record(name string, f file) error {
	if p.recorded[name] || !strings.HasPrefix(name, assetsFolder+"/") {
		return nil
	}
	p.recorded[name] = true
	if e := p.tree.find(name); e == nil || !e.planned { // the catalog knows the ID of what is there, with or without a .meta
		return nil
	}
	if _, err := content.ReadMeta(p.tree.disk, name); errors.Is(err, fs.ErrNotExist) {
		meta := content.Meta{ID: p.newID(name, f.digest.Hash()), Hash: f.digest.Hash()}
		p.plan.writes = append(p.plan.writes, write{name: name + metaSuffix, text: meta.Encode()})
	} else if err != nil {
		return err
	}
	p.plan.writes = append(p.plan.writes, write{name: name, from: f.from, hash: f.hash})
	return nil
}

// newID avoids the ID of an asset that was imported here and then moved away.
func (p *planner) newID(name, hash string) asset.ID {
	if p.ids == nil {
		p.ids = usedIDs(p.tree.disk)
	}
	id := content.AssetID(name, hash)
	for n := 2; p.ids[id]; n++ {
		id = content.AssetID(name+"#"+strconv.Itoa(n), hash)
	}
	p.ids[id] = true
	return id
}

// usedIDs passes over what it cannot read, which is no reason to stop an import.
func usedIDs(project fs.FS) map[asset.ID]bool {
	ids := map[asset.ID]bool{}
	_ = fs.WalkDir(project, assetsFolder, func(name string, e fs.DirEntry, err error) error {
		if owner, ok := strings.CutSuffix(name, metaSuffix); ok && err == nil && e.Type().IsRegular() {
			if meta, err := content.ReadMeta(project, owner); err == nil {
				ids[meta.ID] = true
			}
		}
		return nil
	})
	return ids
}
