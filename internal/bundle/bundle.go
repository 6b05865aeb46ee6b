// Package bundle puts a project's files at the end of a program, as a zip archive, and finds them there again.
package bundle

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
)

// Mark is the archive's comment, and so the last bytes of a game. A program that can play such a game has it among its constants.
const Mark = "A game made with Plinth, in layout 1."

// ErrNone says that a program is no game.
var ErrNone = errors.New("the program holds no project")

// Open returns the files in a program. They can be read until the process ends.
func Open(program string) (fs.FS, error) {
	file, err := os.Open(program)
	if err != nil {
		return nil, ErrNone // one may run what one may not read
	}
	end := make([]byte, len(Mark))
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = file.ReadAt(end, size-int64(len(end)))
	}
	if err != nil || string(end) != Mark {
		_ = file.Close() // only read
		return nil, ErrNone
	}
	files, err := zip.NewReader(file, size)
	if err != nil {
		return nil, fmt.Errorf("this copy of the game is damaged: %w", err)
	}
	return files, nil
}

// Write writes a program and then some files. Equal input gives equal bytes.
func Write(to io.Writer, program []byte, files map[string]func(io.Writer) error) error {
	if _, err := to.Write(program); err != nil {
		return err
	}
	archive := zip.NewWriter(to)
	archive.SetOffset(int64(len(program)))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name)
		if err == nil {
			err = files[name](w)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return errors.Join(archive.SetComment(Mark), archive.Close())
}
