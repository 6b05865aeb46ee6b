package console

import (
	"strconv"
	"testing"
)

func TestABookBookLinessItsLatestLinesAndCountsAll(t *testing.T) {
	var b Book
	for i := range BookLines {
		b.Add(Info, strconv.Itoa(i))
	}
	b.Add(Answer, "a\nb\n")
	if lines, total := b.Since(0); len(lines) != BookLines || total != BookLines+2 || lines[0].Text != "2" {
		t.Errorf("%d of %d lines are kept, from %q", len(lines), total, lines[0].Text)
	}
	if lines, _ := b.Since(BookLines + 1); len(lines) != 1 || lines[0] != (Entry{Answer, "b"}) {
		t.Errorf("the last line is %v", lines)
	}
}
