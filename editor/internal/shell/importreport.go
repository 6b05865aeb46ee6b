package shell

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/project/workspace"
)

// reportDialog ends an import of which there is more to tell than that it came in.
type reportDialog struct {
	report *workspace.ImportReport
	lines  []reportLine
	scroll ui.Scroll
}

type reportLine struct {
	text  string
	style ui.Text
}

const reportWidth = 640

func newReportDialog(s *Shell, report *workspace.ImportReport) *reportDialog {
	d := &reportDialog{report: report}
	section := func(heading string, color geom.Color, texts []string) {
		if len(texts) == 0 {
			return
		}
		d.lines = append(d.lines, reportLine{fmt.Sprintf("%s (%d)", heading, len(texts)), ui.Text{Font: ui.Bold, Color: color}})
		for _, text := range texts {
			for i, line := range s.Wrap(text, reportWidth-80) {
				d.lines = append(d.lines, reportLine{strings.Repeat(" ", 3+3*min(i, 1)) + line, ui.Text{Color: ui.DimColor}})
			}
		}
	}
	var resizes []string
	for _, r := range report.Resizes {
		resizes = append(resizes, r.String())
	}
	section("Left out", ui.ErrorColor, report.LeftOut)
	section("Of an odd size", ui.WarningColor, resizes)
	section("Warnings", ui.WarningColor, report.Warnings)
	section("Changed", geom.Color{}, report.Changes)
	section("Came in", geom.Color{}, report.Paths)
	return d
}

func (d *reportDialog) draw(s *Shell) {
	s.Blur()
	listed := float64(min(len(d.lines), 18)) * ui.LineHeight
	s.Modal("Report", reportWidth, 104+listed, func(r ui.Rect) {
		title(s, &r, "Imported "+counted(len(d.report.Paths), "asset", "assets"))
		labels := []string{"Close"}
		if n := len(d.report.Resizes); n == 1 {
			labels = append(labels, d.report.Resizes[0].Fix())
		} else if n > 1 {
			labels = append(labels, fmt.Sprintf("Fix %d sizes", n))
		}
		chosen := buttons(s, &r, labels...)
		s.Scrolled("list", r.Top(listed), &d.scroll, float64(len(d.lines))*ui.LineHeight, func(rows ui.Rect) {
			s.Rows(rows, len(d.lines), ui.LineHeight, func(i int, row ui.Rect) { s.Label(row, d.lines[i].text, d.lines[i].style) })
		})
		if chosen != "" {
			s.dialog = nil
		}
		if len(labels) > 1 && chosen == labels[1] {
			d.resize(s)
		}
	})
}

func (d *reportDialog) resize(s *Shell) {
	byScale := map[float64]string{}
	for _, r := range d.report.Resizes {
		byScale[r.Scale] += " " + command.Quote(r.Path)
	}
	for _, scale := range slices.Sorted(maps.Keys(byScale)) {
		s.Run(fmt.Sprint("importsetting", byScale[scale], " scale ", scale))
	}
}
