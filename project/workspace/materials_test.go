package workspace

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

const woodFile = "assets/wood.material"

func (s session) wood() asset.ID {
	id, err := s.Project.Assets.Find(woodFile, asset.MaterialKind)
	edittest.Check(s.t, err)
	return id
}

// withMetalWood has the material wood on disk, and has made it metallic without saving.
func withMetalWood(t *testing.T) session {
	s := newSite(t, "A").launch()
	_, err := s.Assets.NewDocument(content.Materials, "wood")
	edittest.Check(t, err)
	s.setMetallic(1)
	return s
}

func (s session) setMetallic(to float64) {
	p, err := schema.NewSet(component.SharedMaterialType).ParsePath("SharedMaterial.metallic")
	edittest.Check(s.t, err)
	edittest.Check(s.t, s.Current.Do(edit.SetAssetField(s.wood(), p, p.Field.Of(to))))
}

func (s session) wantMetallic(want float64) {
	s.t.Helper()
	m, err := s.Project.Assets.Material(s.wood())
	edittest.Check(s.t, err)
	if m.Metallic != want {
		s.t.Errorf("metallic is %v, want %v", m.Metallic, want)
	}
}

func TestAnUnsavedMaterialIsRecovered(t *testing.T) {
	s := withMetalWood(t)
	edittest.Check(t, s.store.Sync())
	s.copy().launch().wantMetallic(0)
	again := s.copy().recover()
	again.wantMetallic(1)
	again.save()
	again.copy().launch().wantMetallic(1)
}

func TestSavingAMaterialMergesWithWhatOthersWrote(t *testing.T) {
	s := withMetalWood(t)
	s.put(woodFile, []byte(`{"format":"plinth-material","version":1,"material":{"metallic":0.5,"unlit":true}}`))
	s.save()
	again := s.copy().launch()
	again.wantMetallic(1)
	edittest.Check(t, again.Current.Do(ResolveFiles(true, func(c FileConflict) bool { return c.Field == "material/metallic" })))
	again.wantMetallic(0.5)
	again.save()
	if text := again.read(woodFile); !bytes.Contains(text, []byte(`"unlit": true`)) || bytes.Contains(text, []byte("conflict")) {
		t.Errorf("the file is %s", text)
	}
}

func TestAnUnsavedMaterialFollowsItsFile(t *testing.T) {
	for name, move := range map[string]func(s session) error{
		"moved here": func(s session) error {
			_, err := s.Assets.Move(woodFile, "kit/oak")
			return err
		},
		"moved by a file manager": func(s session) error {
			return errors.Join(os.Mkdir(s.path("assets/kit"), 0o777), os.Rename(s.path(woodFile), s.path("assets/kit/oak.material")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := withMetalWood(t)
			edittest.Check(t, errors.Join(move(s), s.store.Sync()))
			for _, each := range []session{s.copy().recover(), s} {
				each.save()
				if _, err := os.Stat(each.path(woodFile)); err == nil || !bytes.Contains(each.read("assets/kit/oak.material"), []byte(`"metallic": 1`)) {
					t.Errorf("the edit has not followed: %v", err)
				}
			}
		})
	}
}

func TestAMaterialThatIsTweakedInPlayIsRecovered(t *testing.T) {
	s := withMetalWood(t)
	s.save()
	edittest.Check(t, s.StartPlay(edit.Op{}))
	s.setMetallic(0.25)
	s.save()
	s.Close()
	s.copy().launch().wantMetallic(1)
	s.recover().wantMetallic(0.25)
}
