package edit

import (
	"bytes"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/schema"
)

const woodFile = "assets/wood.material"

func (s session) wood() asset.ID {
	id, err := s.Project.Assets.Find(woodFile, asset.MaterialKind)
	check(s.t, err)
	return id
}

// withMetalWood has the material wood on disk, and has made it metallic without saving.
func withMetalWood(t *testing.T) session {
	s := newSite(t, "A").launch()
	_, err := s.NewMaterial("wood")
	check(t, err)
	p, err := schema.NewSet(component.SharedMaterialType).ParsePath("SharedMaterial.metallic")
	check(t, err)
	v, err := p.Get(&asset.SharedMaterial{Metallic: 1})
	check(t, err)
	check(t, s.Current.Do(SetMaterial(s.wood(), p, v)))
	return s
}

func (s session) wantMetallic(want float64) {
	s.t.Helper()
	m, err := s.Project.Assets.Material(s.wood())
	if check(s.t, err); m.Metallic != want {
		s.t.Errorf("metallic is %v, want %v", m.Metallic, want)
	}
}

func TestAnUnsavedMaterialIsRecovered(t *testing.T) {
	s := withMetalWood(t)
	check(t, s.syncJournals())
	s.copy().launch().wantMetallic(0)
	again := s.copy().recover()
	again.wantMetallic(1)
	again.save()
	again.copy().launch().wantMetallic(1)
}

func TestSavingAMaterialNeverReplacesWhatOthersWrote(t *testing.T) {
	s := withMetalWood(t)
	theirs := []byte(`{"format":"plinth-material","version":1,"material":{"metallic":0.5}}`)
	s.put(woodFile, theirs)
	wantError(t, s.Save(), woodFile+" has changed on disk")
	if s.wantMetallic(1); !bytes.Equal(s.read(woodFile), theirs) {
		t.Error("their file is gone")
	}
	check(t, s.ResolveDefinition(woodFile, false))
	s.wantMetallic(0.5)
	check(t, s.Current.Undo())
	check(t, s.ResolveDefinition(woodFile, true))
	s.save()
	s.copy().launch().wantMetallic(1)
}
