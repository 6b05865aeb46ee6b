//go:build cgo && linux

package windowtest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// playWithALSA returns `plinth play` of a level that loops 0.5 at half volume, with that as all of ALSA's configuration.
func (u user) playWithALSA(config string, args ...string) *exec.Cmd {
	data, err := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), binary.LittleEndian, []uint32{16, 1 | 1<<16, 8000, 8000, 1 | 8<<16})
	u.check(err)
	data = append(binary.LittleEndian.AppendUint32(append(data, "data"...), 800), slices.Repeat([]byte{192}, 800)...)
	hum, file := filepath.Join(u.home, "hum.wav"), filepath.Join(u.home, "alsa.conf")
	u.check(os.WriteFile(hum, data, 0o666))
	u.check(os.WriteFile(file, []byte(config), 0o666))
	u.run(plinth, "exec", u.project, "-c", `import "`+hum+`"; newscene silent; setscene main; place hum
		set AudioSource.loop true; set AudioSource.spatial false; set AudioSource.volume 0.5; save`)
	c := u.command(plinth, append([]string{"play", u.project}, args...)...)
	c.Env = append(c.Env, "ALSA_CONFIG_PATH="+file)
	return c
}

func TestWithoutASoundDeviceThereIsOneWarningOnceASoundIsWanted(t *testing.T) {
	for script, warnings := range map[string]int{"step 3\nquit\n": 0, "setscene main\nstep 3\nsetscene main\nstep 3\nquit\n": 1} {
		c := newUser(t).playWithALSA("", "--scene", "silent")
		c.Stdin = strings.NewReader(script)
		out, err := c.CombinedOutput()
		if err != nil || bytes.Count(out, []byte("\n")) != warnings || bytes.Count(out, []byte("warning: there is no sound device")) != warnings {
			t.Errorf("%q: %v\n%s", script, err, out)
		}
	}
}

func TestTheMixReachesTheSoundDevice(t *testing.T) {
	u := newUser(t)
	pipe := filepath.Join(u.home, "speaker")
	u.check(syscall.Mkfifo(pipe, 0o666))
	speaker, err := os.OpenFile(pipe, os.O_RDWR, 0)
	u.check(err)
	c := u.playWithALSA(fmt.Sprintf(`pcm.default { type file; slave.pcm { type null }; file %q; format raw }`, pipe))
	script, err := c.StdinPipe()
	u.check(err)
	u.check(c.Start())
	t.Cleanup(func() { _ = c.Process.Kill() })
	block := make([]float32, 2*4800)
	heard := eventually(func() bool {
		u.check(speaker.SetReadDeadline(time.Now().Add(time.Minute)))
		u.check(binary.Read(speaker, binary.LittleEndian, block))
		return slices.ContainsFunc(block, func(level float32) bool { return math.Abs(float64(level)-0.25) < 1e-6 })
	})
	_, err = io.WriteString(script, "quit\n") // while the device, which nobody reads now, is stuck
	if err = errors.Join(err, c.Wait(), speaker.Close()); !heard || err != nil {
		t.Errorf("heard is %t: %v", heard, err)
	}
}
