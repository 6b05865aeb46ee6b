package project

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// Stamp tells one content of a file from another, within one process. Zero stands for no file.
type Stamp uint64

var stampSeed = maphash.MakeSeed()

// stampOf reads text to its end, and hands it on to also.
func stampOf(text io.WriterTo, also io.Writer) (Stamp, error) {
	var h maphash.Hash
	h.SetSeed(stampSeed)
	_, err := text.WriteTo(io.MultiWriter(also, &h))
	return Stamp(h.Sum64() | 1), err
}

func (p *Project) stampFile(path string) (Stamp, error) {
	f, err := p.root.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close() //nolint:errcheck // only read
	return stampOf(f, io.Discard)
}

const maxSceneName = 200 // bytes; with its suffix it fits every file system

var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)`)

// CheckSceneName refuses a name that is not a file name on every system.
func CheckSceneName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a scene needs a name")
	case len(name) > maxSceneName:
		return fmt.Errorf("a scene's name may be at most %d bytes long", maxSceneName)
	case !utf8.ValidString(name) || strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf(`%q cannot name a scene: it becomes a file name, so leave out / \ : * ? " < > |`, name)
	case name[0] == '.' || name != strings.TrimSpace(name):
		return fmt.Errorf("%q cannot name a scene: it begins with a dot, or begins or ends with a space", name)
	case deviceName.MatchString(name):
		return fmt.Errorf("%q cannot name a scene: Windows keeps that name for a device", name)
	}
	return nil
}

// SceneNames lists the scenes on disk, sorted.
func (p *Project) SceneNames() ([]string, error) { return content.SceneNames(p.root.FS()) }

// PeekAssets is [content.PeekAssets].
func (p *Project) PeekAssets(name string) []asset.ID { return content.PeekAssets(p.root.FS(), name) }

// ReadScene may run on another goroutine.
func (p *Project) ReadScene(name string) (*content.SceneFile, Stamp, error) {
	path := content.ScenePath(name)
	data, err := p.root.ReadFile(path)
	if err != nil {
		return nil, 0, err
	}
	file, err := content.DecodeScene(path, data)
	if err != nil {
		return nil, 0, err
	}
	p.warn(file.Warnings)
	stamp, err := stampOf(bytes.NewReader(data), io.Discard)
	return file, stamp, err
}

// CheckScene fails if a scene has a file that is no longer as it was when read was taken.
func (p *Project) CheckScene(name string, read Stamp) error {
	path := content.ScenePath(name)
	switch now, err := p.stampFile(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case read == 0:
		return fmt.Errorf("%s has appeared on disk, and saving would overwrite it; give your scene another name with `renamescene`", path)
	case now != read:
		return fmt.Errorf("%s has changed on disk since it was opened, and saving would lose that; "+
			"keep yours with `duplicatescene`, then go back and take the file's with `reloadscene`", path)
	}
	return nil
}

// WriteScene replaces a scene's file, if CheckScene allows. It may run on another goroutine.
func (p *Project) WriteScene(name string, text io.WriterTo, read Stamp) (written Stamp, err error) {
	if err := p.CheckScene(name, read); err != nil {
		return read, err
	}
	if err := disk.Stream(p.root, content.ScenePath(name), func(w io.Writer) (err error) {
		written, err = stampOf(text, w)
		return err
	}); err != nil {
		return read, err
	}
	return written, nil
}

// TrashScene moves a scene's file, if there is one, into the user's trash.
func (p *Project) TrashScene(name string) error {
	if _, err := p.root.Lstat(content.ScenePath(name)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	folder := userFolder + "/trash/" + time.Now().UTC().Format("20060102-150405.000000")
	if err := errors.Join(p.makeUserFolder(), p.root.MkdirAll(folder, 0o777)); err != nil {
		return err
	}
	return p.root.Rename(content.ScenePath(name), folder+"/"+name+".scene.json")
}
