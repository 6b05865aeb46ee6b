// Package tiled imports and exports the orthogonal maps of Tiled, as XML and as JSON.
package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/geom"
)

// The types here stand for both encodings. A member that the two spell differently has a field for each.

type tiledMap struct {
	XMLName     xml.Name   `xml:"map" json:"-"`
	Type        string     `xml:"-" json:"type"`
	Version     scalar     `xml:"version,attr" json:"version"`
	Orientation string     `xml:"orientation,attr" json:"orientation"`
	Width       int        `xml:"width,attr" json:"width"`
	Height      int        `xml:"height,attr" json:"height"`
	TileWidth   int        `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight  int        `xml:"tileheight,attr" json:"tileheight"`
	Infinite    flag       `xml:"infinite,attr" json:"infinite"`
	Background  string     `xml:"backgroundcolor,attr,omitempty" json:"backgroundcolor,omitempty"`
	ParallaxX   float64    `xml:"parallaxoriginx,attr,omitempty" json:"parallaxoriginx,omitzero"`
	ParallaxY   float64    `xml:"parallaxoriginy,attr,omitempty" json:"parallaxoriginy,omitzero"`
	Properties  properties `xml:"properties,omitempty" json:"properties,omitempty"`
	Tilesets    []*tileset `xml:"tileset" json:"tilesets"`
	Layers      []*layer   `xml:",any" json:"layers"`
}

type tileset struct {
	FirstID    uint32 `xml:"firstgid,attr" json:"firstgid"`
	Source     string `xml:"source,attr,omitempty" json:"source,omitempty"`
	Name       string `xml:"name,attr" json:"name"`
	TileWidth  int    `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight int    `xml:"tileheight,attr" json:"tileheight"`
	Margin     int    `xml:"margin,attr" json:"margin"`
	Spacing    int    `xml:"spacing,attr" json:"spacing"`
	Count      int    `xml:"tilecount,attr" json:"tilecount"`
	Columns    int    `xml:"columns,attr" json:"columns"`
	Alignment  string `xml:"objectalignment,attr,omitempty" json:"objectalignment,omitempty"`
	RenderSize string `xml:"tilerendersize,attr,omitempty" json:"tilerendersize,omitempty"`
	Offset     *point `xml:"tileoffset" json:"tileoffset,omitempty"`
	Pictured
	Tiles    []*tile     `xml:"tile" json:"tiles,omitempty"`
	WangSets []*wangSet  `xml:"wangsets>wangset" json:"wangsets,omitempty"`
	Terrains []wangColor `xml:"terraintypes>terrain" json:"terrains,omitempty"`
}

// Pictured is the part of a tileset, a tile or a layer that names an image.
type Pictured struct {
	XMLImage    *xmlImage `xml:"image" json:"-"`
	Image       string    `xml:"-" json:"image,omitempty"`
	ImageWidth  int       `xml:"-" json:"imagewidth,omitzero"`
	ImageHeight int       `xml:"-" json:"imageheight,omitzero"`
	Transparent string    `xml:"-" json:"transparentcolor,omitempty"`
}

type xmlImage struct {
	Source      string `xml:"source,attr"`
	Transparent string `xml:"trans,attr,omitempty"`
	Width       int    `xml:"width,attr"`
	Height      int    `xml:"height,attr"`
}

func (p *Pictured) image() xmlImage {
	return *cmp.Or(p.XMLImage, &xmlImage{p.Image, p.Transparent, p.ImageWidth, p.ImageHeight})
}

func pictured(i xmlImage) Pictured { return Pictured{&i, i.Source, i.Width, i.Height, ""} }

type tile struct {
	ID          int      `xml:"id,attr" json:"id"`
	Type        string   `xml:"type,attr,omitempty" json:"type,omitempty"`
	Class       string   `xml:"class,attr,omitempty" json:"class,omitempty"`
	Probability *float64 `xml:"probability,attr" json:"probability,omitempty"`
	Corners     numbers  `xml:"terrain,attr,omitempty" json:"terrain,omitempty"`
	X           int      `xml:"x,attr,omitempty" json:"x,omitzero"`
	Y           int      `xml:"y,attr,omitempty" json:"y,omitzero"`
	Width       int      `xml:"width,attr,omitempty" json:"width,omitzero"`
	Height      int      `xml:"height,attr,omitempty" json:"height,omitzero"`
	Pictured
	Properties properties `xml:"properties,omitempty" json:"properties,omitempty"`
	Shapes     *layer     `xml:"objectgroup" json:"objectgroup,omitempty"`
	Frames     frames     `xml:"animation,omitempty" json:"animation,omitempty"`
}

type frame struct {
	Tile     int `xml:"tileid,attr" json:"tileid"`
	Duration int `xml:"duration,attr" json:"duration"`
}

type wangSet struct {
	Name   string      `xml:"name,attr" json:"name"`
	Type   string      `xml:"type,attr" json:"type"`
	Colors []wangColor `xml:"wangcolor" json:"colors"`
	Tiles  []wangTile  `xml:"wangtile" json:"wangtiles"`
}

type wangColor struct {
	Name        string  `xml:"name,attr" json:"name"`
	Color       string  `xml:"color,attr" json:"color"`
	Tile        int     `xml:"tile,attr" json:"tile"`
	Probability float64 `xml:"probability,attr" json:"probability"`
}

type wangTile struct {
	Tile int     `xml:"tileid,attr" json:"tileid"`
	ID   numbers `xml:"wangid,attr" json:"wangid"`
}

// wangParts are the places in a tile's three by three of a Wang ID's, which go clockwise from the top.
var wangParts = [8]int{1, 2, 5, 8, 7, 6, 3, 0}

type layer struct {
	XMLName   xml.Name `json:"-"`
	Type      string   `xml:"-" json:"type"`
	ID        int      `xml:"id,attr,omitempty" json:"id,omitzero"`
	Name      string   `xml:"name,attr" json:"name"`
	Class     string   `xml:"class,attr,omitempty" json:"class,omitempty"`
	Width     int      `xml:"width,attr,omitempty" json:"width,omitzero"`
	Height    int      `xml:"height,attr,omitempty" json:"height,omitzero"`
	Opacity   *float64 `xml:"opacity,attr" json:"opacity,omitempty"`
	Visible   *flag    `xml:"visible,attr" json:"visible,omitzero"`
	Locked    flag     `xml:"locked,attr,omitempty" json:"locked,omitzero"`
	Tint      string   `xml:"tintcolor,attr,omitempty" json:"tintcolor,omitempty"`
	OffsetX   float64  `xml:"offsetx,attr,omitempty" json:"offsetx,omitzero"`
	OffsetY   float64  `xml:"offsety,attr,omitempty" json:"offsety,omitzero"`
	ParallaxX *float64 `xml:"parallaxx,attr" json:"parallaxx,omitempty"`
	ParallaxY *float64 `xml:"parallaxy,attr" json:"parallaxy,omitempty"`
	RepeatX   flag     `xml:"repeatx,attr,omitempty" json:"repeatx,omitzero"`
	RepeatY   flag     `xml:"repeaty,attr,omitempty" json:"repeaty,omitzero"`
	DrawOrder string   `xml:"draworder,attr,omitempty" json:"draworder,omitempty"`
	Pictured
	Properties properties `xml:"properties,omitempty" json:"properties,omitempty"`

	XMLData     *xmlData       `xml:"data" json:"-"`
	Compression string         `xml:"-" json:"compression,omitempty"`
	Data        jsontext.Value `xml:"-" json:"data,omitzero"`
	Chunks      []*chunk       `xml:"-" json:"chunks,omitempty"`

	Objects []*object `xml:"object" json:"objects,omitzero"`
	Layers  []*layer  `xml:",any" json:"layers,omitzero"`
}

// kind is its element's name in XML.
func (l *layer) kind() string { return cmp.Or(l.XMLName.Local, strings.TrimPrefix(l.Type, "tile")) }

type xmlData struct {
	Encoding    string `xml:"encoding,attr,omitempty"`
	Compression string `xml:"compression,attr,omitempty"`
	Cells
	Chunks []*chunk `xml:"chunk"`
}

// Cells is the tiles of a layer or a chunk, in XML.
type Cells struct {
	Text  string `xml:",chardata" json:"-"`
	Tiles []struct {
		ID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

type chunk struct {
	X      int            `xml:"x,attr" json:"x"`
	Y      int            `xml:"y,attr" json:"y"`
	Width  int            `xml:"width,attr" json:"width"`
	Height int            `xml:"height,attr" json:"height"`
	Data   jsontext.Value `xml:"-" json:"data"`
	Cells
}

type object struct {
	ID         int        `xml:"id,attr" json:"id"`
	Template   string     `xml:"template,attr,omitempty" json:"template,omitempty"`
	Name       string     `xml:"name,attr,omitempty" json:"name"`
	Type       string     `xml:"type,attr,omitempty" json:"type"`
	Class      string     `xml:"class,attr,omitempty" json:"class,omitempty"`
	Tile       uint32     `xml:"gid,attr,omitempty" json:"gid,omitzero"`
	X          float64    `xml:"x,attr" json:"x"`
	Y          float64    `xml:"y,attr" json:"y"`
	Width      float64    `xml:"width,attr,omitempty" json:"width"`
	Height     float64    `xml:"height,attr,omitempty" json:"height"`
	Rotation   float64    `xml:"rotation,attr,omitempty" json:"rotation"`
	Visible    *flag      `xml:"visible,attr" json:"visible,omitzero"`
	Properties properties `xml:"properties,omitempty" json:"properties,omitempty"`
	Ellipse    marker     `xml:"ellipse,omitempty" json:"ellipse,omitzero"`
	Point      marker     `xml:"point,omitempty" json:"point,omitzero"`
	Polygon    points     `xml:"polygon,omitempty" json:"polygon,omitempty"`
	Polyline   points     `xml:"polyline,omitempty" json:"polyline,omitempty"`
	Text       *struct {
		Text string `xml:",chardata" json:"text"`
	} `xml:"text" json:"text,omitempty"`
}

type template struct {
	Tileset *tileset `xml:"tileset" json:"tileset"`
	Object  object   `xml:"object" json:"object"`
}

type property struct {
	Name    string         `xml:"name,attr" json:"name"`
	Type    string         `xml:"type,attr,omitempty" json:"type"`
	Text    *string        `xml:"value,attr" json:"-"`
	Lines   string         `xml:",chardata" json:"-"`
	Members properties     `xml:"properties,omitempty" json:"-"`
	Value   jsontext.Value `xml:"-" json:"value"`
}

// properties, and frames, are elements inside one of their own.
type (
	properties []property
	frames     []frame
)

func (p *properties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return readInside(d, start, (*[]property)(p))
}

func (f *frames) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return readInside(d, start, (*[]frame)(f))
}

func readInside[T any](d *xml.Decoder, start xml.StartElement, to *[]T) error {
	var outer struct {
		All []T `xml:",any"`
	}
	err := d.DecodeElement(&outer, &start)
	*to = outer.All
	return err
}

func (p properties) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(struct {
		All []property `xml:"property"`
	}{p}, start)
}

func (f frames) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(struct {
		All []frame `xml:"frame"`
	}{f}, start)
}

// flag is 0 or 1 in XML.
type flag bool

func (f flag) MarshalXMLAttr(name xml.Name) (xml.Attr, error) {
	if f {
		return xml.Attr{Name: name, Value: "1"}, nil
	}
	return xml.Attr{Name: name, Value: "0"}, nil
}

// marker is an empty element in XML.
type marker bool

func (m *marker) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

func (marker) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement("", start)
}

// scalar is a text, or in older JSON a number.
type scalar string

func (s *scalar) UnmarshalJSON(text []byte) error {
	*s = scalar(text)
	return nil
}

type point struct {
	X float64 `xml:"x,attr" json:"x"`
	Y float64 `xml:"y,attr" json:"y"`
}

func (p *point) vector() geom.Vec2 {
	if p == nil {
		return geom.Vec2{}
	}
	return geom.Vec2{p.X, p.Y}
}

// points are one attribute in XML.
type points []point

type xmlPoints struct {
	Points string `xml:"points,attr"`
}

func (p *points) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element xmlPoints
	err := d.DecodeElement(&element, &start)
	for pair := range strings.FieldsSeq(element.Points) {
		var each point
		_, wrong := fmt.Sscanf(pair, "%g,%g", &each.X, &each.Y)
		*p, err = append(*p, each), cmp.Or(err, wrong)
	}
	return err
}

func (p points) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	var pairs []string
	for _, each := range p {
		pairs = append(pairs, fmt.Sprintf("%g,%g", each.X, each.Y))
	}
	return e.EncodeElement(xmlPoints{strings.Join(pairs, " ")}, start)
}

// numbers have commas between them in XML, where one that is not given, or is in the notation of before Tiled 1.5, is -1.
type numbers []int

func (n *numbers) UnmarshalXMLAttr(attr xml.Attr) error {
	for word := range strings.SplitSeq(attr.Value, ",") {
		x, err := strconv.Atoi(word)
		if err != nil {
			x = -1
		}
		*n = append(*n, x)
	}
	return nil
}

func (n numbers) MarshalXMLAttr(name xml.Name) (xml.Attr, error) {
	return xml.Attr{Name: name, Value: strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(n)), "[]"), " ", ",")}, nil
}

// decode reads a map, a tileset or a template, in either encoding.
func decode[T any](file string) (*T, error) {
	text, err := flatmap.ReadText(file)
	if err != nil {
		return nil, err
	}
	value := new(T)
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		in := xml.NewDecoder(bytes.NewReader(text))
		in.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // ReadText has seen to that
		err = in.Decode(value)
	} else {
		err = cmp.Or(json.Unmarshal(text, value), checkLists(text))
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not as Tiled writes it: %w", file, err)
	}
	return value, nil
}

// checkLists refuses a null in a list, which would be a layer or the like that is not there.
func checkLists(text []byte) error {
	in := jsontext.NewDecoder(bytes.NewReader(text))
	for token, err := in.ReadToken(); err == nil; token, err = in.ReadToken() {
		if within, _ := in.StackIndex(in.StackDepth()); token.Kind() == 'n' && within == '[' {
			return fmt.Errorf("%s is null", in.StackPointer())
		}
	}
	return nil
}

// parseColor reads #AARRGGBB or #RRGGBB. It is zero for anything else.
func parseColor(text string) geom.Color {
	text = strings.TrimPrefix(text, "#")
	if len(text) == 8 {
		text = text[2:] + text[:2]
	}
	return flatmap.Color("#" + text)
}

func spellColor(c geom.Color) string { return fmt.Sprintf("#%02x%02x%02x%02x", c[3], c[0], c[1], c[2]) }
