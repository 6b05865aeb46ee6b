package stage

import "testing"

func TestASceneInNFDIsFoundByItsNameInNFC(t *testing.T) {
	if got := index([]string{"hohle", "ho\u0308hle"}, "H\u00f6hle"); got != 1 {
		t.Errorf("it is scene %d", got)
	}
}
