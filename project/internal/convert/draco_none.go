//go:build !cgo || !amd64

package convert

import "errors"

var dracoDecoder = converter{
	name: "Draco",
	find: func() (string, error) {
		return "", errors.New("import it with a build of Plinth that has cgo, on an x86-64 machine, or export it without Draco")
	},
}
