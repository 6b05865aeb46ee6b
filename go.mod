module plinth

go 1.26.0

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/alecthomas/kong v1.17.0
	github.com/arl/go-detour v0.1.3
	github.com/askeladdk/aseprite v0.0.6
	github.com/ebitengine/oto/v3 v3.4.0
	github.com/flopp/go-findfont v0.1.0
	github.com/fsnotify/fsnotify v1.10.1
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587
	github.com/go-gl/mathgl v1.0.0
	github.com/go-json-experiment/json v1.27.2
	github.com/go-text/typesetting v0.3.5
	github.com/gofrs/flock v0.13.2
	github.com/gopxl/beep/v2 v2.1.1
	github.com/inkyblackness/imgui-go/v4 v4.7.0
	github.com/klauspost/compress v1.18.2
	github.com/mdouchement/hdr v0.2.4
	github.com/mrjoshuak/go-openexr v1.4.20
	github.com/qmuntal/draco-go v0.6.0
	github.com/qmuntal/gltf v0.28.0
	github.com/quasilyte/go-ruleguard/dsl v0.3.22
	github.com/rogpeppe/go-internal v1.16.0
	github.com/sahilm/fuzzy v0.1.3
	github.com/sqweek/dialog v0.0.0-20260123140253-64c163d53aac
	github.com/tailscale/hujson v0.0.0-20260727124030-b80ff77dac4f
	github.com/woozymasta/bcn v0.7.0
	github.com/yuin/gopher-lua v1.1.2
	golang.org/x/exp/shiny v0.0.0-20260908205506-85c1c2202aba
	golang.org/x/image v0.48.0
	golang.org/x/sys v0.50.0
	golang.org/x/text v0.45.0
	pgregory.net/rapid v1.3.0
)

require (
	github.com/TheTitanrain/w32 v0.0.0-20180517000239-4f5cfb03fabf // indirect
	github.com/arl/assertgo v0.0.0-20180702120748-a1be5afdc871 // indirect
	github.com/arl/gobj v0.0.0-20180702120947-e436584cd5ac // indirect
	github.com/arl/gogeo v0.0.0-20200405111831-9d419f5f7a90 // indirect
	github.com/arl/math32 v0.2.0 // indirect
	github.com/ebitengine/purego v0.9.0 // indirect
	github.com/hajimehoshi/go-mp3 v0.3.4 // indirect
	github.com/jfreymuth/oggvorbis v1.0.5 // indirect
	github.com/jfreymuth/vorbis v1.0.2 // indirect
	github.com/lucasb-eyer/go-colorful v1.2.0 // indirect
	github.com/mrjoshuak/go-jpeg2000 v1.5.6 // indirect
	github.com/pkg/errors v0.9.1 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
