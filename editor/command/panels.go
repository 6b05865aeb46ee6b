package command

// Panel is a tab under the viewport, which lists rows. Like every panel it only reads, and runs command lines.
type Panel struct {
	Title, Icon string // the last word of the title names it in `panel`
	Help        string
	Empty       string // says what to do next, while there are no rows
	// Buttons and Rows are called for each frame in which it shows. Buttons may be nil.
	Buttons func(*Session) []Button
	Rows    func(*Session) []Row
}

// Row is one line of a Panel.
type Row struct {
	Icon, Text string
	Detail     string // at its right end
	Line       string // that a click runs, or empty
	Selected   bool
}

var panels []Panel

// RegisterPanel adds one. Call it at start-up.
func RegisterPanel(p Panel) { panels = append(panels, p) }

// Panels lists them in that order. The caller must not change them.
func Panels() []Panel { return panels }
