package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"plinth/internal/spelling"
	"plinth/project"
)

func init() {
	Register(Command{
		Name: "recover", Usage: "[--discard]", Needs: NeedsProject,
		Help:    "Brings back the unsaved edits of a process that died, merged with what has changed since; or drops them for good.",
		Actions: []Action{{"Recover unsaved edits", "", "restore"}}, Run: recoverEdits,
		Useful: func(s *Session) error {
			if names, _ := s.Workspace.Recoverable(); names == nil {
				return errors.New("there is nothing to recover")
			}
			return nil
		},
	})
	Register(Command{
		Name: "versions", Usage: "[FILE]", Needs: NeedsScene, Complete: first(versionedFiles),
		Help: "Lists the last few saved versions of the current scene, or of a definition, a material, a .meta or project.json, the latest first.",
		Run: func(c *Call) error {
			versions, err := c.versions(0)
			var lines []string
			for i, v := range versions {
				lines = append(lines, fmt.Sprint(i+1, "  ", v.Time.Format(time.DateTime)))
			}
			return cmp.Or(err, c.printAll(lines))
		},
	})
	Register(Command{
		Name: "restore", Usage: "NUMBER [FILE]", Help: "Makes the current scene, or that file, one of its saved versions, as one undo step.", Needs: NeedsScene,
		Run: func(c *Call) error {
			versions, err := c.versions(1)
			if err != nil {
				return err
			}
			n, err := strconv.Atoi(c.Args[0])
			if err != nil || n < 1 || n > len(versions) {
				return fmt.Errorf("there is no version %q: %s has %d, and `versions` lists them", c.Args[0], cmp.Or(c.Arg(1), "scene "+c.Doc.Name), len(versions))
			}
			return c.Workspace.Versions().Restore(versions[n-1])
		},
	})
	Register(Command{
		Name: "trash", Help: "Lists the deleted scenes that can be restored, the latest first.", Needs: NeedsProject,
		Run: func(c *Call) error {
			var lines []string
			for _, v := range c.Workspace.Project.Trash() {
				lines = append(lines, v.Time.Format(time.DateTime)+"  "+v.Scene)
			}
			return c.printAll(lines)
		},
	})
	Register(Command{
		Name: "restorescene", Usage: "NAME", Help: "Opens the deleted scene that last had a name. Saving puts it back in the project.", Needs: NeedsProject,
		Complete: first(func(s *Session) (names []string) {
			for _, v := range s.Workspace.Project.Trash() {
				names = append(names, v.Scene)
			}
			return names
		}),
		Run: func(c *Call) error {
			trash := c.Workspace.Project.Trash()
			i := slices.IndexFunc(trash, func(v project.Version) bool { return spelling.Same(v.Scene, c.Args[0]) })
			if i < 0 {
				return fmt.Errorf("no scene %q has been deleted; `trash` lists those that have", c.Args[0])
			}
			return c.Workspace.Versions().RestoreDeleted(trash[i])
		},
	})
}

func versionedFiles(s *Session) []string { return s.Workspace.Versions().Files() }

// versions lists those of the file that the i-th argument names, or without one those of the current scene.
func (c *Call) versions(i int) ([]project.Version, error) {
	if c.Arg(i) == "" {
		return c.Workspace.Versions().Of(""), nil
	}
	files := slices.DeleteFunc(versionedFiles(c.Session), func(path string) bool { return !endsPath(path, c.Arg(i)) })
	switch len(files) {
	case 0:
		return nil, fmt.Errorf("no file %s has an earlier version; each save that changes a file keeps the one before", c.Arg(i))
	case 1:
		return c.Workspace.Versions().Of(files[0]), nil
	}
	return nil, fmt.Errorf("%s could be %s; give more of its path", c.Arg(i), strings.Join(files, " or "))
}

func recoverEdits(c *Call) error {
	if len(c.Args) > 0 {
		return c.command.usageError()
	}
	if err := c.Workspace.Claim(); err != nil {
		return err
	}
	names, _ := c.Workspace.Recoverable()
	switch {
	case names == nil:
		c.Log.Warn("there is nothing to recover")
		return nil
	case c.Flag("--discard"):
		return c.Workspace.DiscardRecoverable()
	}
	err := c.Workspace.Recover()
	if err == nil {
		c.Log.Info("Recovered the unsaved edits of " + strings.Join(names, ", "))
	}
	return err
}
