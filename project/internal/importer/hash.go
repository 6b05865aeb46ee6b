package importer

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
)

// copyHashed copies everything and returns its hash in the form that a .meta holds.
func copyHashed(ctx context.Context, to io.Writer, from io.Reader) (string, error) {
	sum := sha256.New()
	both := io.MultiWriter(to, sum)
	for ctx.Err() == nil {
		if _, err := io.CopyN(both, from, 4<<20); errors.Is(err, io.EOF) {
			return "sha256:" + hex.EncodeToString(sum.Sum(nil)), nil
		} else if err != nil {
			return "", err
		}
	}
	return "", ctx.Err()
}

func hashFile(ctx context.Context, name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	return copyHashed(ctx, io.Discard, f)
}
