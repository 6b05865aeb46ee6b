package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"plinth/editor/command"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// rewriteScene changes the file of the scene main, as another program would, and enters the window.
func (u *user) rewriteScene(old, text string) {
	u.t.Helper()
	file := filepath.Join(u.dir(), "scenes", "main.scene.json")
	data, err := os.ReadFile(file)
	u.check(err)
	wantIn(u.t, string(data), old)
	u.check(os.WriteFile(file, []byte(strings.ReplaceAll(string(data), old, text)), 0o666))
	u.send(input.Event{Kind: input.Focus})
}

func (u *user) git(args ...string) {
	u.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = u.dir()
	if out, err := cmd.CombinedOutput(); err != nil {
		u.t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

// died ends the editor without a word about its unsaved edits, and opens the project again.
func (u *user) died() *user {
	next := u.restart()
	next.check(next.OpenProject(next.dir(), "", false))
	next.run()
	return next
}

func TestTheNextStartOffersWhatWasUnsaved(t *testing.T) {
	u := editing(t, "add cube Saved", "save", "add cube Unsaved").died()
	want(t, "before recovering", u.tree(), "Saved")
	u.click("Banner/Later")
	want(t, "the banner after Later", u.has("Banner"), false)
	u.run("add cube Later", "save")
	u = u.died()
	u.click("Banner/Recover")
	want(t, "entities", u.Doc().Scene.Len(), 3)
	want(t, "the banner after Recover", u.has("Banner"), false)
	u.press("Ctrl+Z")
	want(t, "after undo", u.tree(), "Saved Later")
}

func TestDiscardedEditsAreNotOffered(t *testing.T) {
	u := editing(t, "add cube").died()
	u.click("Banner/Discard…", "Discard/Cancel")
	want(t, "the banner after Cancel", u.has("Banner"), true)
	u.click("Banner/Discard…", "Discard/Discard")
	u = u.died()
	want(t, "the banner after Discard", u.has("Banner"), false)
	for _, leave := range []string{"closeproject", "exit"} {
		u.run("add cube", leave)
		u.click("Unsaved/Discard")
		u = u.died()
		want(t, "the banner after "+leave, u.has("Banner"), false)
	}
}

func TestAProjectThatIsOpenElsewhereTakesNoEditsUntilThatCloses(t *testing.T) {
	u := editing(t, "closeproject")
	other, err := workspace.Open(u.dir(), u.Session.Log, job.Block)
	u.check(err)
	u.run("open " + command.Quote(u.dir()))
	wantIn(t, u.Title(), "read-only")
	u.click("Menu/Add", "Menu/Add/Cube")
	wantIn(t, u.said(), "another Plinth process has it open")
	want(t, "entities", u.Doc().Scene.Len(), 0)
	other.Close()
	u.click("Banner/Try again", "Menu/Add", "Menu/Add/Cube")
	want(t, "the tree", u.tree(), "Cube")
	want(t, "the banner", u.has("Banner"), false)
}

func TestOpeningTheOpenProjectAgainIsNotReadOnly(t *testing.T) {
	u := editing(t)
	u.run("open " + command.Quote(u.dir()))
	want(t, "read-only", u.Session.Workspace.ReadOnly(), false)
}

func TestAPullIsMergedAndItsConflictsAreChosenInProblems(t *testing.T) {
	u := editing(t, "add cube A", "move 1 0 0", "add sphere B", "move 1 0 0", "save", "select A B", "move 0 2 0", "select", "panel problems on")
	u.rewriteScene("[1,0,0]", "[1,0,35]")
	u.click("Problems/list/A")
	want(t, "selected", u.selected(), "A")
	wantIn(t, u.tooltip("Problems/list/A/Theirs"), "[1,0,35]")
	u.click("Problems/list/A/Theirs", "Problems/list/B/Mine")
	want(t, "A", u.position("A"), geom.Vec3{1, 0, 35})
	want(t, "B", u.position("B"), geom.Vec3{1, 2, 0})
	want(t, "problems", u.problems.Badge(u.Host).Count, 0)
	u.press("Ctrl+Z", "Ctrl+Z")
	u.click("Problems/resolve theirs --all")
	want(t, "B", u.position("B"), geom.Vec3{1, 0, 35})
}

func TestAPullWaitsForTheEndOfADrag(t *testing.T) {
	u := editing(t, "add cube Old", "save")
	from := u.at("Inspector/components/Transform/position.x")
	u.pull(from, from.Add(geom.Vec2{50, 0}))
	u.rewriteScene(`"Old"`, `"Newer"`)
	want(t, "during the drag", u.tree(), "Old")
	u.up(input.Left)
	u.wait(time.Second)
	want(t, "after it", u.position("Newer")[0] > 0, true)
}

func TestProblemsFollowEditsAndTheirFixesUndo(t *testing.T) {
	u := editing(t, "add cube Flat", "scale 1 0 1", "add sphere Twin", "duplicate", "duplicate", "panel problems on")
	u.wait(time.Second)
	want(t, "problems", u.problems.Badge(u.Host).Count, 3)
	u.click("Problems/list/Flat/Set zero scale to 1")
	want(t, "scale", u.entity("Flat").Transform.Scale, geom.Vec3{1, 1, 1})
	u.clickAt(u.at("Problems/list/Twin"), input.Right)
	u.click("Problems/list/menu/Delete the duplicate, for all like this")
	want(t, "the tree", u.tree(), "Flat Twin")
	want(t, "problems", u.problems.Badge(u.Host).Count, 0)
	u.press("Ctrl+Z", "Ctrl+Z")
	want(t, "problems after undo", u.problems.Badge(u.Host).Count, 3)
}

func TestALargeSceneIsCheckedOnceItIsLeftAlone(t *testing.T) {
	u := editing(t, "add cube")
	for range 12 {
		u.run("selectall", "duplicate")
	}
	u.wait(time.Millisecond)
	u.wait(time.Second)
	want(t, "duplicates", u.problems.Badge(u.Host).Count, 1<<12-1)
}

func TestTheFileMenuRestoresVersionsAndDeletedScenes(t *testing.T) {
	u := editing(t, "add cube First", "save", "set name Second", "save", "newscene cave", "add cone", "save", "deletescene", "save")
	u.click("Menu/File", "Menu/File/Restore earlier version")
	for _, path := range u.paths() {
		if strings.Contains(path, "version/Saved ") && u.rect(path).Y < u.rect("Menu/File/Restore earlier version").Y+12 {
			u.click(path)
			break
		}
	}
	want(t, "the version before", u.tree(), "First")
	u.click("Menu/File", "Menu/File/Restore deleted scene", "Menu/File/Restore deleted scene/cave")
	want(t, "the restored scene", u.Doc().Name+": "+u.tree(), "cave: Cone")
}

func TestChangesSinceTheLastCommitAreListedAndSelected(t *testing.T) {
	u := editing(t, "add cube Same", "add cone Moved", "add sphere Gone", "save", "panel changes on")
	u.git("init", "-q")
	u.git("add", "-A")
	u.git("commit", "-qm", "Begin")
	u.run("delete", "select Moved", "move 1 0 0")
	u.click("Changes/compare")
	u.run("add wedge New")
	for name, listed := range map[string]bool{"Same": false, "Moved": true, "Gone": true, "New": true} {
		want(t, name+" is listed", u.has("Changes/list/"+name), listed)
	}
	u.click("Changes/list/Moved")
	want(t, "selected", u.selected(), "Moved")
}

// Faulty panics when the inspector shows it with a certain text.
type Faulty struct{ Text string }

var _ = schema.Register(Faulty{}, schema.Info{})

func (f *Faulty) Suggest(scene.Context, string) []component.Suggestion {
	if f.Text == "boom" {
		panic("out of order")
	}
	return nil
}

func TestAPanicInAPanelLeavesTheRestRunning(t *testing.T) {
	u := editing(t, "add cube", "attach Faulty", "set Faulty.text boom")
	wantIn(t, u.said(), "out of order")
	_, said := u.Scrollback.Since(0)
	u.click("Toolbar/tool rotate")
	_, total := u.Scrollback.Since(0)
	want(t, "lines logged since", total-said, 0)
	u.press("Ctrl+Z")
	want(t, "the inspector is back", u.has("Inspector/components/Faulty/text"), true)
}

func TestAPanicInAnEditRollsItBack(t *testing.T) {
	u := editing(t, "add cube")
	u.Do(edit.Op{Label: "Faulty", Run: func(e *edit.Edit) error {
		u.check(edit.Rename("Half").Run(e))
		panic("out of order")
	}})
	u.wait(time.Second)
	wantIn(t, u.said(), "out of order")
	want(t, "the tree", u.tree(), "Cube")
	u.run("move 1 0 0")
	want(t, "steps", u.steps(), 2)
}

func TestAConflictInAMaterialIsSettledInProblems(t *testing.T) {
	const file = "assets/wood.material"
	u := editing(t, "newmaterial wood", "material wood metallic 1")
	u.check(os.WriteFile(filepath.Join(u.dir(), file), []byte(`{"format":"plinth-material","version":1,"material":{"metallic":0.5}}`), 0o666))
	u.send(input.Event{Kind: input.Focus})
	u.run("panel problems")
	u.wait(time.Second)
	u.click("Problems/list/" + file + "/Theirs")
	want(t, "metallic", u.prints("material wood metallic"), "0.5")
}
