package ui

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/input"
)

const (
	tipDelay = 450 * time.Millisecond
	tipWidth = 340
)

type tipState struct {
	owner     Rect
	since     time.Time
	asked     bool // in this frame
	spent     bool // by a click, until the mouse leaves
	text, key string
	reason    string
}

// Tip explains r once the mouse has rested on it.
func (u *UI) Tip(r Rect, text string) {
	if u.Over(r) {
		u.tipWith(r, text, "", nil)
	}
}

func (u *UI) tipWith(r Rect, text, key string, disabled error) {
	t := &u.tip
	if t.asked || text == "" && disabled == nil {
		return
	}
	if r != t.owner {
		*t = tipState{owner: r, since: u.now}
	}
	t.asked, t.text, t.key, t.reason = true, text, key, ""
	if disabled != nil {
		t.reason = Sentence(disabled.Error())
	}
}

// Sentence gives a message a capital and a full stop, unless it begins with a name or a path.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) && text != "" {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

func (u *UI) drawTip() {
	t := &u.tip
	if !t.asked {
		*t = tipState{}
		return
	}
	t.asked, t.spent = false, t.spent || u.Down != [input.Buttons]bool{} && t.reason == "" || u.Typing()
	if due := t.since.Add(tipDelay); t.spent {
		return
	} else if u.now.Before(due) {
		u.WakeAt(due)
		return
	}
	var lines []string
	if t.text != "" {
		lines = u.Wrap(t.text, tipWidth)
	}
	told, width := len(lines), 0.0
	if t.reason != "" {
		lines = append(lines, u.Wrap(t.reason, tipWidth)...)
	}
	for _, line := range lines {
		width = max(width, u.Width(line, Regular)+1)
	}
	if t.key != "" {
		width += u.Width(t.key, Regular) + 2*Gap
	}
	u.Floating(width+2*Gap, LineHeight*float64(len(lines))+Gap, func(r Rect) {
		u.record("tooltip/"+strings.TrimSpace(t.text+" "+t.key+" "+t.reason), r)
		r = r.Inset(Gap, Gap/2)
		u.Label(Rect{r.X, r.Y, r.W, LineHeight}, t.key, Text{Color: DimColor, Align: 1})
		for i, line := range lines {
			style := Text{}
			if i >= told {
				style.Color = WarningColor
			}
			u.Label(r.Top(LineHeight), line, style)
		}
	})
}

// Floating draws a plate beside the mouse, above all else.
func (u *UI) Floating(width, height float64, body func(Rect)) {
	r := Rect{min(u.Mouse[0]+14, u.Screen.W-width-2), u.Mouse[1] + 20, width, height}
	if r.Y+height > u.Screen.H {
		r.Y = u.Mouse[1] - height - 6
	}
	const tooltipLayer = 1 << 25 // ImGuiWindowFlags_Tooltip
	u.window("floating", u.Screen, bareWindow|imgui.WindowFlagsNoInputs|imgui.WindowFlagsNoBackground|tooltipLayer, func() {
		u.again = u.again || imgui.IsWindowAppearing() // ImGui hides it for its first frame
		u.Plate(r, FieldColor)
		u.Outline(r, LineColor)
		body(r)
	})
}
