package stage

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"plinth/engine/internal/testproject"
	"plinth/engine/renderable"
)

func TestAWatchedModelIsReloadedWhileItsSceneRuns(t *testing.T) {
	dir, files := t.TempDir(), testproject.New()
	f := fixture{T: t}
	f.check(os.CopyFS(dir, files))
	var err error
	f.Manager, err = Open(os.DirFS(dir), slog.New(slog.DiscardHandler))
	f.check(err)
	w := f.start("hud").Level().World
	stop, err := f.Watch()
	f.check(err)
	defer stop()
	wider := bytes.Replace(files["assets/yellow.gltf"].Data, []byte(`{"mesh":0}`), []byte(`{"mesh":0,"scale":[4,1,1]}`), 1)
	f.check(os.WriteFile(filepath.Join(dir, "assets", "yellow.gltf"), wider, 0o666))
	for deadline := time.Now().Add(time.Minute); renderable.Of(w).Bounds().Max[0] != 2; time.Sleep(10 * time.Millisecond) {
		f.FollowAssets()
		if time.Now().After(deadline) {
			t.Fatalf("its bounds are still %v", renderable.Of(w).Bounds())
		}
		f.steps(1)
	}
}
