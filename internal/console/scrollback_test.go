package console

import (
	"strconv"
	"testing"
)

func TestABookBookLinessItsLatestLinesAndCountsAll(t *testing.T) {
	var b Scrollback
	for i := range ScrollbackLines {
		b.Add(Info, strconv.Itoa(i))
	}
	b.Add(Answer, "a\nb\n")
	if lines, total := b.Since(0); len(lines) != ScrollbackLines || total != ScrollbackLines+2 || lines[0].Text != "2" {
		t.Errorf("%d of %d lines are kept, from %q", len(lines), total, lines[0].Text)
	}
	if lines, _ := b.Since(ScrollbackLines + 1); len(lines) != 1 || lines[0] != (Entry{Answer, "b"}) {
		t.Errorf("the last line is %v", lines)
	}
}
