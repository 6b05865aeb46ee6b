package importer

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"plinth/engine/content"
)

func pointerTo(text string) string {
	return fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256([]byte(text)), len(text))
}

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
func withLF(text string) string   { return strings.ReplaceAll(text, "\r\n", "\n") }

func TestImportingIntoACloneAgainChangesNothing(t *testing.T) {
	const obj, mtl = "mtllib hut.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "newmtl m\nmap_Kd wall.png\n"
	for name, c := range map[string]struct{ written, checkedOut func(string) string }{
		"LF to CRLF":        {withLF, withCRLF},
		"CRLF to LF":        {withCRLF, withLF},
		"LF to a pointer":   {withLF, pointerTo},
		"CRLF to a pointer": {withCRLF, func(text string) string { return withCRLF(pointerTo(text)) }},
	} {
		t.Run(name, func(t *testing.T) {
			source := files{"hut.obj": c.written(obj), "hut.mtl": c.written(mtl), "wall.png": picture(1)}
			d := newDesk(t, source)
			d.imports("hut.obj", "assets/hut/hut.obj")
			d.write(files{
				"game/assets/hut/hut.obj":  c.checkedOut(source["hut.obj"]),
				"game/assets/hut/hut.mtl":  c.checkedOut(source["hut.mtl"]),
				"game/assets/hut/wall.png": pointerTo(source["wall.png"]),
			})
			clone := d.snapshot()
			d.imports("hut.obj", "assets/hut/hut.obj")
			d.unchanged(clone)
			for file, text := range source {
				path, want := "assets/hut/"+file, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text)))
				hash, err := content.HashFile(d.project(), path)
				if err != nil || hash != want || d.meta(path).Hash != want {
					t.Errorf("%s hashes to %s (%v) and its .meta has %s; want %s", path, hash, err, d.meta(path).Hash, want)
				}
			}
		})
	}
}

func TestAnImportedFileGetsAPortableName(t *testing.T) {
	d := newDesk(t, files{"aux.png": picture(1), "what?.png": picture(2), "b/what*.png": picture(3), "v1./con/a:b.png": picture(4)})
	d.imports("aux.png, what?.png, b/what*.png, v1.", "assets/aux_.png, assets/what_.png, assets/b/what_.png, assets/v1/con_/a_b.png")
}

func TestAModelFindsItsFilesUnderTheirPortableNames(t *testing.T) {
	d := newDesk(t, files{"nul.gltf": model("a", false, "maps./aux.png", "what%3F.png"), "maps./aux.png": picture(1), "what?.png": picture(2)})
	d.imports("nul.gltf", "assets/nul_/nul_.gltf")
	d.uses("assets/nul_/nul_.gltf", "assets/nul_/maps/aux_.png", "assets/nul_/what_.png")
}

func TestAModelWhoseFilesWouldGetOneNameIsRefused(t *testing.T) {
	d := newDesk(t, files{"m.gltf": model("a", false, "a?.png", "a*.png"), "a?.png": picture(1), "a*.png": picture(2)})
	_, err := d.prepare("m.gltf")
	if err == nil || !strings.Contains(err.Error(), "Windows forbids") {
		t.Errorf("got %v", err)
	}
}

func TestANameInNFDIsItsNFCForm(t *testing.T) {
	const nfc, nfd = "T\u00fcr.png", "Tu\u0308r.png"
	d := newDesk(t, files{"mac/" + nfd: picture(1), nfc: picture(1), "mac/hut.gltf": model("a", false, nfc)})
	d.imports("mac/"+nfd+", "+nfc, "assets/"+nfc+", assets/"+nfc)
	d.imports("mac/hut.gltf", "assets/hut/hut.gltf")
	d.uses("assets/hut/hut.gltf", "assets/hut/"+nfc)

	for _, suffix := range []string{"", ".meta"} { // as a zip from a Mac has them
		d.must(os.Rename(d.path("game/assets/"+nfc+suffix), d.path("game/assets/"+nfd+suffix)))
	}
	d.imports(nfc, "assets/"+nfd)
}
