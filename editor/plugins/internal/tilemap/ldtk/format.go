// Package ldtk imports the levels of an LDtk project.
package ldtk

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/geom"
)

type project struct {
	Version string  `json:"jsonVersion"`
	Grid    float64 `json:"defaultGridSize"`
	Defs    struct {
		Tilesets      []tilesetDef `json:"tilesets"`
		Layers        []layerDef   `json:"layers"`
		Enums         []enumDef    `json:"enums"`
		ExternalEnums []enumDef    `json:"externalEnums"`
	} `json:"defs"`
	Levels []*level `json:"levels"`
	Worlds []struct {
		Levels []*level `json:"levels"`
	} `json:"worlds"`
}

type tilesetDef struct {
	ID      int     `json:"uid"`
	Name    string  `json:"identifier"`
	File    string  `json:"relPath"`
	Columns int     `json:"__cWid"`
	Grid    float64 `json:"tileGridSize"`
	Spacing int     `json:"spacing"`
	Padding int     `json:"padding"`
	Tags    []struct {
		Value string `json:"enumValueId"`
		Tiles []int  `json:"tileIds"`
	} `json:"enumTags"`
	Data []struct {
		Text string `json:"data"`
		Tile int    `json:"tileId"`
	} `json:"customData"`
}

type layerDef struct {
	ID        int     `json:"uid"`
	ParallaxX float64 `json:"parallaxFactorX"`
	ParallaxY float64 `json:"parallaxFactorY"`
	Values    []struct {
		Value int    `json:"value"`
		Name  string `json:"identifier"`
		Color string `json:"color"`
	} `json:"intGridValues"`
}

type enumDef struct {
	Name   string `json:"identifier"`
	Values []struct {
		Name string `json:"id"`
	} `json:"values"`
}

type level struct {
	Name       string  `json:"identifier"`
	File       string  `json:"externalRelPath"`
	Width      float64 `json:"pxWid"`
	Height     float64 `json:"pxHei"`
	Background string  `json:"__bgColor"`
	Image      string  `json:"bgRelPath"`
	Placement  *struct {
		Corner geom.Vec2  `json:"topLeftPx"`
		Scale  geom.Vec2  `json:"scale"`
		Crop   [4]float64 `json:"cropRect"`
	} `json:"__bgPos"`
	Fields []field  `json:"fieldInstances"`
	Layers []*layer `json:"layerInstances"` // from the top
}

type layer struct {
	Name     string   `json:"__identifier"`
	Type     string   `json:"__type"`
	Def      int      `json:"layerDefUid"`
	Columns  int      `json:"__cWid"`
	Grid     float64  `json:"__gridSize"`
	Opacity  float64  `json:"__opacity"`
	OffsetX  float64  `json:"__pxTotalOffsetX"`
	OffsetY  float64  `json:"__pxTotalOffsetY"`
	Tileset  int      `json:"__tilesetDefUid"`
	Visible  *bool    `json:"visible"`
	Values   []int    `json:"intGridCsv"`
	Auto     []tile   `json:"autoLayerTiles"`
	Tiles    []tile   `json:"gridTiles"`
	Entities []entity `json:"entityInstances"`
}

type tile struct {
	At     geom.Vec2 `json:"px"`
	Source geom.Vec2 `json:"src"`
	Flips  int       `json:"f"`
	Alpha  *float64  `json:"a"`
}

type entity struct {
	Name   string    `json:"__identifier"`
	ID     string    `json:"iid"`
	Color  string    `json:"__smartColor"`
	At     geom.Vec2 `json:"px"`
	Pivot  geom.Vec2 `json:"__pivot"`
	Width  float64   `json:"width"`
	Height float64   `json:"height"`
	Tile   *struct {
		Tileset int     `json:"tilesetUid"`
		X       float64 `json:"x"`
		Y       float64 `json:"y"`
		W       float64 `json:"w"`
		H       float64 `json:"h"`
	} `json:"__tile"`
	Fields []field `json:"fieldInstances"`
}

type field struct {
	Name  string         `json:"__identifier"`
	Type  string         `json:"__type"`
	Value jsontext.Value `json:"__value"`
}

func decode[T any](file string) (*T, error) {
	text, err := flatmap.ReadText(file)
	if err != nil {
		return nil, err
	}
	value := new(T)
	if err := json.Unmarshal(text, value); err != nil {
		return nil, fmt.Errorf("%s is not as LDtk writes it: %w", file, err)
	}
	return value, nil
}
