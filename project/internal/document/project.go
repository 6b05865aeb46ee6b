package document

import "plinth/engine/content"

// Project is project.json, with a record for each input action and each variable.
var Project = register(Kind{
	Noun: "project file", Format: "plinth-project", Pattern: "/" + content.ProjectPath,
	Match: func(path string) bool { return path == content.ProjectPath },
	codec: &object{known: []string{"name", "startScene"}, groups: []string{"input", "variables"}, rewrite: func(name string, text []byte, _ AssetPaths) (rewritten, error) {
		p, err := content.DecodeProject(name, text)
		return rewritten{text: p.Encode(), comments: p.Comments}, err
	}},
})
