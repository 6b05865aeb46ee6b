package folder

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// Stamp tells one state of a scene's file from another. The zero Stamp stands for no file.
type Stamp struct {
	Content disk.Stamp
	info    fs.FileInfo
}

// ErrChanged is why a scene's file is not replaced: it is no longer what was read.
var ErrChanged = errors.New("has changed on disk since it was read")

// Touched reports whether a scene's file may differ from a stamp. It does not read the file, so it can miss a change.
func (p *Folder) Touched(name string, s Stamp) bool {
	return p.touched(content.ScenePath(name), s.info)
}

func (p *Folder) touched(path string, then fs.FileInfo) bool {
	now, err := p.root.Stat(path)
	if err != nil || then == nil {
		return (err == nil) != (then != nil)
	}
	return !os.SameFile(now, then) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime())
}

// StampScene reads a scene's file to its end.
func (p *Folder) StampScene(name string) (s Stamp, err error) {
	path := content.ScenePath(name)
	if s.info, err = p.root.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return Stamp{}, nil
	} else if err != nil {
		return s, err
	} else if !s.info.Mode().IsRegular() {
		return s, fmt.Errorf("%s is not a plain file", path)
	}
	f, err := p.root.Open(path)
	if err != nil {
		return s, err
	}
	defer f.Close() //nolint:errcheck // only read
	s.Content, err = disk.StampOf(f, io.Discard)
	return s, err
}

const maxSceneName = 200 // bytes; with its suffix it fits every file system

var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)`)

// CheckSceneName refuses a name that is not a file name on every system.
func CheckSceneName(name string) error {
	if prefab, ok := strings.CutPrefix(name, content.PrefabPrefix); ok {
		return checkFileName("prefab", prefab)
	}
	return checkFileName("scene", name)
}

func checkFileName(of, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fmt.Errorf("a %s needs a name", of)
	case len(name) > maxSceneName:
		return fmt.Errorf("a %s's name may be at most %d bytes long", of, maxSceneName)
	case !utf8.ValidString(name) || strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf(`%q cannot name a %s: it becomes a file name, so leave out / \ : * ? " < > |`, name, of)
	case name[0] == '.' || name != strings.TrimSpace(name):
		return fmt.Errorf("%q cannot name a %s: it begins with a dot, or begins or ends with a space", name, of)
	case deviceName.MatchString(name):
		return fmt.Errorf("%q cannot name a %s: Windows keeps that name for a device", name, of)
	}
	return nil
}

// SceneNames lists the scenes on disk, and then the prefabs with their prefix.
func (p *Folder) SceneNames() ([]string, error) {
	names, err := content.SceneNames(p.root.FS())
	prefabs, _ := content.PrefabNames(p.root.FS()) // then their instances say that they are missing
	for _, name := range prefabs {
		names = append(names, content.PrefabPrefix+name)
	}
	return names, err
}

// PeekAssets is [content.PeekAssets].
func (p *Folder) PeekAssets(name string) []asset.ID { return content.PeekAssets(p.root.FS(), name) }

// ReadScene may run on another goroutine. With an error it still returns what it can tell of the file.
func (p *Folder) ReadScene(name string) (file *content.SceneFile, s Stamp, err error) {
	path := content.ScenePath(name)
	s.info, _ = p.root.Stat(path) // reading reports the same
	data, err := content.ReadText(p.root.FS(), path)
	if err != nil {
		return nil, s, err
	}
	s.Content, _ = disk.StampOf(bytes.NewReader(data), io.Discard) // memory does not fail
	file, err = content.DecodeProjectScene(p.types.Load(), path, data)
	return file, s, err
}

// CheckScene fails with [ErrChanged] if a scene has a file whose content is not what was read.
func (p *Folder) CheckScene(name string, read Stamp) (now Stamp, err error) {
	switch now, err = p.StampScene(name); {
	case err != nil || now.Content == 0 || now.Content == read.Content:
	case read.Content == 0:
		err = fmt.Errorf("%s has appeared on disk, and saving would overwrite it; give your scene another name with `renamescene`", content.ScenePath(name))
	default:
		err = fmt.Errorf("%s %w", content.ScenePath(name), ErrChanged)
	}
	return now, err
}

// WriteScene replaces a scene's file, if CheckScene allows, and keeps the old
// one as a version. It calls replacing just before. It may run on another goroutine.
func (p *Folder) WriteScene(name string, text io.WriterTo, read Stamp, replacing func(disk.Stamp)) (written Stamp, err error) {
	if p.Touched(name, read) { // this only spares a write that would be in vain
		if _, err := p.CheckScene(name, read); err != nil {
			return written, err
		}
	}
	path := content.ScenePath(name)
	var refusal error
	err = disk.Replace(p.root, path, func(w io.Writer) (err error) {
		written.Content, err = disk.StampOf(text, w)
		return err
	}, func(info fs.FileInfo) error {
		if read, refusal = p.CheckScene(name, read); refusal != nil {
			return refusal
		}
		if read.Content != 0 {
			if err := p.keepVersion(name, name); err != nil {
				p.log.Warn(fmt.Sprintf("the version before of %s is not kept: %v", path, err))
			}
		}
		if written.info = info; p.Touched(name, read) { // while it was being checked
			return fmt.Errorf("it %w", ErrChanged)
		}
		replacing(written.Content)
		return nil
	})
	return written, cmp.Or(refusal, err)
}

// MoveScene renames a scene's file at once, unless the new name is taken.
func (p *Folder) MoveScene(old, name string) error {
	if to := content.ScenePath(name); !p.lacks(to) && !strings.EqualFold(old, name) {
		return fmt.Errorf("there is already a file %s", to)
	}
	return p.root.Rename(content.ScenePath(old), content.ScenePath(name))
}
