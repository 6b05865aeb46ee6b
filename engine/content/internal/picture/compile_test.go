package picture

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"testing"

	"plinth/engine/asset"
)

type memoryCache map[string][]byte

func (c memoryCache) Read(name string) []byte        { return c[name] }
func (c memoryCache) Write(name string, data []byte) { c[name] = data }

// spyCache counts the textures that had to be compiled.
type spyCache struct {
	memoryCache
	writes int
}

func (c *spyCache) Write(name string, data []byte) {
	c.writes++
	c.memoryCache.Write(name, data)
}

// compileAfresh is Compile in a new run of the program.
func compileAfresh(alpha uint8, cache Cache) asset.Compiled {
	sharedBlocks.mu.Lock()
	clear(sharedBlocks.values)
	sharedBlocks.mu.Unlock()
	pixels := Paint(image.Rect(0, 0, 8, 8), func(x, y int) color.NRGBA { return color.NRGBA{uint8(30 * x), uint8(30 * y), 0, alpha} })
	return *Compile(&asset.Texture{Image: pixels}, cache)
}

func TestATextureIsCompiledOnceForItsContent(t *testing.T) {
	cache := &spyCache{memoryCache: memoryCache{}}
	opaque, glass := compileAfresh(255, cache), compileAfresh(100, cache)
	equal(t, []int{opaque.DXT, len(opaque.Levels), glass.DXT, len(glass.Levels)}, []int{1, 4, 5, 4})
	equal(t, compileAfresh(255, cache), opaque)
	equal(t, compileAfresh(100, cache), glass)
	equal(t, cache.writes, 2)
}

func TestADamagedCacheFileIsMadeAgain(t *testing.T) {
	cache, others := memoryCache{}, memoryCache{}
	want := compileAfresh(100, cache)
	compileAfresh(101, others)
	name := slices.Collect(maps.Keys(cache))[0]
	sound := cache[name]
	flipped := slices.Clone(sound)
	flipped[20] ^= 1
	for _, damaged := range [][]byte{{}, sound[:3], sound[:len(sound)/2], make([]byte, len(sound)), flipped, slices.Collect(maps.Values(others))[0]} {
		cache[name] = damaged
		equal(t, compileAfresh(100, cache), want)
		equal(t, cache[name], sound)
	}
}
