package godot

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"iter"
	"maps"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

// The bits of a cell's alternative tile that flip it.
const flippedX, flippedY, transposed = 1 << 12, 1 << 13, 1 << 14

func (l *level) addTiles(e *entity) {
	tiled, t := scene.Find[component.TileSource](e.Entity)
	if t == nil {
		return
	}
	body, solid := e.builtin("Body2D")
	solid = solid && body.get("shape").Text() == "tiles"
	set := l.newTileSet(tiled.TileLayer(l.Assets), body, solid)
	scale := geom.Vec3{set.CellSize[0] * l.pixels / float64(set.cell.X), set.CellSize[1] * l.pixels / float64(set.cell.Y), 1}
	for i, cells := range []iter.Seq2[image.Point, component.PlacedTile]{set.Painted, set.Added} {
		blocks := set.cellData(cells)
		if i == 0 && len(blocks) == 0 {
			blocks[image.Point{}] = []byte{0, 0}
		}
		for _, corner := range slices.SortedFunc(maps.Keys(blocks), comparePoints) {
			at := geom.Vec3{float64(corner.X) * set.CellSize[0], -float64(corner.Y) * set.CellSize[1]}
			n := l.addFlat(e, "TileMapLayer", [2]string{"Tiles", "Patterns"}[i], placed(at, scale), set.Order)
			color := set.Color
			if set.Invisible {
				color[3] = 0 // a hidden layer would lose its collision
			}
			n.Optional("self_modulate", tscn.Color(color), white).Set("texture_filter", filter(set.Sharp)).Set("tile_set", set.reference)
			n.Set("tile_map_data", tscn.Bytes(blocks[corner])).Optional("collision_enabled", tscn.Bool(solid && i == 0 && !e.hidden), tscn.True)
			n.Optional("use_kinematic_bodies", tscn.Bool(solid && body.get("kind").Text() == "kinematic"), tscn.False)
		}
	}
	if solid && body.on("shadows") && l.world.First(component.Light2DType) != scene.Root {
		shadows := l.addPlaced(e, "Node2D", "Shadows", geom.Identity())
		for i, loop := range loops(tiled.Cells(l.Assets)) {
			n := newNode("LightOccluder2D", fmt.Sprint("Shadow", i+1))
			n.Set("occluder", l.occluder(loop))
			shadows.Children = append(shadows.Children, n)
		}
	}
}

func comparePoints(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// cellData returns a TileMapLayer's for each block of the grid that 16 bits can number, by the cell at its origin.
func (s *tileSet) cellData(cells iter.Seq2[image.Point, component.PlacedTile]) map[image.Point][]byte {
	blocks := map[image.Point][]byte{}
	for cell, tile := range cells {
		cell.Y = -1 - cell.Y
		corner, source, flips := image.Pt((cell.X+1<<15)>>16<<16, (cell.Y+1<<15)>>16<<16), s.animated[tile.Tile], 0
		if source != 0 || s.Texture == nil {
			tile.Tile = image.Point{}
		}
		for i, on := range [3]bool{tile.FlipX, tile.FlipY, tile.Transposed} {
			if on {
				flips |= [3]int{flippedX, flippedY, transposed}[i]
			}
		}
		if blocks[corner] == nil {
			blocks[corner] = []byte{0, 0} // the version
		}
		for _, n := range [6]int{cell.X, cell.Y, source, tile.Tile.X, tile.Tile.Y, flips} {
			blocks[corner] = binary.LittleEndian.AppendUint16(blocks[corner], uint16(n))
		}
	}
	return blocks
}
