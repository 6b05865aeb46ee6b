package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	bufferBytes = 64 << 10 // the most that a network share takes

	watchedChanges = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME |
		windows.FILE_NOTIFY_CHANGE_SIZE | windows.FILE_NOTIFY_CHANGE_LAST_WRITE
)

// notifier has one recursive watch, which fsnotify does not offer. A handle on a
// subfolder would keep the folders above that from being moved or deleted.
type notifier struct {
	*Watcher
	dir    string
	folder windows.Handle
	// The system writes to these two while a request is pending.
	request windows.Overlapped
	buffer  []byte
}

func (w *Watcher) listen(dir string) (stop func(), err error) {
	n := &notifier{Watcher: w, dir: dir, buffer: make([]byte, bufferBytes)}
	if err := n.open(); err != nil {
		n.release()
		return nil, &fs.PathError{Op: "watch", Path: dir, Err: err}
	}
	stopping, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		n.release()
		return nil, err
	}
	started := make(chan error)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer n.release()
		n.run(stopping, started)
	}()
	stop = func() {
		_ = windows.SetEvent(stopping) // the handle is valid
		<-ended
		_ = windows.CloseHandle(stopping)
	}
	if err := <-started; err != nil {
		stop()
		return nil, &fs.PathError{Op: "watch", Path: dir, Err: err}
	}
	n.visitFolders()
	return stop, nil
}

// visitFolders is for Wine, whose recursive watch takes in only the subfolders that are made or opened while it lasts.
func (n *notifier) visitFolders() {
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() != nil {
		return
	}
	for _, name := range n.names {
		_ = filepath.WalkDir(filepath.Join(n.dir, name), func(string, fs.DirEntry, error) error { return nil })
	}
}

func (n *notifier) open() error {
	name, err := windows.UTF16PtrFromString(n.dir)
	if err != nil {
		return err
	}
	n.request.HEvent, err = windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	const flags = windows.FILE_FLAG_BACKUP_SEMANTICS | windows.FILE_FLAG_OVERLAPPED
	folder, err := windows.CreateFile(name, windows.FILE_LIST_DIRECTORY, shared, nil, windows.OPEN_EXISTING, flags, 0)
	if err == nil {
		n.folder = folder
	}
	return err
}

func (n *notifier) release() {
	for _, handle := range []windows.Handle{n.folder, n.request.HEvent} {
		if handle != 0 {
			_ = windows.CloseHandle(handle) // nothing is written through it
		}
	}
}

// run returns with no request pending, once it is stopped or the folder has gone.
func (n *notifier) run(stopping windows.Handle, started chan<- error) {
	runtime.LockOSThread() // a request is cancelled when the thread that made it ends
	defer runtime.UnlockOSThread()
	err := n.ask()
	started <- err
	for err == nil {
		var size uint32
		signalled, _ := windows.WaitForMultipleObjects([]windows.Handle{stopping, n.request.HEvent}, false, windows.INFINITE)
		if signalled != windows.WAIT_OBJECT_0+1 {
			_ = windows.CancelIoEx(n.folder, &n.request) // it may be complete
			_ = windows.GetOverlappedResult(n.folder, &n.request, &size, true)
			return
		}
		err = windows.GetOverlappedResult(n.folder, &n.request, &size, true)
		if err == nil && size > 0 {
			n.noteAll(n.buffer[:size])
		} else { // events were lost
			n.changes.add(n.names...)
		}
		if err == nil || errors.Is(err, windows.ERROR_NOTIFY_ENUM_DIR) {
			err = n.ask()
		}
	}
}

// ask makes the next request. Between two of them the system keeps the changes.
func (n *notifier) ask() error {
	return windows.ReadDirectoryChanges(n.folder, &n.buffer[0], bufferBytes, true, watchedChanges, nil, &n.request, 0)
}

func (n *notifier) noteAll(records []byte) {
	for {
		record := (*windows.FileNotifyInformation)(unsafe.Pointer(&records[0]))
		name := windows.UTF16ToString(unsafe.Slice(&record.FileName, record.FileNameLength/2))
		n.note(filepath.ToSlash(name), record.Action)
		if record.NextEntryOffset == 0 {
			return
		}
		records = records[record.NextEntryOffset:]
	}
}

func (n *notifier) note(path string, action uint32) {
	if !n.matters(path) {
		return
	}
	if action == windows.FILE_ACTION_MODIFIED {
		info, err := os.Lstat(filepath.Join(n.dir, path))
		if err == nil && info.IsDir() { // its date changes with any file in it, hidden ones too
			return
		}
	}
	n.changes.add(path)
}
