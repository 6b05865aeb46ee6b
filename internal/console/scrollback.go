package console

import (
	"log/slog"
	"strings"
	"sync"
)

// ScrollbackLines is how many of the latest lines are kept.
const ScrollbackLines = 5000

// Kind is where a line came from.
type Kind uint8

// The kinds.
const (
	Typed Kind = iota
	Answer
	Info
	Warning
	Error
	Kinds // how many there are
)

// Entry is one line of a Book.
type Entry struct {
	Kind Kind
	Text string
}

// Scrollback keeps what a console shows: the log, what was typed, and its answers. It is safe for concurrent use. The zero Book is empty.
type Scrollback struct {
	mu    sync.Mutex
	lines []Entry
	total int
}

// Add adds text, a line for each of its own.
func (b *Scrollback) Add(kind Kind, text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		b.lines, b.total = append(b.lines, Entry{kind, line}), b.total+1
		if len(b.lines) > ScrollbackLines {
			b.lines = b.lines[1:]
		}
	}
}

// Log is a logging.Sink.
func (b *Scrollback) Log(level slog.Level, text string) {
	switch {
	case level >= slog.LevelError:
		b.Add(Error, text)
	case level >= slog.LevelWarn:
		b.Add(Warning, text)
	default:
		b.Add(Info, text)
	}
}

// Write takes whole lines of a query's answer.
func (b *Scrollback) Write(p []byte) (int, error) {
	b.Add(Answer, string(p))
	return len(p), nil
}

// Since returns the lines that are still kept after the first n, and how many there have been in all.
func (b *Scrollback) Since(n int) (lines []Entry, total int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.lines[max(len(b.lines)-(b.total-n), 0):len(b.lines):len(b.lines)], b.total // lines never change
}
