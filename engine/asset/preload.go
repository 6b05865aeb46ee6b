package asset

import (
	"context"
	"iter"

	"plinth/engine/internal/cores"
)

// Preload loads those of the models that are not loaded yet, on all cores.
// It hands the slow part to wait, which may run it on another goroutine and
// read the library meanwhile. If that fails, as when it is cancelled, nothing is kept.
func (l *Library) Preload(ids []ID, wait func(work func(ctx context.Context, progress func(done, total int)) error) error) error {
	var files []File
	listed := map[ID]bool{}
	for _, id := range ids {
		f, exists := l.File(id)
		if _, known := l.models[f.ID]; exists && f.Kind == ModelKind && !known && !listed[f.ID] {
			files, listed[f.ID] = append(files, f), true
		}
	}
	if len(files) == 0 {
		return nil
	}
	results := make([]loaded, len(files))
	err := wait(func(ctx context.Context, progress func(done, total int)) error {
		cores.Share(len(files), func(jobs iter.Seq[int]) {
			for i := range jobs {
				if ctx.Err() != nil {
					return
				}
				progress(i, len(files))
				results[i].model, results[i].err = l.load(files[i].Path)
			}
		})
		return ctx.Err()
	})
	for i := 0; err == nil && i < len(files); i++ {
		l.models[files[i].ID] = results[i]
	}
	return err
}
