package check

import (
	"errors"
	"slices"

	"plinth/engine/asset"
)

// DamagedAssets reads every asset that has not been read yet, one at a time, and returns
// those that are damaged and that none of listed tells of. It is too slow for the Problems panel.
func DamagedAssets(assets *asset.Library, listed []Problem) []Problem {
	return damaged(assets, assets.Verify, listed)
}

// WithFailedAssets returns a scene's problems with the assets that have failed to load, if they do not tell of those. It reads nothing.
func WithFailedAssets(assets *asset.Library, problems []Problem) []Problem {
	all := slices.Concat(problems, damaged(assets, assets.Failure, problems))
	sortProblems(all)
	return all
}

func damaged(assets *asset.Library, failure func(asset.File) error, listed []Problem) (problems []Problem) {
	for _, f := range assets.Files() {
		if f.Kind == asset.ShaderKind { // they have a check of their own
			continue
		}
		err := failure(f)
		if err == nil {
			continue
		}
		p := inFile(f.Path, err.Error(), true)
		tells := func(other Problem) bool {
			return other.Error && errors.Is(other.Cause, err) || other.File == p.File && other.Text == p.Text
		}
		if !slices.ContainsFunc(listed, tells) {
			problems = append(problems, p)
		}
	}
	return problems
}
