package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"plinth/project/internal/disk"
)

// write is one new file in the project: a copy, or a .meta's text.
type write struct {
	name       string
	from, hash string
	text       []byte
}

// Stage gives a commit the plan's files, each with its .meta. It fails if a source or the project
// has changed since [Prepare]. It copies and syncs, so it can be slow.
func (p *Plan) Stage(c *disk.Commit) error {
	if info, err := os.Lstat(filepath.Join(p.projectDir, assetsFolder)); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file or a link; make it a folder", assetsFolder)
	}
	for _, w := range p.writes {
		_, err := c.Write(w.name, 0, "", w.fill)
		if _, taken := errors.AsType[*disk.ChangedError](err); taken {
			return fmt.Errorf("cannot write %s: another file took its place during the import (try again)", w.name)
		}
		if err != nil {
			return err
		}
	}
	return p.conversions.Stage(c)
}

func (w write) fill(to io.Writer) error {
	if w.text != nil {
		_, err := to.Write(w.text)
		return err
	}
	from, err := os.Open(w.from)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	hash, err := copyHashed(context.Background(), to, from)
	if err == nil && hash != w.hash {
		return fmt.Errorf("%s changed during the import (try again)", w.from)
	}
	return err
}
