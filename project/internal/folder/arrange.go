package folder

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/internal/spelling"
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

// CheckNew refuses a path that is taken in any letter case, unless by own, or that is not one on every system.
func (p *Folder) CheckNew(name, own string) error {
	for above := name; above != content.AssetFolder; above = path.Dir(above) {
		if info, err := p.disk.Stat(above); err == nil && above != name {
			if !info.IsDir() {
				return fmt.Errorf("%s is a file, not a folder", above)
			}
			break
		} else if err := checkName("file", path.Base(above), true); err != nil {
			return err
		} else if strings.HasSuffix(above, content.MetaSuffix) {
			return fmt.Errorf("%q cannot name a file: %s is kept for the IDs of others", path.Base(above), content.MetaSuffix)
		}
		others, _ := fs.ReadDir(p.disk, path.Dir(above)) // the folder may be new
		for _, other := range others {
			if taken := path.Join(path.Dir(above), other.Name()); spelling.Same(taken, above) && taken != own {
				return fmt.Errorf("there is already %s", taken)
			}
		}
	}
	if name == content.AssetFolder {
		return fmt.Errorf("there is already %s", name)
	}
	return nil
}

// WithCompanions lists a file and all that may go with it: a shader's other stages, and each one's .meta.
func WithCompanions(name string) (names []string) {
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
	olds := WithCompanions(from)
	for i, name := range WithCompanions(to)[:min(len(olds), len(WithCompanions(to)))] {
		if i%2 == 0 { // a .meta that has no file gives way
			continue
		} else if err := p.CheckNew(name, olds[i]); err != nil {
			return err
		}
	}
	return nil
}

// ShaderTemplate returns a shader for surfaces or for lights, to begin from.
func ShaderTemplate(light bool) ([]byte, error) {
	if light {
		return templates.ReadFile("templates/light.frag")
	}
	return templates.ReadFile("templates/surface.frag")
}
