package quake

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"plinth/engine/geom"
)

// maxBrushFaces bounds the time that one brush takes.
const maxBrushFaces = 1024

// mapEntity is as its file has it, in its units and with Z up.
type mapEntity struct {
	line    int
	pairs   [][2]string // keys and values
	brushes []brush
	patches int // curved surfaces, which are left out
}

// value returns the last that a key has been given, or "".
func (e *mapEntity) value(key string) (value string) {
	for _, pair := range e.pairs {
		if strings.EqualFold(pair[0], key) {
			value = pair[1]
		}
	}
	return value
}

type brush struct {
	line  int
	faces []mapFace
}

type mapFace struct {
	points  [3]geom.Vec3 // clockwise from outside
	texture string
	axes    [2]geom.Plane // that give a point's texel
}

func (f *mapFace) normal() geom.Vec3 {
	return geom.Unit(f.points[0].Sub(f.points[1]).Cross(f.points[2].Sub(f.points[1])))
}

// parser keeps its first error, and after that reads nothing.
type parser struct {
	text string
	line int
	err  error
}

// parse's error begins with the number of a line.
func parse(text string) (entities []mapEntity, err error) {
	p := parser{text: text, line: 1}
	for p.peek() != 0 {
		entities = append(entities, p.entity())
	}
	return entities, p.err
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err, p.text = fmt.Errorf("%d: %s", p.line, fmt.Sprintf(format, args...)), ""
	}
}

// peek passes over spaces and comments, and returns the next byte; 0 at the end.
func (p *parser) peek() byte {
	for p.text != "" {
		switch c := p.text[0]; {
		case c == '\n':
			p.line, p.text = p.line+1, p.text[1:]
		case c <= ' ':
			p.text = p.text[1:]
		case c == ';' || strings.HasPrefix(p.text, "//"):
			p.text = strings.TrimLeftFunc(p.text, func(r rune) bool { return r != '\n' && r != '\r' })
		default:
			return c
		}
	}
	return 0
}

// until returns what comes before a space or one of some bytes.
func (p *parser) until(stops string) (word string) {
	p.peek()
	rest := strings.TrimLeftFunc(p.text, func(r rune) bool { return r > ' ' && !strings.ContainsRune(stops, r) })
	word, p.text = p.text[:len(p.text)-len(rest)], rest
	return word
}

func (p *parser) expect(c byte) {
	switch next := p.peek(); next {
	case c:
		p.text = p.text[1:]
	case 0:
		p.fail("the file ends where %q should follow", string(c))
	default:
		p.fail("%.30q stands where %q should", p.until(""), string(c))
	}
}

// quoted takes \" for a quote, unless that ends the line, as it does after a folder's path.
func (p *parser) quoted() string {
	p.expect('"')
	for i := 0; i < len(p.text) && p.text[i] != '\n'; i++ {
		if p.text[i] != '"' {
			continue
		}
		after := strings.TrimLeft(p.text[i+1:], " \t")
		if i == 0 || p.text[i-1] != '\\' || after == "" || after[0] == '\n' || after[0] == '\r' {
			value := strings.ReplaceAll(p.text[:i], `\"`, `"`)
			p.text = p.text[i+1:]
			return strings.ToValidUTF8(value, "\ufffd")
		}
	}
	p.fail("a quote is not closed")
	return ""
}

func (p *parser) number() float64 {
	word := p.until("()[]{}")
	x, err := strconv.ParseFloat(word, 64)
	if err != nil || !(math.Abs(x) < 1e12) {
		p.fail("%.30q stands where a number should", cmp.Or(word, p.text[:min(len(p.text), 1)]))
	}
	return x
}

func (p *parser) vector() geom.Vec3 { return geom.Vec3{p.number(), p.number(), p.number()} }

func (p *parser) entity() mapEntity {
	p.peek()
	e := mapEntity{line: p.line}
	p.expect('{')
	for {
		switch p.peek() {
		case '"':
			e.pairs = append(e.pairs, [2]string{p.quoted(), p.quoted()})
		case '{':
			p.brush(&e)
		default:
			p.expect('}')
			return e
		}
	}
}

func (p *parser) brush(e *mapEntity) {
	b := brush{line: p.line}
	p.expect('{')
	p.peek()
	switch {
	case strings.HasPrefix(p.text, "brushDef"):
		p.fail("its brushes are in the format of Quake 3's brush primitives; save it as Standard or Valve 220")
	case strings.HasPrefix(p.text, "patchDef"):
		for word := p.until(""); word != "}" && word != ""; {
			word = p.until("")
		}
		e.patches++
		p.expect('}')
		return
	}
	for p.peek() == '(' {
		b.faces = append(b.faces, p.face())
		if len(b.faces) > maxBrushFaces {
			p.fail("a brush has more than %d faces", maxBrushFaces)
		}
	}
	p.expect('}')
	e.brushes = append(e.brushes, b)
}

func (p *parser) face() (f mapFace) {
	for i := range f.points {
		p.expect('(')
		f.points[i] = p.vector()
		p.expect(')')
	}
	if p.peek() == '"' {
		f.texture = p.quoted()
	} else {
		f.texture = strings.ToValidUTF8(p.until(""), "_")
	}
	if p.peek() == '[' {
		for i := range f.axes {
			p.expect('[')
			f.axes[i] = geom.Plane{Normal: p.vector(), Offset: p.number()}
			p.expect(']')
		}
		p.number() // the turn, which the axes have in them
	} else {
		f.axes[0].Offset, f.axes[1].Offset = p.number(), p.number()
		f.axes[0].Normal, f.axes[1].Normal = standardAxes(f.normal(), p.number())
	}
	for i := range f.axes {
		if scale := p.number(); scale != 0 {
			f.axes[i].Normal = f.axes[i].Normal.Mul(1 / scale)
		}
	}
	for c := p.peek(); c == '-' || c >= '0' && c <= '9'; c = p.peek() { // the flags of later games
		p.number()
	}
	return f
}

// standardAxes projects a texture along the axis that a face is nearest to. Of two that are as near, Z comes before X, and X before Y.
func standardAxes(normal geom.Vec3, degrees float64) (right, down geom.Vec3) {
	nearest := 2
	for axis := range 2 {
		if math.Abs(normal[axis]) > math.Abs(normal[nearest])+1e-9 {
			nearest = axis
		}
	}
	across := [3][2]int{{1, 2}, {0, 2}, {0, 1}}[nearest]
	sin, cos := geom.SinCos(degrees)
	right[across[0]], right[across[1]], down[across[0]], down[across[1]] = cos, sin, sin, -cos
	return right, down
}
