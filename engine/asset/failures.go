package asset

import "plinth/internal/logging"

// Failure says why an asset's file could not be read when it was last tried. It is nil for one that nothing has asked for.
func (l *Library) Failure(f File) error {
	if e := l.byKind[f.Kind][f.ID]; e != nil {
		return e.last.Err
	}
	return nil
}

// Verify is Failure for any asset: it reads one that nothing has asked for, waits for that, and does not keep it.
func (l *Library) Verify(f File) error {
	if e := l.byKind[f.Kind][f.ID]; e != nil && e.loaded() {
		return e.last.Err
	}
	return logging.Catch(func() error { return l.reader.Read(f, Reading{}).Err })
}
