package disk

import (
	"hash/crc32"
	"io"
	"strconv"
)

// Stamp tells one content of a file from another. Zero stands for no file.
type Stamp uint64

func (s Stamp) String() string { return strconv.FormatUint(uint64(s), 16) }

// StampOf reads text to its end, and hands it on to also. It uses the two checksums that processors have instructions for.
func StampOf(text io.WriterTo, also io.Writer) (Stamp, error) {
	high, low := crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_, err := text.WriteTo(io.MultiWriter(also, high, low))
	return max(Stamp(high.Sum32())<<32|Stamp(low.Sum32()), 1), err
}
