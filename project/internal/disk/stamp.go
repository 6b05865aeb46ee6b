package disk

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"strconv"
)

// Checksum tells one content of a file from another. Zero stands for no file.
type Checksum uint64

func (c Checksum) String() string { return strconv.FormatUint(uint64(c), 16) }

// Sum runs a Fill, and hands the content on to also. It uses the two checksums that processors have instructions for.
func Sum(fill Fill, also io.Writer) (Checksum, error) {
	high, low := crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))
	err := fill(io.MultiWriter(also, high, low))
	return max(Checksum(high.Sum32())<<32|Checksum(low.Sum32()), 1), err
}

// Stamp is one state of a file. The zero Stamp stands for no file.
type Stamp struct {
	Content Checksum
	Info    fs.FileInfo
}

// StampOf reads a file to its end. With an error it still returns what it can tell of the file.
func StampOf(fsys FS, name string) (Stamp, error) {
	info, err := fsys.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Stamp{}, nil
	case err != nil:
		return Stamp{}, err
	case !info.Mode().IsRegular():
		return Stamp{Info: info}, fmt.Errorf("%s is not a plain file", name)
	}
	sum, err := Sum(Copy(fsys, name), io.Discard)
	if err != nil {
		return Stamp{Info: info}, err
	}
	return Stamp{sum, info}, nil
}

// Touched reports whether a file may differ from the stamp. It does not read the file, so it can miss a change.
func (s Stamp) Touched(fsys FS, name string) bool {
	now, err := fsys.Stat(name)
	if err != nil || s.Info == nil {
		return (err == nil) != (s.Info != nil)
	}
	return !os.SameFile(now, s.Info) || now.Size() != s.Info.Size() || !now.ModTime().Equal(s.Info.ModTime())
}
