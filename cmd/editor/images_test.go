package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"plinth/editor/command"
	"plinth/engine/job"
	"plinth/internal/testenv"
)

func TestCorpusImagesKeepTheirSizeAndMeanWhenCompiled(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "p")
	runQuietly(t, "new", dir)
	paths := runQuietly(t, "exec", dir, "-c", "import "+command.Quote(testenv.Shared(t, "corpus/images")))
	paths = append(paths, runQuietly(t, "exec", dir, "-c", "import "+command.Quote(testenv.Shared(t, "corpus-b/images")))...)
	rows := testenv.CorpusRows(t, "images.tsv")
	if len(paths) != len(rows) {
		t.Fatalf("%d images were imported, want %d", len(paths), len(rows))
	}
	for _, cells := range rows {
		out := runQuietly(t, "exec", dir, "-c", fmt.Sprintf("asset %s; importsetting %[1]s compression on; asset %[1]s", path.Base(cells[0])))
		for i, line := range out {
			var got struct {
				Width  int        `json:"width"`
				Height int        `json:"height"`
				Mean   [4]float64 `json:"mean"`
				Format string     `json:"format"`
			}
			err := json.Unmarshal([]byte(line), &got)
			compiled := i == 1 || strings.Contains(cells[0], "dxt") || strings.Contains(cells[0], "BC1")
			right := err == nil && fmt.Sprint(got.Width, got.Height) == cells[1]+" "+cells[2] && strings.HasPrefix(got.Format, "DXT") == compiled
			for c, mean := range got.Mean {
				want, _ := strconv.ParseFloat(cells[7+c], 64)
				right = right && math.Abs(mean-want) <= 1
			}
			if !right || len(out) != 2 {
				t.Errorf("%s (%v), want %s", out, err, cells)
			}
		}
	}
	if cached, _ := filepath.Glob(filepath.Join(dir, job.CacheFolder, "*.dxt")); len(cached) == 0 {
		t.Error("nothing was cached")
	}
}

func TestTexturesAreCompiledWhereTheCacheCannotBeWritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "p")
	runQuietly(t, "new", dir)
	for name, text := range map[string]string{
		job.CacheFolder:   "a file in the folder's place",
		"assets/grey.tga": "\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x08\x00\x4d",
	} {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if out := runQuietly(t, "exec", dir, "-c", "importsetting grey compression on; asset grey"); !strings.HasSuffix(out[0], `"mean":[77,77,77,255],"format":"DXT1"}`) {
		t.Error(out)
	}
}
