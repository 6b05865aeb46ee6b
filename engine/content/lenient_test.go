package content

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"plinth/engine/scene"
)

const sampleProject = `{
  "format": "plinth-project",
  "version": 1,
  "name": "Tür // /* no comment \\",
  "startScene": "cave",
  "later": {"jump":["Space"]}
}
`

// kind is one kind of file, and what reading a text and saving it gives.
type kind struct {
	path, sample string
	resave       func(text string) (saved string, comments bool, err error)
}

var (
	sceneKind = kind{"cave", cave, func(text string) (string, bool, error) {
		file, err := DecodeScene("cave", []byte(text))
		if err != nil {
			return "", false, err
		}
		return encode(file, RecordsOf(file.Scene.Snapshot()).Entities...), file.Comments, nil
	}}
	projectKind = kind{ProjectPath, sampleProject, func(text string) (string, bool, error) {
		p, err := ReadProject(fstest.MapFS{ProjectPath: {Data: []byte(text)}})
		return string(p.Encode()), p.Comments, err
	}}
	metaKind = kind{"a.glb.meta", sampleMeta, func(text string) (string, bool, error) {
		m, err := readSampleMeta(text)
		return string(m.Encode()), false, err
	}}
	kinds = []kind{sceneKind, projectKind, metaKind}
)

func wide(order binary.AppendByteOrder, text string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

// sorted is text as a formatter leaves it: on one line, with every object's keys in order.
func sorted(t *testing.T, text string) string {
	in := json.NewDecoder(strings.NewReader(text))
	in.UseNumber()
	var value any
	if err := in.Decode(&value); err != nil {
		t.Fatal(err)
	}
	out, _ := json.Marshal(value)
	return string(out)
}

func TestEveryKindOfFileReadsAsToolsAndHandsLeaveIt(t *testing.T) {
	for _, k := range kinds {
		for name, text := range map[string]string{
			"BOM and CRLF":         "\ufeff" + strings.ReplaceAll(k.sample, "\n", "\r\n"),
			"UTF-16 LE":            wide(binary.LittleEndian, k.sample),
			"UTF-16 BE":            wide(binary.BigEndian, k.sample),
			"sorted":               sorted(t, k.sample),
			"trailing commas":      strings.NewReplacer("\n}", ",\n}", "]", ",]", "4,", "4 ,", "3}", "3, }").Replace(k.sample),
			"comment first":        "// {[ \"\n" + k.sample,
			"comment last":         k.sample + "// and no newline",
			"comment on each line": strings.ReplaceAll(k.sample, "\n", " // Tür\r\n"),
			"comment in values":    strings.ReplaceAll(k.sample, `":`, `"/**/:/* " */`),
			"comment with a rule":  "/*\n=======\n*/" + k.sample,
			"comment in UTF-16":    wide(binary.LittleEndian, "/* 扉 */"+k.sample),
		} {
			saved, comments, err := k.resave(text)
			if err != nil || saved != k.sample || comments != (strings.HasPrefix(name, "comment") && k.path != metaKind.path) {
				t.Errorf("%s, %s: comments is %v (%v), and it saves as\n%s", k.path, name, comments, err, saved)
			}
		}
	}
}

func TestEveryKindOfFileNamesItsFaultAndLine(t *testing.T) {
	deep := strings.Repeat("[", 100_000)
	for _, k := range kinds {
		for _, comment := range []string{"", "/* one */"} {
			for _, c := range [][2]string{
				{"\"version\": 1, \"a\": \"T\xfcr\",", ":3: this line is not UTF-8"},
				{"\"version\": 1, // T\xfcr", ":3: this line is not UTF-8"},
				{"\"version\": 1,\n\x00\x00\x00", ":4: this line has zero bytes"},
				{`"version": 1`, ":4: not valid JSON: invalid character '\"' after object value"},
				{`"version": 1,,`, ":3: not valid JSON: invalid character ','"},
				{`"version": 1, "a": tru,`, ":3: not valid JSON"},
				{`"version": 1, "a": "open,`, ":3: not valid JSON"},
				{`"version": 1, / half`, ":3: not valid JSON: invalid character '/'"},
				{`"version": 1, /* open *`, ":3: this comment is not closed"},
				{`"version": true,`, ":3: version is true; expected a whole number"},
				{"\"version\": 1,\n\"version\": 1,", `:4: duplicate key "version"`},
				{"\"version\": 1, \"a\": [{\"b\": 1,\n\"b\": 2,}],", `:4: duplicate key "b"`},
				{`"version": 1, "a": ` + deep, ":3: lists and objects are nested past the limit of 1000 deep"},
				{`"version": 99,`, ": version 99 is newer"},
				{`"version": 1.5,`, ": version 1.5 is newer"},
				{`"a": {"b": 1, "b": 2}, "entities": 7, "name": 7, "id": 7, "version": 99,`, ": version 99 is newer"},
				{`"version": 99, unquoted: 'new syntax',`, ": version 99 is newer"},
				{`"version": 99, "a": ` + deep, ": version 99 is newer"},
				{``, ": not a file of this kind"},
			} {
				_, _, err := k.resave(comment + strings.Replace(k.sample, `"version": 1,`, c[0], 1))
				if !strings.HasPrefix(fmt.Sprint(err), k.path+c[1]) {
					t.Errorf("%s%.40q gives %v, want %s", comment, c[0], err, k.path+c[1])
				}
			}
		}
	}
}

func TestReadingCommentsLeavesTheCallersBytesAlone(t *testing.T) {
	text := "// note\n" + cave
	data := append(make([]byte, 0, 2*len(text)), text...)
	records, err := DecodeRecords("cave", data)
	if err != nil || !records.comments || string(data[:len(text)+1]) != text+"\x00" {
		t.Errorf("got %v, and the text is now\n%s", err, data)
	}
}

func TestAFormatterLeavesRecordsEqual(t *testing.T) {
	text := strings.Replace(cave, `"future":1`, `"z":{"y":"<","x":2},"a":1`, 1)
	was := decode(t, text).Scene.Get(0xaa)
	if !was.Equal(decode(t, sorted(t, text)).Scene.Get(0xaa)) {
		t.Error("sorting the keys changed a record")
	}
	if was.Equal(decode(t, sorted(t, strings.Replace(text, `"x":2`, `"x":3`, 1))).Scene.Get(0xaa)) {
		t.Error("changing a value did not change a record")
	}
}

func TestTheSettingsRecordKeepsKeysThatAnEntityWouldKnow(t *testing.T) {
	settings := decode(t, strings.Replace(cave, `"future": {`, `"name": 7, "file": 8, "components": {`, 1)).Scene.At(scene.Root)
	if again, err := DecodeEntity(scene.SettingsID, EncodeEntity(settings)); err != nil || !again.Equal(settings) {
		t.Errorf("%s reads as %+v (%v)", EncodeEntity(settings), again, err)
	}
}
