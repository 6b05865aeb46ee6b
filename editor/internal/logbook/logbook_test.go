package logbook

import (
	"strconv"
	"testing"
)

func TestABookKeepsItsLatestLinesAndCountsAll(t *testing.T) {
	var b Book
	for i := range Keep {
		b.Add(Info, strconv.Itoa(i))
	}
	b.Add(Answer, "a\nb\n")
	if lines, total := b.Since(0); len(lines) != Keep || total != Keep+2 || lines[0].Text != "2" {
		t.Errorf("%d of %d lines are kept, from %q", len(lines), total, lines[0].Text)
	}
	if lines, _ := b.Since(Keep + 1); len(lines) != 1 || lines[0] != (Line{Answer, "b"}) {
		t.Errorf("the last line is %v", lines)
	}
}
