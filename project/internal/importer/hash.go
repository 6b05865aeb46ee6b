package importer

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"

	"plinth/engine/content"
)

// copyHashed copies everything and returns its hash as "sha256:" and hexadecimal digits.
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

func hashFile(ctx context.Context, name, from string) (file, error) {
	f, err := os.Open(from)
	if err != nil {
		return file{}, err
	}
	defer func() { _ = f.Close() }()
	hasher := content.NewHasher(name)
	hash, err := copyHashed(ctx, hasher, f)
	if err != nil {
		return file{}, err
	}
	return file{name: name, from: from, hash: hash, digest: hasher.Digest()}, nil
}
