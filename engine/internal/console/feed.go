package console

import (
	"bufio"
	"io"
)

// Feed reads lines as they arrive, until the input ends or done is closed. A read that is under way is left to end by itself.
func Feed(r io.Reader, done <-chan struct{}, failed func(error)) <-chan string {
	allowBackground()
	lines := make(chan string, 256)
	go func() {
		scanner := bufio.NewScanner(r)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-done:
				return
			}
		}
		if err := scanner.Err(); err != nil {
			failed(err)
		}
	}()
	return lines
}
