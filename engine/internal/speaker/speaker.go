//go:build cgo

// Package speaker is the system's default sound output, through oto. It is apart from
// package audio because on Linux it needs cgo, and is not beep's own, which cannot tell that it has no device.
package speaker

import (
	"encoding/binary"
	"math"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/generators"

	"plinth/engine/audio"
)

const (
	frameBytes = 2 * 4
	buffered   = 40 * time.Millisecond // in the driver, and again in the player
)

// context is opened once, since oto allows a process only one and cannot close it.
var context = sync.OnceValues(func() (*oto.Context, error) {
	if err := probe(); err != nil {
		return nil, err
	}
	c, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: int(audio.Rate), ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: buffered})
	if err != nil {
		return nil, err
	}
	<-ready
	return c, c.Err()
})

// Speaker is an [audio.Device]. Its zero value has touched nothing.
type Speaker struct {
	context *oto.Context
	player  *oto.Player // which plays for as long as it is referred to
	resting bool
}

// Open begins to play a mix.
func (s *Speaker) Open(mix beep.Streamer) (err error) {
	if s.context, err = context(); err != nil {
		return err
	}
	lead := generators.Silence(audio.Rate.N(2 * buffered)) // the driver fills its buffer at once, which would tear a sound
	s.player = s.context.NewPlayer(&reader{mix: beep.Seq(lead, mix)})
	s.player.SetBufferSize(audio.Rate.N(buffered) * frameBytes)
	s.player.Play()
	return s.context.Resume() // an earlier Speaker may have left it resting
}

// Rest stops the driver, which otherwise works on at silence; or starts it again.
func (s *Speaker) Rest(resting bool) error {
	if resting == s.resting {
		return s.context.Err()
	} else {
		s.resting = resting
		if resting {
			return s.context.Suspend()
		}
	}
	return s.context.Resume()
}

// reader gives a mix as oto takes it.
type reader struct {
	mix   beep.Streamer
	block [1024][2]float64
}

func (r *reader) Read(p []byte) (int, error) {
	n, _ := r.mix.Stream(r.block[:min(len(p)/frameBytes, len(r.block))])
	for i, frame := range r.block[:n] {
		for side, level := range frame {
			binary.LittleEndian.PutUint32(p[i*frameBytes+4*side:], math.Float32bits(float32(level)))
		}
	}
	return n * frameBytes, nil
}
