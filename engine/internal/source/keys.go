package source

import (
	"strconv"
	"strings"
)

// ShapeKeys makes the keys of a model's shapes unique, and unlike those of its scenes.
func ShapeKeys(keys []string) {
	for i, key := range keys {
		if strings.HasPrefix(key, "scene:") {
			keys[i] = "mesh:" + key
		}
	}
	NumberRepeats(keys)
}

// NumberRepeats makes keys unique by adding #2, #3 and so on to later ones.
func NumberRepeats(keys []string) {
	taken, last := make(map[string]bool, len(keys)), map[string]int{}
	for _, key := range keys {
		taken[key] = true
	}
	for i, key := range keys {
		last[key]++
		if last[key] == 1 {
			continue
		}
		for taken[key+"#"+strconv.Itoa(last[key])] {
			last[key]++
		}
		keys[i] = key + "#" + strconv.Itoa(last[key])
	}
}
