package content

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"

	"plinth/engine/scene"
)

// fuzzKind holds that an error names the file, and that what is read saves as
// strict JSON which reads and saves the same again.
func fuzzKind(f *testing.F, k kind, seeds ...string) {
	for _, seed := range append(seeds, k.sample, "// a\n"+strings.Replace(k.sample, "\n}", ", /* b */ }", 1), wide(binary.BigEndian, k.sample), `{"a":[/*`) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		saved, comments, err := k.resave(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), k.path+":") || strings.HasPrefix(err.Error(), k.path+":0:") {
				t.Fatalf("the error names no place: %v", err)
			}
			return
		}
		if comments && json.Valid([]byte(text)) {
			t.Fatal("strict JSON has comments")
		}
		if again, comments, err := k.resave(saved); err != nil || comments || again != saved || !json.Valid([]byte(saved)) {
			t.Fatalf("%v; first\n%s\nthen\n%s", err, saved, again)
		}
	})
}

func FuzzScene(f *testing.F) {
	const head = `{"format":"plinth-scene","version":1,`
	fuzzKind(f, sceneKind,
		head+`"entities":{"0000000000000001":{"parent":"2"},"0000000000000002":{"parent":"1"},"0000000000000003":{"parent":"9"}}}`,
		head+`"settings":{"Light":{"x":1}},"name":1,"entities":{"0000000000000001":{"order":"Zz"},"0000000000000002":{}}}`)
}

func FuzzProject(f *testing.F) { fuzzKind(f, projectKind) }

func FuzzMeta(f *testing.F) {
	fuzzKind(f, metaKind, strings.Replace(sampleMeta, `"hash"`, `"lod":[{"far":1e999}],"hash"`, 1))
}

func FuzzEntity(f *testing.F) {
	f.Add(`{"name":"Tür","parent":"aa","order":"a0V","visible":false,"x":[1],"components":{"Transform":{"scale":[1,-0,2e3],"y":1},"Fog":{}}}`, false)
	f.Add(`{"components":{"Path":{"points":[[0,0,0],[1,2,3]]},"light":{"color":"#fff","z":{}},"Tiles":{"cells":{"a.b":1}},"Model":{"asset":null}}}`, false)
	f.Add(`{"file":{"name":1,"order":[]},"components":{"Light":{}}}`, true)
	f.Add(`{"file":{"a":1},"a":2}`, true)
	f.Fuzz(func(t *testing.T, text string, settings bool) {
		id := scene.ID(1)
		if settings {
			id = scene.SettingsID
		}
		e, err := DecodeEntity(id, []byte(text))
		if err != nil {
			return
		}
		saved := EncodeEntity(e)
		again, err := DecodeEntity(id, saved)
		if err != nil || !json.Valid([]byte(text)) || !again.Equal(e) || !bytes.Equal(EncodeEntity(again), saved) {
			t.Fatalf("%s reads as %+v (%v), not %+v", saved, again, err, e)
		}
	})
}
