package picture

import (
	"image"
	"image/color"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/internal/testcache"
	"plinth/engine/job"
)

func compileAfresh(alpha uint8, cache job.Cache) asset.Compiled {
	pixels := Paint(image.Rect(0, 0, 8, 8), func(x, y int) color.NRGBA { return color.NRGBA{uint8(30 * x), uint8(30 * y), 0, alpha} })
	return *Compiled(asset.NewImage(pixels), AsData, cache).Pixels().Compiled
}

func TestATextureIsCompiledOnceForItsContent(t *testing.T) {
	cache, files := testcache.New()
	opaque, glass := compileAfresh(255, cache), compileAfresh(100, cache)
	equal(t, []int{opaque.DXT, len(opaque.Levels), glass.DXT, len(glass.Levels)}, []int{1, 4, 5, 4})
	equal(t, compileAfresh(255, cache), opaque)
	equal(t, compileAfresh(100, cache), glass)
	equal(t, files.Writes, 2)
}
