//go:build cgo && linux

package windowtest

import (
	"fmt"
	"image"
	"strings"
	"time"
)

func (u user) xdotool(format string, args ...any) {
	u.Helper()
	u.run("xdotool", strings.Fields(fmt.Sprintf(format, args...))...)
}

func (u user) keys(keys string) { u.xdotool("key %s", keys) }
func (u user) write(text string) {
	u.run("xdotool", "type", "--", strings.ReplaceAll(text, "\n", "\r"))
}
func (u user) clickAt(p image.Point) { u.xdotool("mousemove %d %d click 1", p.X, p.Y) }

func (e *editor) click(path string) {
	e.Helper()
	e.clickAt(e.widget(path))
}

// drag lets the editor draw a frame at each stage, as a hand would.
func (e *editor) drag(button int, from, to image.Point) {
	half := from.Add(to).Div(2)
	for _, step := range []string{
		fmt.Sprint("mousemove ", from.X, from.Y), fmt.Sprint("mousedown ", button),
		fmt.Sprint("mousemove ", half.X, half.Y), fmt.Sprint("mousemove ", to.X, to.Y), fmt.Sprint("mouseup ", button),
	} {
		e.xdotool("%s", step)
		e.ask("view")
	}
}

func (u user) activeTitle() string {
	title, _ := u.command("xdotool", "getactivewindow", "getwindowname").Output()
	return strings.TrimSpace(string(title))
}

// choose types a path into the system's dialog of that title. The dialog
// completes what is typed and cannot be asked what it holds, so this tries until it has closed.
func (e *editor) choose(title, path string) {
	e.Helper()
	e.until("the dialog "+title+" is open", func() bool { return e.activeTitle() == title })
	e.widgets() // the window still answers
	open := func() bool { return e.activeTitle() == title }
	e.until("the dialog "+title+" has closed", func() bool {
		time.Sleep(500 * time.Millisecond)
		e.keys("slash ctrl+a")
		e.write(path)
		time.Sleep(500 * time.Millisecond)
		e.keys("Return")
		for i := 0; i < 100 && open(); i++ {
			time.Sleep(50 * time.Millisecond)
		}
		return !open()
	})
	e.until("the editor has the keyboard", func() bool { return strings.HasSuffix(e.activeTitle(), "Plinth") })
}
