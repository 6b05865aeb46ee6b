package folder

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

//go:embed templates
var templates embed.FS

// AssetPath returns a typed path as one under assets/, which it need not begin with.
func (p *Folder) AssetPath(typed string) (string, error) {
	name := typed
	if inside, err := filepath.Rel(p.Dir, typed); err == nil {
		name = inside
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	switch top, rest, _ := strings.Cut(name, "/"); {
	case strings.TrimSpace(typed) == "":
		return "", errors.New("an asset or a folder needs a name")
	case strings.EqualFold(top, content.AssetFolder):
		return path.Join(content.AssetFolder, rest), nil
	case top == "" || top == ".." || filepath.IsAbs(name) || slices.Contains(watchedFolders, top):
		return "", fmt.Errorf("%s is outside the project's assets folder", typed)
	}
	return path.Join(content.AssetFolder, name), nil
}

// checkNew refuses a path that is taken in any letter case, unless by own, or that is not one on every system.
func (p *Folder) checkNew(name, own string) error {
	for above := name; above != content.AssetFolder; above = path.Dir(above) {
		if info, err := p.root.Stat(above); err == nil && above != name {
			if !info.IsDir() {
				return fmt.Errorf("%s is a file, not a folder", above)
			}
			break
		} else if err := checkFileName("file", path.Base(above)); err != nil {
			return err
		} else if strings.HasSuffix(above, content.MetaSuffix) {
			return fmt.Errorf("%q cannot name a file: %s is kept for the IDs of others", path.Base(above), content.MetaSuffix)
		}
		others, _ := fs.ReadDir(p.root.FS(), path.Dir(above)) // the folder may be new
		for _, other := range others {
			if taken := path.Join(path.Dir(above), other.Name()); strings.EqualFold(taken, above) && taken != own {
				return fmt.Errorf("there is already %s", taken)
			}
		}
	}
	if name == content.AssetFolder {
		return fmt.Errorf("there is already %s", name)
	}
	return nil
}

// withCompanions lists a file and all that may go with it: a shader's other stages, and each one's .meta.
func withCompanions(name string) (names []string) {
	owners := []string{name}
	if stages := content.ShaderStages(name); content.KindOf(name) == asset.ShaderKind {
		owners = append(owners, stages[:]...)
	}
	for _, owner := range owners {
		names = append(names, owner+content.MetaSuffix, owner)
	}
	return names
}

// CheckMove says why a file or a folder under assets/ cannot get another path, or is nil.
func (p *Folder) CheckMove(from, to string) error {
	switch {
	case from == content.AssetFolder:
		return errors.New("the assets folder itself cannot be moved")
	case strings.HasPrefix(to, from+"/"):
		return fmt.Errorf("%s cannot be moved into itself", from)
	case p.Catalog().At(from) != nil && !strings.EqualFold(path.Ext(from), path.Ext(to)):
		return fmt.Errorf("%s must keep its extension, %s", from, path.Ext(from))
	}
	olds := withCompanions(from)
	for i, name := range withCompanions(to)[:min(len(olds), len(withCompanions(to)))] {
		if i%2 == 0 { // a .meta that has no file gives way
			continue
		} else if err := p.checkNew(name, olds[i]); err != nil {
			return err
		}
	}
	return nil
}

// MoveAsset moves a file with its companions, or a folder, all or nothing. Call CheckMove first, and ScanAssets afterwards.
func (p *Folder) MoveAsset(from, to string) error {
	if p.Catalog().At(from) == nil {
		return p.renameAll([]string{from}, []string{to})
	}
	return p.renameAll(withCompanions(from), withCompanions(to))
}

// renameAll passes over the files that do not exist.
func (p *Folder) renameAll(from, to []string) error {
	var done []int
	for i := range from {
		if p.lacks(from[i]) {
			continue
		}
		if err := cmp.Or(p.root.MkdirAll(path.Dir(to[i]), 0o777), p.root.Rename(from[i], to[i])); err != nil {
			for _, j := range done {
				_ = p.root.Rename(to[j], from[j]) // the first error is the one to tell
			}
			if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
				err = linkErr.Err
			}
			return fmt.Errorf("cannot move %s to %s: %w", from[i], to[i], err)
		}
		done = append(done, i)
	}
	return nil
}

// TrashAsset moves a file with its companions, or a folder, to the user's trash, and returns where it is. Call ScanAssets afterwards.
func (p *Folder) TrashAsset(name string) (string, error) {
	names := withCompanions(name)
	if name == content.AssetFolder {
		return "", errors.New("the assets folder itself cannot be deleted")
	} else if p.Catalog().At(name) == nil {
		names = []string{name}
	}
	folder, err := p.trashFiles(names)
	return folder + "/" + name, err
}

func (p *Folder) trashFiles(names []string) (folder string, err error) {
	if names == nil {
		return "", nil
	}
	folder = trashFolder + now()
	var places []string
	for _, name := range names {
		places = append(places, folder+"/"+name)
	}
	if err := makeUserFolder(p.root); err != nil {
		return "", err
	}
	return folder, p.renameAll(names, places)
}

// NewFolder makes one under assets/. Call ScanAssets afterwards.
func (p *Folder) NewFolder(name string) error {
	if err := p.checkNew(name, ""); err != nil {
		return err
	}
	return p.root.MkdirAll(name, 0o777)
}

// NewShader writes a shader for surfaces or for lights, to begin from. Call ScanAssets afterwards.
func (p *Folder) NewShader(name string, light bool) error {
	text, err := templates.ReadFile(map[bool]string{false: "templates/surface.frag", true: "templates/light.frag"}[light])
	if err != nil {
		return err
	}
	return p.NewFile(name, text)
}

// NewFile writes an asset where there is none. Call ScanAssets afterwards.
func (p *Folder) NewFile(name string, text []byte) error {
	if err := p.checkNew(name, ""); err != nil {
		return err
	}
	return disk.Write(p.root, name, text)
}
