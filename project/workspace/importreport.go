package workspace

import (
	"fmt"
	"log/slog"

	"plinth/engine/content"
	"plinth/project/internal/importer"
)

// ImportReport tells of one import. Each line names its file.
type ImportReport struct {
	Paths    []string // of the models, images and sounds that came in
	Changes  []string // what came in in another form, or under another name
	Warnings []string // what those lack, or have that is not drawn
	LeftOut  []string
	Resizes  []Resize
}

// Resize is the import scale for a model that seems to be in another unit.
type Resize struct {
	Path   string
	Metres float64 // along its longest side, as it is now
	Scale  float64
}

// ResizeFor takes a model for a hundred times too large or small if it then has a usual size. Scale is its import setting.
func ResizeFor(path string, metres, scale float64) (Resize, bool) {
	switch {
	case scale != 1: // the designer has chosen
		return Resize{}, false
	case metres >= 90:
		return Resize{path, metres, 0.01}, true
	case metres > 0 && metres <= 0.04:
		return Resize{path, metres, 100}, true
	}
	return Resize{}, false
}

func (r Resize) String() string {
	if r.Scale < 1 {
		return fmt.Sprintf("%s is %.4g m across, so it may be a hundred times too large", r.Path, r.Metres)
	}
	return fmt.Sprintf("%s is %.2g cm across, so it may be a hundred times too small", r.Path, 100*r.Metres)
}

// Fix is the label of the button that sets the scale.
func (r Resize) Fix() string { return fmt.Sprintf("Make it %.3g m", r.Metres*r.Scale) }

func (a *AssetFiles) reportOn(plan *importer.Plan) *ImportReport {
	r := &ImportReport{Paths: plan.Named, Changes: plan.Changes, Warnings: plan.Warnings, LeftOut: plan.LeftOut}
	for _, path := range plan.Named {
		settings, _ := content.ReadSettings(a.w.Project.Files(), path) // without any they are the defaults
		if resize, ok := ResizeFor(path, plan.Sizes[path], settings.Factor()); ok {
			r.Resizes = append(r.Resizes, resize)
		}
	}
	return r
}

// Warn logs the warnings, and what was left out.
func (r *ImportReport) Warn(log *slog.Logger) {
	for _, warning := range r.Warnings {
		log.Warn(warning)
	}
	for _, why := range r.LeftOut {
		log.Warn("skipped " + why)
	}
}
