package command

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/project/edit"
	"plinth/viewport"
)

func init() {
	sets, visits := []Action{{"Bookmark this view", "", "pin"}}, []Action{}
	for n := range 9 {
		name := strconv.Itoa(n + 1)
		sets, visits = append(sets, Action{"Set bookmark " + name, name, "pin"}), append(visits, Action{"Go to bookmark " + name, name, "pin"})
	}
	Register(Command{
		Name: "bookmark", Usage: "[NAME]", Needs: needsViewport, Actions: sets, Complete: first(bookmarkNames), Run: setBookmark,
		Help: "Keeps the viewport's camera in the scene under a name; by default the first free number.",
	})
	Register(Command{
		Name: "bookmarks", Help: "Lists the scene's camera bookmarks, sorted.", Needs: NeedsScene,
		Run: func(c *Call) error { return c.printAll(edit.BookmarkNames(c.Doc)) },
	})
	onBookmark := func(c Command, run func(c *Call, name string) error) {
		c.Complete, c.Run = first(bookmarkNames), func(c *Call) error {
			name, err := edit.FindName("bookmark", c.Args[0], edit.BookmarkNames(c.Doc))
			if err != nil {
				return err
			}
			return run(c, name)
		}
		Register(c)
	}
	onBookmark(Command{Name: "goto", Usage: "NAME", Help: "Puts the viewport's camera at a bookmark.", Needs: needsViewport, Actions: visits}, visitBookmark)
	onBookmark(Command{Name: "deletebookmark", Usage: "NAME", Help: "Deletes a camera bookmark.", Needs: NeedsScene},
		func(c *Call, name string) error { return c.Doc.Do(edit.RenameBookmark(name, "")) })
	onBookmark(Command{Name: "renamebookmark", Usage: "NAME NEW", Help: "Renames a camera bookmark.", Needs: NeedsScene},
		func(c *Call, old string) error {
			name := strings.TrimSpace(c.Args[1])
			if taken, err := edit.FindName("bookmark", name, edit.BookmarkNames(c.Doc)); err == nil && taken != old {
				return fmt.Errorf("there is already a bookmark %q", taken)
			} else if name == "" {
				return errors.New("a name cannot be empty")
			}
			return c.Doc.Do(edit.RenameBookmark(old, name))
		})
}

func bookmarkNames(s *Session) []string { return edit.BookmarkNames(s.Document()) }

func setBookmark(c *Call) error {
	name := strings.TrimSpace(c.Arg(0))
	if old, err := edit.FindName("bookmark", name, edit.BookmarkNames(c.Doc)); err == nil {
		name = old
	}
	for n := 1; name == ""; n++ {
		if _, taken := edit.Bookmarks(c.Doc)[strconv.Itoa(n)]; !taken {
			name = strconv.Itoa(n)
		}
	}
	v, _ := c.Window.Viewport()
	at := &v.Camera
	err := c.Doc.Do(edit.SetBookmark(name, component.Bookmark{
		Pivot: geom.RoundVec(at.Pivot), Yaw: geom.Round(at.Yaw), Pitch: geom.Round(at.Pitch), Distance: geom.Round(at.Distance), Ortho: at.Ortho,
	}))
	if err == nil && c.pressed {
		c.Log.Info("this view is bookmark " + name)
	}
	return err
}

func visitBookmark(c *Call, name string) error {
	camera := viewport.CameraAt(edit.Bookmarks(c.Doc)[name])
	if !camera.Valid() {
		return fmt.Errorf("bookmark %q is too near its pivot, or too far out, for the camera; set it again", name)
	}
	v, _ := c.Window.Viewport()
	v.Camera = camera
	c.Window.Aimed()
	return nil
}
