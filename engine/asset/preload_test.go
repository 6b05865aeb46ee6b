package asset

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"plinth/engine/job"
)

func TestPreloadReadsEachModelOnceAndKeepsNothingWhenCancelled(t *testing.T) {
	var reads atomic.Int64
	l := NewLibrary(func(string) (*Model, error) {
		reads.Add(1)
		return new(Model), nil
	})
	l.SetFiles([]File{{"a", "assets/a.glb", ModelKind, false}, {"b", "assets/b.glb", ModelKind, false}, {"c", "assets/c.png", ImageKind, false}})
	preload := func(ctx context.Context) error {
		return l.Preload([]ID{"a", "b", "a", "c", "gone"}, func(_ string, work job.Work) error {
			return work(ctx, func(int, int) {})
		})
	}
	if err := errors.Join(preload(t.Context()), preload(t.Context())); err != nil {
		t.Fatal(err)
	}
	if m, err := l.Model("b"); m == nil || err != nil || reads.Load() != 2 {
		t.Errorf("model %v, error %v, after %d reads; want 2", m, err, reads.Load())
	}
	l.Retain(nil)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := preload(cancelled); !errors.Is(err, context.Canceled) || len(l.byKind[ModelKind]) != 0 {
		t.Fatalf("cancelled: error %v, and %d models kept", err, len(l.byKind[ModelKind]))
	}
}
