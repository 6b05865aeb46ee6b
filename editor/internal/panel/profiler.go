package panel

import (
	"fmt"
	"hash/crc32"
	"runtime/metrics"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/task"
	"plinth/viewport"
)

const (
	keptFrames = 240
	frameGoal  = time.Second / 60
)

var spanColors = []geom.Color{geom.RGB(0x5b8def), geom.RGB(0x49b888), geom.RGB(0xd9a441), geom.RGB(0xb07ce8), geom.RGB(0xe0746b), geom.RGB(0x45b3c7), geom.RGB(0xd070a8)}

func init() { registerTab[Profiler](70, "Profiler", "profiler", "Where each frame's time goes") }

// Profiler shows the time of the last frames, and the tasks of the last one on a timeline for each core.
type Profiler struct {
	times []time.Duration // the latest last
	last  viewport.FrameStats
	spans []task.Span
	cores int
}

// Record takes a frame in which the viewport was drawn. Spans may be nil.
func (p *Profiler) Record(frame viewport.FrameStats, spans []task.Span, cores int) {
	p.times = append(p.times[max(len(p.times)+1-keptFrames, 0):], frame.Time)
	p.last = frame
	if spans != nil || frame.Memory == nil { // a paused level keeps its last step
		p.spans, p.cores = append(p.spans[:0], spans...), cores
	}
}

func heapBytes() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

func ms(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func size(bytes int) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.0f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

// JSON returns the last frame on one line.
func (p *Profiler) JSON() string {
	type span struct {
		Name  string  `json:"name"`
		Core  int     `json:"core"`
		Start float64 `json:"start"`
		End   float64 `json:"end"`
	}
	frame := struct {
		Time      float64 `json:"ms"`
		GPU       float64 `json:"gpu_ms"`
		DrawCalls int     `json:"draw_calls"`
		Heap      int     `json:"heap"`
		OnGPU     int     `json:"gpu_memory"`
		Tasks     []span  `json:"tasks"`
	}{ms(p.last.Time), ms(p.last.GPU), p.last.DrawCalls, heapBytes(), p.last.GPUBytes, nil}
	for _, s := range p.spans {
		frame.Tasks = append(frame.Tasks, span{s.Name, s.Core, ms(s.Start), ms(s.End)})
	}
	text, _ := json.Marshal(frame) // it holds only numbers and the names of plugins
	return string(text)
}

// Tools draws the panel's part of the tab strip.
func (p *Profiler) Tools(*Host, ui.Rect) {}

// Draw draws the panel.
func (p *Profiler) Draw(h *Host, r ui.Rect) {
	r = r.Inset(ui.Gap, 6)
	p.counters(h, r.Left(min(300, r.W/2)))
	r.Left(ui.Gap)
	p.graph(h, r.Top(max(r.H-ui.LineHeight*float64(min(max(p.cores, 2), 4)+1)-4, r.H/3)))
	r.Top(4)
	p.timeline(h, r)
}

func (p *Profiler) counters(h *Host, r ui.Rect) {
	f := p.last
	rows := [][2]string{
		{"Frame", fmt.Sprintf("%.1f ms; worst %.1f", ms(f.Time), ms(slices.Max(append(slices.Clip(p.times), 0))))},
		{"GPU", fmt.Sprintf("%.1f ms; %s", ms(f.GPU), size(f.GPUBytes))},
		{"Draw calls", fmt.Sprintf("%d, for %d objects", f.DrawCalls, f.Objects)},
		{"Heap", size(heapBytes() >> 20 << 20)}, // in whole MiB, or an idle window would never stop changing
	}
	if m := f.Memory; m != nil {
		rows[3][1] += "; the level " + size(m.World)
		rows = append(rows, [2]string{"Arenas", size(m.Scratch.Used) + " of " + size(m.Scratch.Held)}, [2]string{"Pools", fmt.Sprintf("%d of %d objects", m.Pooled.Used, m.Pooled.Held)})
	}
	for _, row := range rows {
		if line := r.Top(ui.LineHeight + 1); line.H >= ui.LineHeight {
			h.Label(line.Left(84), row[0], ui.Text{Color: ui.DimColor})
			h.Label(line, row[1], ui.Text{})
		}
	}
}

func (p *Profiler) graph(h *Host, r ui.Rect) {
	h.Plate(r, ui.FieldColor)
	top := 2 * frameGoal
	sorted := slices.Sorted(slices.Values(p.times))
	for len(sorted) > 0 && top < sorted[len(sorted)*9/10] { // a few slow frames go off the top, and do not flatten the rest
		top *= 2
	}
	bar := r.W / keptFrames
	for i, t := range p.times {
		height, color := max(r.H*float64(min(t, top))/float64(top), 1), ui.AccentColor
		if t > frameGoal {
			color = ui.WarningColor
		}
		column := ui.Rect{X: r.X + r.W - bar*float64(len(p.times)-i), Y: r.Y, W: bar, H: r.H}
		if h.Over(column) {
			h.Tip(column, fmt.Sprintf("%.2f ms", ms(t)))
		}
		h.Fill(column.Bottom(height), color.Fade(0.8))
	}
	h.Fill(ui.Rect{X: r.X, Y: r.Y + r.H*(1-float64(frameGoal)/float64(top)), W: r.W, H: 1}, ui.DimColor.Fade(0.6))
	h.Label(r.Inset(6, 1).Intersect(ui.Rect{X: r.X, Y: r.Y, W: r.W, H: ui.LineHeight + 1}), fmt.Sprintf("%.0f ms; the line is 60 Hz", ms(top)), ui.Text{Color: ui.DimColor})
}

func (p *Profiler) timeline(h *Host, r ui.Rect) {
	if len(p.spans) == 0 {
		h.Empty(r, "Play the level to see each step's tasks here, core by core.")
		return
	}
	end := time.Microsecond
	for _, s := range p.spans {
		end = max(end, s.End)
	}
	scale, names := r.Bottom(ui.LineHeight), r.Left(52)
	scale.Left(52)
	h.Label(scale, "0", ui.Text{Color: ui.DimColor})
	h.Label(scale, fmt.Sprintf("%.2f ms", ms(end)), ui.Text{Color: ui.DimColor, Align: 1})
	lane := min(r.H/float64(p.cores), ui.RowHeight)
	for core := range p.cores {
		if label := names.Top(lane); lane >= 14 {
			h.Label(label, fmt.Sprint("Core ", core+1), ui.Text{Color: ui.DimColor})
		}
		h.Fill(ui.Rect{X: r.X, Y: r.Y + lane*float64(core), W: r.W, H: lane - 1}, ui.FieldColor)
	}
	for _, s := range p.spans {
		box := ui.Rect{X: r.X + (r.W-2)*float64(s.Start)/float64(end), Y: r.Y + lane*float64(s.Core), W: max(r.W*float64(s.End-s.Start)/float64(end)-1, 2), H: lane - 1}
		h.Fill(box, spanColors[crc32.ChecksumIEEE([]byte(s.Name))%uint32(len(spanColors))])
		if lane >= 14 && box.W > h.Width(s.Name, ui.Regular)+8 {
			h.Label(box.Inset(4, 0), s.Name, ui.Text{Color: ui.ChromeColor})
		}
		if hot := box.Inset(-2, 0); h.Over(hot) {
			h.Tip(hot, fmt.Sprintf("%s: %.3f ms", s.Name, ms(s.End-s.Start)))
		}
	}
}
