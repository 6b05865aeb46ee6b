package shell

import (
	"slices"
	"strings"
	"sync"

	"plinth/engine/content"
	"plinth/internal/logging"
)

// everything stands for any file of the project, and for its repository.
const everything = "*"

// outside gathers the files that other programs have changed, from any goroutine.
type outside struct {
	mu    sync.Mutex
	paths []string
}

func (o *outside) add(paths ...string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.paths = append(o.paths, paths...)
}

func (o *outside) take() (paths []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	paths, o.paths = o.paths, nil
	return paths
}

func (s *Shell) watch() {
	open := s.project
	if err := s.Session.Workspace.Project.Watch(func(paths []string) {
		open.outside.add(paths...)
		s.platform.Wake()
	}); err != nil {
		s.Session.Log.Warn("changes by other programs are seen only when you enter the window: " + err.Error())
	}
	s.Session.Workspace.Project.CheckGit(s.platform.Wake)
}

// followFiles takes in what other programs have changed, once the user is not in the middle of a drag.
func (s *Shell) followFiles() {
	if s.project == nil || s.Doc().Dragging() {
		return
	}
	paths, w := s.project.outside.take(), s.Session.Workspace
	if paths == nil {
		return
	}
	s.Later(func() error {
		if w != s.Session.Workspace {
			return nil
		}
		all := slices.Contains(paths, everything)
		if all || slices.ContainsFunc(paths, func(path string) bool {
			return strings.HasPrefix(path, content.AssetFolder) || strings.HasPrefix(path, content.ConvertedFolder)
		}) {
			w.Assets.Convert() // first, or a model that was saved would be told of as damaged
			w.Refresh()
			w.Assets.Convert()
			w.Assets.FollowMoves()
		}
		w.FollowProject()
		if !all {
			return nil
		}
		w.Project.CheckGit(s.platform.Wake)
		if w.ReadOnly() && w.Claim() == nil {
			s.Session.Log.Info("The other process has closed the project, so it can be edited here now")
		}
		if w.Current.Changes() != nil { // there may have been a commit
			return w.Compare(w.Current)
		}
		return nil
	})
}

// followAssets shows what has been loaded in the background.
func (s *Shell) followAssets() {
	if w := s.Session.Workspace; w != nil {
		s.forgetClosed()
		s.Report(logging.Catch(func() error {
			if pending := w.Project.Assets.Pending(); w.Assets.Follow() || pending != w.Project.Assets.Pending() { // the status bar counts them
				s.Again()
				if w.Project.Assets.Pending() == 0 { // one that has just failed may need it
					s.Soon(func() { w.Assets.Convert() })
				}
			}
			return nil
		}))
	}
}
