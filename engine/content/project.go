package content

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"plinth/engine/input"
	"plinth/engine/schema"
	"plinth/engine/variable"
)

// ProjectPath is the file that makes a folder a project.
const ProjectPath = "project.json"

const (
	sceneFolder = "scenes"
	sceneSuffix = ".scene.json"
)

var projectFormat = format{"plinth-project", 1, maxSmallBytes}

// Project is the content of project.json.
type Project struct {
	Name       string
	StartScene string
	Input      input.Bindings            // the project's own; see [input.Bindings.WithDefaults]
	Variables  map[string]variable.Value // with their first values
	Comments   bool                      // the text had comments, which are not kept
	unknown    []schema.Unknown
}

// ReadProject reads project.json.
func ReadProject(fsys fs.FS) (p Project, err error) {
	data, err := projectFormat.load(fsys, ProjectPath)
	if err != nil {
		return p, err
	}
	return DecodeProject(ProjectPath, data)
}

// DecodeProject reads the text of the file that errors call name.
func DecodeProject(name string, data []byte) (p Project, err error) {
	comments, err := projectFormat.decode(name, data, func(r *reader) error {
		p = Project{}
		return projectFormat.read(r, func(key []byte) (err error) {
			switch string(key) {
			case "name":
				p.Name, err = r.string("name")
			case "startScene":
				p.StartScene, err = r.string("startScene")
			case "input":
				p.Input, err = r.bindings()
			case "variables":
				p.Variables, err = r.variables()
			default:
				err = r.keep(&p.unknown, "", key)
			}
			return err
		})
	})
	p.Comments = comments
	return p, err
}

// Encode returns the file's text, with any unknown keys that were read.
func (p Project) Encode() []byte {
	b := schema.AppendText(append(projectFormat.appendHeader(nil), ",\n  \"name\": "...), p.Name)
	b = schema.AppendText(append(b, ",\n  \"startScene\": "...), p.StartScene)
	b = appendVariables(appendBindings(b, p.Input), p.Variables)
	return append(appendUnknown(b, p.unknown, "", ",\n  ", ": "), "\n}\n"...)
}

// ScenePath returns where a project keeps the scene of that name. A name that begins with [PrefabPrefix] is a prefab's.
func ScenePath(name string) string {
	if strings.HasPrefix(name, PrefabPrefix) {
		return name + PrefabSuffix
	}
	return sceneFolder + "/" + name + sceneSuffix
}

// SceneNames lists a project's scenes, sorted.
func SceneNames(fsys fs.FS) ([]string, error) { return namesIn(fsys, sceneFolder, sceneSuffix) }

func namesIn(fsys fs.FS, folder, suffix string) (names []string, err error) {
	entries, err := fs.ReadDir(fsys, folder)
	if errors.Is(err, fs.ErrNotExist) { // git keeps no empty folder
		return nil, nil
	}
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), suffix); ok && name != "" && name[0] != '.' && !entry.IsDir() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

// SceneName undoes [ScenePath]. It returns "" for a path that is no scene's or prefab's.
func SceneName(file string) string {
	dir, base := path.Split(file)
	if name, ok := strings.CutSuffix(base, sceneSuffix); ok && dir == sceneFolder+"/" {
		return name
	}
	if name, ok := strings.CutSuffix(base, PrefabSuffix); ok && dir == PrefabPrefix && name != "" {
		return dir + name
	}
	return ""
}
