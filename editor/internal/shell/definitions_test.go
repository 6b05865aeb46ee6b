package shell

import (
	"os"
	"path/filepath"
	"testing"

	"plinth/engine/input"
)

func (u *user) prints(line string) string {
	u.t.Helper()
	u.run(line)
	return u.said()
}

func TestTheDialogDefinesAComponentThatTheAddMenuThenOffers(t *testing.T) {
	u := editing(t)
	u.resize(1280, 720, 1)
	u.click("Menu/Add", "Menu/Add/New component…")
	u.write("Gate")
	u.click("Definition/add")
	u.write("reach")
	u.enter("Definition/fields/0/default", "3")
	u.click("Definition/radius", "Definition/radius/list/reach", "Definition/add")
	u.write("sound")
	u.click("Definition/fields/1/type", "Definition/fields/1/type/list/choice", "Definition/Create")
	wantIn(t, u.dialog.(*definitionDialog).refusal, "sound is a choice without choices")
	u.enter("Definition/fields/1/choices", "wood, iron")
	u.enter("Definition/fields/0/name", "range")
	u.click("Definition/fields/1/up")
	u.press("Enter")
	want(t, "steps", u.steps(), 1)
	wantIn(t, u.prints("definitions Gate"), `"radius":"range"`)

	u.click("Menu/Add", "Menu/Add/Gate")
	u.enter("Inspector/components/Gate/range", "4")
	want(t, "the component", u.prints("get Gate"), `{"sound":"wood","range":4}`)
}

func TestTheInspectorMakesAndEditsADefinition(t *testing.T) {
	u := editing(t, "add empty")
	u.click("Inspector/components/add")
	u.write("new")
	u.press("Enter")
	u.write("Loot")
	u.click("Definition/add")
	u.write("gold")
	u.click("Definition/Create")
	u.enter("Inspector/components/Loot/gold", "7")

	u.click("Inspector/components/Loot/menu", "Inspector/components/Loot/menu/Edit definition…", "Definition/fields/0/remove", "Definition/Apply")
	wantIn(t, u.prints("problems"), `Loot has no field "gold"; its value, 7, is kept`)
	u.press("Ctrl+Z")
	want(t, "the gold", u.prints("get Loot.gold"), "7")
}

func TestEscLeavesAFieldBeforeItLeavesTheDefinitionDialog(t *testing.T) {
	u := editing(t, "newdefinition")
	u.write("Gate")
	u.press("Esc")
	want(t, "open", u.has("Definition"), true)
	u.press("Esc")
	want(t, "open", u.has("Definition"), false)
	want(t, "steps", u.steps(), 0)
}

func TestTheDialogAsksBeforeItReplacesChangesOnDisk(t *testing.T) {
	u := editing(t, "define Gate", "save", "add Gate", "editdefinition Gate")
	u.check(os.WriteFile(filepath.Join(u.dir(), "components", "Gate.json"), []byte(`{"fields":[{"name":"open","type":"bool"}]}`), 0o666))
	u.send(input.Event{Kind: input.Focus})
	u.click("Definition/Apply")
	wantIn(t, u.dialog.(*definitionDialog).refusal, "has changed on disk since this dialog opened")
	u.click("Definition/Cancel")
	want(t, "the new field shows", u.has("Inspector/components/Gate/open"), true)
}
