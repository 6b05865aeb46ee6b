package check

import (
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"plinth/engine/job"
	"plinth/internal/testenv"
	"plinth/project/workspace"
)

func TestACloneThatLacksTheDriversIsOfferedThem(t *testing.T) {
	_, err := exec.LookPath("git")
	testenv.Need(t, err)
	origin, clone := open(t).Project, filepath.Join(t.TempDir(), "clone")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(origin.Dir))
	run := func(dir string, args ...string) {
		t.Helper()
		if out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("%s", out)
		}
	}
	if origin.AskGit(t.Context()).LacksSetup {
		t.Error("a project outside a repository lacks nothing")
	}
	run(origin.Dir, "init")
	must(t, origin.SetupGit(t.Context(), false))
	run(origin.Dir, "add", "-A")
	run(origin.Dir, "commit", "-m", "first")
	run(origin.Dir, "clone", ".", clone)
	if origin.AskGit(t.Context()).LacksSetup {
		t.Error("the repository that was set up lacks the drivers")
	}

	w, err := workspace.OpenReadOnly(clone, slog.New(slog.DiscardHandler), job.Block)
	must(t, err)
	defer w.Close()
	wantOffer := func() {
		t.Helper()
		if !w.Project.AskGit(t.Context()).LacksSetup {
			t.Fatal("the clone lacks nothing")
		}
		changed := make(chan bool)
		w.Project.CheckGit(func() { close(changed) })
		<-changed
		if found := Project(w); len(found) != 1 || found[0].Error || found[0].Fixes[0].Command != "setup-git" {
			t.Fatalf("found %v", found)
		}
		must(t, w.Project.SetupGit(t.Context(), false))
		if Project(w) != nil {
			t.Fatalf("found %v", Project(w))
		}
	}
	wantOffer()
	run(clone, "config", "merge.plinth.driver", "'/moved/plinth' merge %O %A %B")
	wantOffer()
	run(clone, "rm", ".gitattributes")
	wantOffer()

	run(clone, "rm", "-r", "--cached", "scenes")
	run(clone, "config", "--remove-section", "merge.plinth")
	must(t, os.WriteFile(filepath.Join(clone, ".gitignore"), []byte("scenes/\n"), 0o600))
	if w.Project.AskGit(t.Context()).LacksSetup {
		t.Error("a scene that git ignores needs no driver")
	}
}
