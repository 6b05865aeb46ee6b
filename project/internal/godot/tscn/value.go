// Package tscn writes Godot 4's text scenes and resources. Equal content gives equal bytes, and an ID follows from what it
// names, so a change to one node changes only its own lines. It knows no Plinth scene, and touches no files.
package tscn

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/geom"
)

// Value is a Variant as Godot spells it.
type Value struct {
	text  string
	uses  []*Resource
	links bool // its NodePaths are for a script's property that holds nodes
}

// The constants.
var (
	Null  = Value{text: "null"}
	True  = Value{text: "true"}
	False = Value{text: "false"}
)

// Equal reports whether two are spelled alike.
func (v Value) Equal(other Value) bool { return v.text == other.text }

// Len is the number of bytes that it takes in a file.
func (v Value) Len() int { return len(v.text) }

// Blends reports whether there are values between two of its type.
func (v Value) Blends() bool {
	_, err := strconv.ParseFloat(v.text, 64)
	return err == nil && strings.Contains(v.text, ".") || slices.ContainsFunc([]string{"Vector", "Color", "Transform"}, func(kind string) bool { return strings.HasPrefix(v.text, kind) })
}

// AsNodes marks a NodePath, or an array of them, as the value of a property whose type is Node.
func (v Value) AsNodes() Value {
	v.links = true
	return v
}

// Bool returns True or False.
func Bool(b bool) Value { return Value{text: strconv.FormatBool(b)} }

// Int returns an int.
func Int(n int) Value { return Value{text: strconv.Itoa(n)} }

// Float returns a float, which has a point even if it is whole.
func Float(x float64) Value {
	text := strconv.FormatFloat(x+0, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return Value{text: text}
}

// Real is Float for a number that Godot keeps in 32 bits.
func Real(x float64) Value {
	short, _ := strconv.ParseFloat(string(appendReal(nil, x)), 64) // it has just been printed
	return Float(short)
}

// appendReal drops what is left over from rounding, so that equal placements are spelled alike.
func appendReal(b []byte, x float64) []byte {
	if !(math.Abs(x) > 1e-9) {
		return append(b, '0')
	}
	return strconv.AppendFloat(b, min(max(x, -math.MaxFloat32), math.MaxFloat32), 'f', -1, 32)
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", "")

// Quote spells a text for a scene or a script.
func Quote(text string) string {
	return `"` + escapes.Replace(strings.ToValidUTF8(text, "\ufffd")) + `"`
}

// String returns a String.
func String(text string) Value { return Value{text: Quote(text)} }

// Name returns a StringName.
func Name(text string) Value { return Value{text: "&" + Quote(text)} }

// NodePath returns a NodePath.
func NodePath(path string) Value { return Value{text: "NodePath(" + Quote(path) + ")"} }

// Numbers returns a value of a type that is made of numbers, such as Vector3 or PackedFloat32Array.
func Numbers(kind string, numbers ...float64) Value {
	b := append(append(make([]byte, 0, len(kind)+8*len(numbers)), kind...), '(')
	for i, x := range numbers {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendReal(b, x)
	}
	return Value{text: string(append(b, ')'))}
}

// Vector2 returns a Vector2.
func Vector2(v geom.Vec2) Value { return Numbers("Vector2", v[:]...) }

// Vector3 returns a Vector3.
func Vector3(v geom.Vec3) Value { return Numbers("Vector3", v[:]...) }

// AABB returns a box; for an empty one, that of Godot, which has a size of -1.
func AABB(b geom.Box) Value {
	if b.Empty() {
		return Numbers("AABB", 0, 0, 0, -1, -1, -1)
	}
	size := b.Size()
	return Numbers("AABB", b.Min[0], b.Min[1], b.Min[2], size[0], size[1], size[2])
}

// Color returns a Color, which like Plinth's is sRGB.
func Color(c geom.Color) Value {
	return Numbers("Color", float64(c[0])/255, float64(c[1])/255, float64(c[2])/255, float64(c[3])/255)
}

// Transform3D returns a matrix, which Godot lists by rows.
func Transform3D(m *geom.Affine) Value {
	var numbers []float64
	for row := range 3 {
		numbers = append(numbers, m.Axes[0][row], m.Axes[1][row], m.Axes[2][row])
	}
	return Numbers("Transform3D", append(numbers, m.Origin[:]...)...)
}

// Bytes returns a PackedByteArray.
func Bytes(data []byte) Value {
	return Value{text: `PackedByteArray("` + base64.StdEncoding.EncodeToString(data) + `")`}
}

// Strings returns a PackedStringArray.
func Strings(texts ...string) Value {
	var items []Value
	for _, text := range texts {
		items = append(items, String(text))
	}
	return join("PackedStringArray(", ", ", ")", items)
}

func join(open, between, end string, items []Value) (all Value) {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i], all.uses = item.text, append(all.uses, item.uses...)
	}
	all.text = open + strings.Join(texts, between) + end
	return all
}

// Array returns an Array.
func Array(items ...Value) Value { return join("[", ", ", "]", items) }

// TypedArray returns an array whose elements are of one type.
func TypedArray(of string, items ...Value) Value { return join("Array["+of+"]([", ", ", "])", items) }

// Entry is a member of a Dictionary.
type Entry struct {
	Key   string
	Value Value
}

// Dictionary returns one that has a line for each entry, as Godot writes it.
func Dictionary(entries ...Entry) Value {
	if len(entries) == 0 {
		return Value{text: "{}"}
	}
	items := make([]Value, len(entries))
	for i, e := range entries {
		items[i] = Value{text: Quote(e.Key) + ": " + e.Value.text, uses: e.Value.uses}
	}
	return join("{\n", ",\n", "\n}", items)
}

// Ints returns a PackedInt32Array.
func Ints(numbers []int) Value {
	items := make([]Value, len(numbers))
	for i, n := range numbers {
		items[i] = Int(n)
	}
	return join("PackedInt32Array(", ", ", ")", items)
}

// String returns its spelling, which for a plain value is GDScript's too.
func (v Value) String() string { return v.text }
