package objread

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
	"plinth/internal/spelling"
)

// material is an entry of an MTL file as it is written. It is built when a surface needs it.
type material struct {
	name    string
	folder  string // of its file, from the model's
	numbers map[string][3]float32
	maps    map[string]textureMap
	built   *asset.Material
}

// synonyms lead the statements that name a texture to one of each meaning. So does any that begins with map_.
var synonyms = map[string]string{
	"bump": "map_bump", "norm": "map_kn", "map_norm": "map_kn", "map_normal": "map_kn", "map_opacity": "map_d",
	"disp": "map_disp", "decal": "map_decal", "refl": "map_refl",
}

// afterLibrary matches the end of a name in a list of them, each of which may hold spaces.
var afterLibrary = regexp.MustCompile(`(?i)\.mtl"?\s+`)

// readLibraries falls back on the MTL that is named like the model, as the two are often renamed together.
func (r *reader) readLibraries() {
	namesake := strings.TrimSuffix(path.Base(r.Model), path.Ext(r.Model)) + ".mtl"
	read := map[string]bool{}
	load := func(name string) error {
		file, err := r.findNear(".", name)
		if err != nil || read[file] {
			return err
		}
		read[file] = true
		r.Uses(file)
		if err := r.readLibrary(file); err != nil {
			r.lacksLibrary = true
			r.WarnOfDamage(file, `materials "%.300s": %v`, name, err)
		}
		return nil
	}
	for _, line := range r.libraries {
		if load(line) == nil {
			continue
		}
		names := strings.Split(afterLibrary.ReplaceAllStringFunc(line, func(end string) string { return strings.TrimSpace(end) + "\n" }), "\n")
		for _, name := range names[:min(len(names), maxLibraries)] {
			if err := load(unquote(name)); err != nil && (len(names) > 1 || load(namesake) != nil) {
				r.lacksLibrary = true
				r.WarnOfDamage(unquote(name), `materials "%.300s": %v`, unquote(name), err)
			}
		}
	}
	if r.libraries == nil {
		r.lacksLibrary = r.material == "" || load(namesake) != nil || r.lacksLibrary
	}
}

// findNear finds a file that is named from a folder; or else from the model's, or by its name alone.
func (r *reader) findNear(folder, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	tries := []string{name, path.Base(name), "textures/" + path.Base(name)}
	if source.Absolute(name) {
		tries = []string{name, path.Join(folder, path.Base(name))}
	} else if folder != "." {
		tries = append([]string{path.Join(folder, name)}, tries...)
	}
	var first error
	for _, try := range tries {
		file, err := r.Find(try)
		if err == nil {
			return file, nil
		}
		first = cmp.Or(first, err)
	}
	return "", first
}

func (r *reader) readLibrary(file string) error {
	data, err := source.Read(r.FS, file)
	if err != nil {
		return err
	}
	folder, err := filepath.Rel(path.Dir(r.Model), path.Dir(file))
	if err != nil {
		return err
	}
	var m *material
	for s := range statements(data) {
		switch keyword := cmp.Or(synonyms[string(s.keyword)], string(s.keyword)); {
		case keyword == "newmtl":
			if len(r.materials) >= maxMaterials {
				return tooMany(maxMaterials, "materials")
			}
			name := s.name()
			m = &material{name: name, folder: filepath.ToSlash(folder), numbers: map[string][3]float32{}, maps: map[string]textureMap{}}
			r.materials[name], r.folded[fold(name)] = cmp.Or(r.materials[name], m), cmp.Or(r.folded[fold(name)], m)
		case m == nil:
		case strings.HasPrefix(keyword, "map_"):
			if t := parseMap(s.name()); t.name != "" && keyword != "map_aat" { // that one is a switch
				m.maps[keyword] = r.findMap(m.folder, t)
			}
		default:
			m.takeNumbers(keyword, s)
		}
	}
	return nil
}

// takeNumbers lets one number stand for three. It leaves out colours that are spectra.
func (m *material) takeNumbers(keyword string, s *statement) {
	v, count := s.floats()
	if count == 0 && slices.Contains([]string{"-halo", "xyz"}, strings.ToLower(string(s.word()))) {
		v, count = s.floats()
	}
	if count >= 3 {
		m.numbers[keyword] = [3]float32(v[:])
	} else if count > 0 {
		m.numbers[keyword] = [3]float32{v[0], v[0], v[0]}
	}
}

// fold makes names equal that differ in letter case, Unicode form or their blanks.
func fold(name string) string { return spelling.Fold(strings.Join(strings.Fields(name), " ")) }

// findMaterial returns a white one for a name that no MTL has.
func (r *reader) findMaterial(name string) *asset.Material {
	m := cmp.Or(r.materials[name], r.folded[fold(name)])
	if m == nil {
		if !r.lacksLibrary && !slices.Contains([]string{"", "(null)", "none", "default"}, fold(name)) {
			r.Warn("the material %.100q is in no MTL file, so it shows white", name)
		}
		m = r.materials[""]
		if m == nil {
			m = new(material)
			r.materials[""] = m
		}
	}
	if m.built == nil {
		m.built = r.build(m)
	}
	return m.built
}
