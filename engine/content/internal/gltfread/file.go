package gltfread

import (
	"encoding/base64"
	"net/url"
	"strings"
)

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

// decodeDataURI takes any media type, with or without base64 and its padding.
func decodeDataURI(uri string) ([]byte, error) {
	kind, payload, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, damaged("the data URI has no comma")
	}
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return nil, damaged("in the data URI: %w", err)
	}
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "= \r\n"))
	if err != nil {
		return nil, damaged("in the data URI: %w", err)
	}
	return data, nil
}
