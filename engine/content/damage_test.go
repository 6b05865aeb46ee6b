package content

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
)

var damageRounds = flag.Int("damage", 200, "how often each sample asset is damaged")

// samples are small valid files of every format, by their names.
func samples(t *testing.T) map[string][]byte {
	all := map[string][]byte{
		"lamp.gltf": []byte(lampOnAStand),
		"hut.obj":   []byte("mtllib hut.mtl\no Hut\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 1\nvn 0 0 1\ns 1\nf 1/1/1 2/1 3//1 -1\nl 1 2\n"),
		"hut.mtl":   []byte("newmtl m\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 2 2 runs.tga\nmap_d plain.bmp\nbump -bm 2 plain.bmp\n"),
		"glow.frag": []byte("#include <surface>\r\nuniform float glow = 1.0;\r\nvoid main() {}\r\n"),
	}
	for _, pattern := range []string{
		"testdata/*.???", "testdata/*.webp", "../audio/internal/soundread/testdata/sox*.wav", "../audio/internal/soundread/testdata/mono*",
		"../audio/internal/soundread/testdata/stereo.*", "../plugins/animation/testdata/limb.gltf", "../../project/sample/assets/kit/banner.glb",
	} {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Fatalf("there is no %s", pattern)
		}
		for _, name := range names {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			all[filepath.Base(name)] = data
		}
	}
	return all
}

var digits = regexp.MustCompile(`\d+`)

// damage favours the start of a file, where the counts are, and the values at which arithmetic goes wrong.
func damage(random *rand.Rand, data []byte) []byte {
	data = slices.Clone(data)
	for range 1 + random.IntN(3) {
		at := random.IntN(min(len(data), []int{40, 200, len(data)}[random.IntN(3)]))
		switch random.IntN(6) {
		case 0:
			data[at] ^= 1 << random.IntN(8)
		case 1:
			data[at] = byte(random.Uint32())
		case 2, 3:
			copy(data[at:], []string{"\x00\x00\x00\x00", "\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\x1f\xff\x1f\xff", "\x00\x00\x00\x80"}[random.IntN(5)])
		case 4:
			end := min(len(data), at+1+random.IntN(len(data)))
			data = slices.Delete(data, at+1, end)
		case 5:
			if span := digits.FindIndex(data[at:]); span != nil {
				number := []string{"0", "-1", "65535", "2147483647", "1e38"}[random.IntN(5)]
				data = slices.Replace(data, at+span[0], at+span[1], []byte(number)...)
			}
		}
	}
	sealOgg(data)
	sealPNG(data)
	return data
}

// sealOgg puts the checksums right, as they would keep the damage from the decoder.
func sealOgg(data []byte) {
	for len(data) > 27 && bytes.HasPrefix(data, []byte("OggS")) {
		end := 27 + int(data[26])
		for _, size := range data[27:min(end, len(data))] {
			end += int(size)
		}
		page := data[:min(end, len(data))]
		clear(page[22:26])
		var sum uint32
		for _, b := range page {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ sum>>31*0x04c11db7
			}
		}
		binary.LittleEndian.PutUint32(page[22:], sum)
		data = data[len(page):]
	}
}

func sealPNG(data []byte) {
	if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return
	}
	for at := 8; at+12 <= len(data); {
		end := at + 8 + int(binary.BigEndian.Uint32(data[at:]))
		if end+4 > len(data) {
			return
		}
		binary.BigEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[at+4:end]))
		at = end + 4
	}
}

// readMeasured reads an asset as the library does, and counts all the bytes that this allocates.
func readMeasured(t *testing.T, fsys fstest.MapFS, name string) (reading asset.Reading, allocated uint64) {
	reader := &assetReader{fsys: fsys}
	reader.catalog.Store(new(Catalog))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	done := make(chan asset.Reading, 1)
	go func() { done <- reader.Read(asset.File{Path: name, Kind: KindOf(name)}, asset.Reading{}) }()
	select {
	case reading = <-done:
	case <-time.After(time.Minute):
		t.Fatalf("reading does not end for %x", fsys[name].Data)
	}
	runtime.ReadMemStats(&after)
	return reading, after.TotalAlloc - before.TotalAlloc
}

// memoryBound is what a file of a few kilobytes may take.
func memoryBound(name string) uint64 {
	if path.Ext(name) == ".webp" || name == "runs.bmp" { // a few valid bytes of these hold the largest image that is allowed
		return 1 << 30
	}
	return 96 << 20
}

func TestADamagedAssetGivesAnErrorOrAResultInBoundedMemory(t *testing.T) {
	all := samples(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t.Run(name, func(t *testing.T) {
			fsys := fstest.MapFS{}
			for other, data := range all {
				fsys[other] = &fstest.MapFile{Data: data}
			}
			owner := strings.Replace(name, ".mtl", ".obj", 1)
			if whole, _ := readMeasured(t, fsys, owner); whole.Err != nil {
				t.Fatal(whole.Err)
			}
			random := rand.New(rand.NewPCG(1, 2))
			for round := range *damageRounds {
				fsys[name].Data = damage(random, all[name])
				reading, allocated := readMeasured(t, fsys, owner)
				switch err := reading.Err; {
				case allocated > memoryBound(name):
					t.Fatalf("round %d allocates %d MiB", round, allocated>>20)
				case err == nil && reading.Value == nil:
					t.Fatalf("round %d gives nothing", round)
				case err != nil && (errors.Is(err, source.ErrPanic) || !strings.HasPrefix(err.Error(), owner+":")):
					t.Fatalf("round %d: %v", round, err)
				}
			}
		})
	}
}

func TestASmallFileCannotClaimALargeAsset(t *testing.T) {
	all := samples(t)
	patched := func(name string, at int, with string) []byte {
		data := slices.Clone(all[name])
		copy(data[at:], with)
		sealPNG(data)
		return data
	}
	many := func(text string) string { return strings.Repeat(text+",", 5000) + text }
	tagCount, err := os.ReadFile("../audio/internal/soundread/testdata/tag-count.ogg")
	if err != nil {
		t.Fatal(err)
	}
	frame := bytes.Index(all["progressive.jpg"], []byte("\xff\xc2"))
	model := strings.NewReplacer(
		`"nodes":[{`, `"nodes":[`+many(`{"mesh":0}`)+`,{`, `"primitives":[`, `"primitives":[`+many(`{"attributes":{"POSITION":0},"mode":0}`)+",",
	).Replace(lampOnAStand)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"a.ogg":  {tagCount, "more tags than it holds"},
		"a.png":  {patched("interlaced.png", 16, "\x00\x00\x20\x00\x00\x00\x20\x00"), "cut short"},
		"a.jpg":  {patched("progressive.jpg", frame+5, "\x20\x00\x20\x00"), "cut short"},
		"a.bmp":  {patched("plain.bmp", 18, "\x00\x20\x00\x00\x00\x20\x00\x00"), "cut short"},
		"a.gltf": {[]byte(model), "past the limit"},
	} {
		reading, allocated := readMeasured(t, fstest.MapFS{name: {Data: c.data}}, name)
		if reading.Err == nil || !strings.Contains(reading.Err.Error(), c.want) || allocated > 32<<20 {
			t.Errorf("%s takes %d MiB and gives %v", name, allocated>>20, reading.Err)
		}
	}
}
