// Command samplekit writes the sample project's models as GLB files, its sounds as WAV files, and its cave's pixel art as PNGs:
//
//	go run ./scripts/samplekit project/sample/assets
//
// The kit is on a 2 m grid. Each piece has its origin at its bottom centre and faces +Z.
// Floors are 0.5 m thick, and walls 2 m wide and 3 m high. Colour and ambient
// occlusion are in the vertices. The command writes nothing outside the folder given.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"plinth/scripts/samplekit/internal/cave"
)

var kit = map[string]func(*model){
	"floor_flagstones": flagstoneFloor,
	"floor_planks":     plankFloor,
	"floor_grass":      grassFloor,
	"floor_water":      waterFloor,
	"terrace":          terrace,
	"stairs":           stairs,
	"bridge":           bridge,

	"wall":         plainWall,
	"wall_doorway": doorwayWall,
	"wall_window":  windowWall,
	"wall_low":     lowWall,
	"battlement":   battlement,
	"pillar":       pillar,
	"door":         door,

	"loft":       loft,
	"gable":      gable,
	"roof":       roof,
	"chimney":    chimney,
	"tower":      tower,
	"tower_roof": towerRoof,

	"crate":     crate,
	"barrel":    barrel,
	"table":     table,
	"bench":     bench,
	"bookcase":  bookcase,
	"feast":     feast,
	"plinth":    plinth,
	"fountain":  fountain,
	"banner":    banner,
	"carpet":    carpet,
	"boat":      boat,
	"stall":     stall,
	"torch":     torch,
	"lantern":   lantern,
	"brazier":   brazier,
	"fireplace": fireplace,

	"tree_oak":   func(m *model) { broadleaf(m, leaf) },
	"tree_maple": func(m *model) { broadleaf(m, autumn) },
	"tree_pine":  pine,
	"bush":       bush,
	"rock":       rock,
	"reeds":      reeds,

	"guard": guard,
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: samplekit ASSETS")
		os.Exit(2)
	}
	in := func(folder string) string { return filepath.Join(os.Args[1], folder) }
	if err := errors.Join(writeKit(in("kit")), writeSounds(in("sounds")), cave.Write(in("cave"))); err != nil {
		fmt.Fprintln(os.Stderr, "samplekit:", err)
		os.Exit(1)
	}
}

func writeKit(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, build := range kit {
		m := newModel(name)
		build(m)
		data, err := encodeGLB(m)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name+".glb"), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
