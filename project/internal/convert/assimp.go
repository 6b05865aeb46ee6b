package convert

import (
	"context"
	"os/exec"
)

// assimp takes one file in each run.
var assimp = converter{
	name: "assimp",
	find: func() (string, error) { return Find("assimp") },
	run: func(ctx context.Context, program string, jobs []*job, done func(*job, error)) {
		for _, j := range jobs {
			err := watch(ctx, func(ctx context.Context) *exec.Cmd {
				return exec.CommandContext(ctx, program, "export", j.Source, j.Output, "-fglb2", "-tri", "-jiv", "-sbpt") // the paths are absolute
			}, func(error) {})
			if ctx.Err() != nil {
				return
			}
			if err == nil {
				err = rewrite(j.Output, func(g *glb) error {
					tidyAssimp(g, j.fbx)
					return nil
				})
			}
			done(j, err)
		}
	},
}

// tidyAssimp gives an FBX its units and axes, in place of what one version or another puts on the root,
// and drops what assimp adds of its own: a second, glossy form of each material, and extensions that say nothing.
func tidyAssimp(g *glb, fbx *fbxHeader) {
	materials := get[[]object](g.root, "materials")
	for _, m := range materials {
		delete(m, "extensions")
		if pbr := get[object](m, "pbrMetallicRoughness"); pbr != nil && pbr["metallicFactor"] == nil && pbr["metallicRoughnessTexture"] == nil {
			set(pbr, "metallicFactor", 0)
			set(m, "pbrMetallicRoughness", pbr)
		}
	}
	if materials != nil {
		set(g.root, "materials", materials)
	}
	set(g.root, "extensionsUsed", []string{})
	nodes, scenes := get[[]object](g.root, "nodes"), get[[]object](g.root, "scenes")
	if fbx == nil || len(scenes) == 0 {
		return
	}
	roots := get[[]int](scenes[0], "nodes")
	if len(roots) != 1 || roots[0] < 0 || roots[0] >= len(nodes) {
		return
	}
	root := nodes[roots[0]]
	if get[string](root, "name") != "RootNode" {
		root = object{}
		set(root, "children", roots)
		set(scenes[0], "nodes", []int{len(nodes)})
		set(g.root, "scenes", scenes)
		nodes = append(nodes, root)
	}
	for _, part := range []string{"translation", "rotation", "scale"} {
		delete(root, part)
	}
	set(root, "matrix", fbx.matrix)
	set(g.root, "nodes", nodes)
}
