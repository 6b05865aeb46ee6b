package check

import (
	"plinth/engine/asset"
)

// shaderProblems lists those that a renderer has tried, and found not to compile.
func shaderProblems(assets *asset.Library) (problems []Problem) {
	for _, f := range assets.Files() {
		if f.Kind != asset.ShaderKind {
			continue
		}
		shader, err := assets.Shader(f.ID)
		if err == nil {
			err = shader.Err
		}
		if err != nil {
			problems = append(problems, inFile("assets/", err.Error(), true))
		}
	}
	return problems
}
