package journal

import (
	"io"
	"time"
)

// pace governs one run of writing. The run ends when its log is dropped. In a huge
// record it stands aside for the frame that shows a new edit, but only once, so that edits cannot hold it up.
type pace struct {
	log     *Log
	hurried bool // it has stood aside, or somebody waits for it
}

// writer returns w, paced for a record of that many entities.
func (p *pace) writer(w io.Writer, entities int) io.Writer { return paced{w, p, entities > huge} }

func (p *pace) standAside() {
	p.log.mu.Lock()
	left := frame - time.Since(p.log.edited)
	p.log.mu.Unlock()
	if left > 0 {
		p.hurried = true
		time.Sleep(left)
	}
}

type paced struct {
	io.Writer
	pace *pace
	huge bool
}

func (w paced) Write(text []byte) (int, error) {
	if w.huge && !w.pace.hurried {
		w.pace.standAside()
	}
	if err := w.pace.log.live(); err != nil {
		return 0, err
	}
	return w.Writer.Write(text)
}
