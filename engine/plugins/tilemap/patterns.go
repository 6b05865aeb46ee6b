package tilemap

import (
	"fmt"
	"hash/crc32"
	"strings"
)

type pattern struct {
	conditions []condition
	block      Block
	step       Cell
	chance     float64
	seed       uint64
}

// condition is on one of [around].
type condition struct {
	cell int
	is   rank
	not  bool
}

// sides has their places in [around].
var sides = map[string]int{"here": 4, "above": 1, "below": 7, "left": 3, "right": 5}

func (r *rules) compilePattern(name string, p Pattern) (compiled pattern, err error) {
	compiled = pattern{step: around[sides[p.At]], chance: p.Chance, seed: uint64(crc32.ChecksumIEEE([]byte(name))) << 20}
	compiled.block, err = ParseBlock(p.Tiles)
	if err != nil || compiled.block.First.Column == 0 {
		return compiled, fmt.Errorf("its tiles are %.20q; expected some such as A9:C9", p.Tiles)
	}
	for _, side := range [5][2]string{{"here", p.On}, {"above", p.Above}, {"below", p.Below}, {"left", p.Left}, {"right", p.Right}} {
		word, not := strings.CutPrefix(strings.TrimSpace(side[1]), "not ")
		c := condition{sides[side[0]], r.ranks[word], not}
		switch {
		case word == "":
			continue
		case c.is != nothing || word == "empty":
		case word == "painted":
			c.not = !not
		default:
			return compiled, fmt.Errorf("%.20q is neither a terrain, nor empty or painted", word)
		}
		compiled.conditions = append(compiled.conditions, c)
	}
	return compiled, nil
}

// adds returns the tile that it adds for a painted cell, which is zero if none.
func (p *pattern) adds(cells *[9]rank, at Cell, seed uint64) picture {
	for _, c := range p.conditions {
		if cells[c.cell] == c.is == c.not {
			return picture{}
		}
	}
	roll := dice(at, seed+p.seed)
	if roll >= p.chance {
		return picture{}
	}
	tiles := p.block.Tiles()
	return tiles[int(roll/p.chance*float64(len(tiles)))%len(tiles)].picture()
}
