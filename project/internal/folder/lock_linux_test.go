package folder

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	"plinth/project/internal/disk"
)

func TestAKilledProcessLeavesNoLock(t *testing.T) {
	const variable = "PLINTH_TEST_HOLD"
	if dir := os.Getenv(variable); dir != "" {
		fmt.Println(openAt(t, dir).Claim())
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	p, holder := openNew(t), exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	holder.Env = append(os.Environ(), variable+"="+p.Dir)
	in, err := holder.StdinPipe()
	must(t, err)
	defer in.Close() //nolint:errcheck // it only keeps the holder waiting
	out, err := holder.StdoutPipe()
	must(t, errors.Join(err, holder.Start()))
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "<nil>\n" || !errors.Is(p.Claim(), ErrReadOnly) {
		t.Errorf("the holder said %q, and has no lock", line)
	}
	must(t, holder.Process.Kill())
	_ = holder.Wait()
	must(t, p.Claim())
}

// obeyModes takes from this goroutine's thread, which ends with it, root's right to write anywhere.
func obeyModes(t *testing.T) {
	runtime.LockOSThread()
	header, sets := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	must(t, unix.Capget(&header, &sets[0]))
	sets[0].Effective &^= 1 << unix.CAP_DAC_OVERRIDE
	must(t, unix.Capset(&header, &sets[0]))
}

func TestAReadOnlyFolderRefusesASaveAndKeepsItsFile(t *testing.T) {
	const main = "scenes/main.scene.json"
	p := openNew(t)
	must(t, makeUserFolder(p.disk))
	_, read, err := p.Read(main)
	must(t, err)
	for _, dir := range []string{p.Dir, filepath.Join(p.Dir, "scenes")} {
		must(t, os.Chmod(dir, 0o555))
		defer os.Chmod(dir, 0o777) //nolint:errcheck // only so that it can be removed
	}
	obeyModes(t)
	must(t, p.Claim())
	written := p.Commit(func(c *disk.Commit) error {
		_, err := c.Write(main, read.Content, "", disk.Bytes([]byte("ours")))
		return err
	}, nil)
	trashed := p.Commit(func(c *disk.Commit) error { return c.Move(main, NewTrash().Place(main), read.Content) }, nil)
	for _, err := range []error{written, trashed} {
		if !errors.Is(err, fs.ErrPermission) {
			t.Errorf("the error is %v", err)
		}
	}
	if now, err := disk.StampOf(p.disk, main); err != nil || now.Content != read.Content {
		t.Errorf("the file has changed (%v)", err)
	}
}
