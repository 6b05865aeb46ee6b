// Package logging turns log/slog records into lines for people, on a terminal or in the console.
package logging

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
)

// Sink receives a message with its attributes written after it. It may be called from any goroutine.
type Sink func(level slog.Level, text string)

// Printer returns the sink that writes warnings and errors, and the records of a [DebugBuild], one to a line.
func Printer(w io.Writer) Sink {
	return func(level slog.Level, text string) {
		switch { // if the log cannot be written there is nowhere to say so
		case level >= slog.LevelError:
			_, _ = fmt.Fprintln(w, "error:", text)
		case level >= slog.LevelWarn:
			_, _ = fmt.Fprintln(w, "warning:", text)
		case level < slog.LevelInfo:
			_, _ = fmt.Fprintln(w, "debug:", text)
		}
	}
}

// To returns a handler that gives each record of level Info or above to every sink.
func To(sinks ...Sink) slog.Handler { return handler{sinks: sinks} }

// Also returns a handler that does as h does, and gives the records to a sink as [To] would.
func Also(h slog.Handler, sink Sink) slog.Handler {
	if own, ok := h.(handler); ok { // two would stop twice in a debugger
		return handler{append(slices.Clip(own.sinks), sink), own.attrs}
	}
	return slog.NewMultiHandler(h, To(sink))
}

type handler struct {
	sinks []Sink
	attrs []slog.Attr
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool {
	return DebugBuild || level >= slog.LevelInfo
}

func (h handler) WithGroup(string) slog.Handler { return h }

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.sinks, slices.Concat(h.attrs, attrs)}
}

func (h handler) Handle(_ context.Context, r slog.Record) error {
	text := r.Message
	for _, attr := range slices.AppendSeq(slices.Clone(h.attrs), r.Attrs) {
		text += " " + attr.String()
	}
	for _, sink := range h.sinks {
		sink(r.Level, text)
	}
	if DebugBuild && r.Level >= slog.LevelError {
		stopInDebugger()
	}
	return nil
}
