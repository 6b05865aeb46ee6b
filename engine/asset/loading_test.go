package asset

import (
	"testing"

	"plinth/engine/job"
)

func TestASlowModelHasAPlaceholderUntilItHasCome(t *testing.T) {
	real, release, woken := new(Model), make(chan struct{}), make(chan struct{}, 2)
	l := NewLibrary(func(string) (*Model, error) {
		<-release
		return real, nil
	})
	l.SetFiles([]File{{"a", "assets/a.glb", ModelKind, false}, {"b", "assets/b.glb", ModelKind, false}})
	l.InBackground(func() { woken <- struct{}{} })
	if m, err := l.Model("a"); m != greyBox || err != nil || l.Changes() != nil {
		t.Fatalf("while it loads: %v, %v", m, err)
	}
	if err := l.WaitBriefly(func(string, job.Work) error { panic("the window must not wait") }); err != nil {
		t.Fatal(err)
	}
	close(release)
	<-woken
	if changed := l.Changes(); len(changed) != 1 || changed["a"] != ModelKind {
		t.Errorf("changed: %v", changed)
	}
	if m, _ := l.Model("a"); m != real {
		t.Error("the placeholder has stayed")
	}
	_ = l.Waiting(func() error {
		if m, _ := l.Model("b"); m != real {
			t.Error("a command was given a placeholder")
		}
		return nil
	})
}
