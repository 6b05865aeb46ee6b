package content

import (
	"bytes"
	"math"
	"strconv"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// readTransform reads valid JSON that is spelled as appendTransform spells it,
// without reflection. For anything else it reports false, and leaves t alone.
func readTransform(text []byte, t *scene.Transform) bool {
	read, ok := *t, true
	vector := func(key string, v *geom.Vec3) {
		if len(text) == 0 || text[0] != '{' && text[0] != ',' || !bytes.HasPrefix(text[1:], []byte(key)) {
			return
		}
		text = text[1+len(key):]
		for i, end := range [3]byte{',', ',', ']'} {
			var number []byte
			number, text, _ = bytes.Cut(text, []byte{end})
			x, err := strconv.ParseFloat(string(number), 64)
			v[i], ok = x+0, ok && err == nil && math.Abs(x) <= schema.Limit
		}
	}
	vector(`"position":[`, &read.Position)
	vector(`"rotation":[`, &read.Rotation)
	vector(`"scale":[`, &read.Scale)
	if ok = ok && (string(text) == "}" || string(text) == "{}"); ok {
		*t = read
	}
	return ok
}
