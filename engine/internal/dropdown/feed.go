package dropdown

import (
	"io"

	"plinth/internal/console"
)

// Feed reads lines as they arrive, until the input ends or done is closed. A read that is under way is left to end by itself.
func Feed(r io.Reader, done <-chan struct{}, failed func(error)) <-chan string {
	allowBackground()
	lines := make(chan string, 256)
	go func() {
		for line, err := range console.Lines(r) {
			if err != nil {
				failed(err)
				return
			}
			select {
			case lines <- line.Text:
			case <-done:
				return
			}
		}
	}()
	return lines
}
