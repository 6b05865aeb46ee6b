package command

import "context"

func init() {
	Register(Command{
		Name: "setup-git", Usage: "[--init]",
		Help:  "Registers the merge and diff drivers in the project's repository; with --init, a project that is in none becomes one. It writes at once and is not undone.",
		Needs: NeedsProject, Actions: []Action{{"Set up git", "--init", "branch"}},
		Run: func(c *Call) error {
			err := c.Workspace.Project.SetupGit(context.Background(), c.Flag("--init"))
			if err == nil {
				c.Log.Info("Git now merges and compares this project's scenes by entity and field")
			}
			return err
		},
	})
	Register(Command{
		Name: "compare", Usage: "[on|off]", Needs: NeedsScene,
		Help:    "Marks what has changed since the last commit, in the scene tree and the viewport. On again reads the commit again.",
		Actions: []Action{{"Changes since the last commit", "", "branch"}},
		Run: func(c *Call) error {
			on, err := c.Switch(0, c.Doc.Changes() != nil)
			if err == nil && on {
				return c.Workspace.Compare(c.Doc)
			} else if err == nil {
				c.Doc.StopComparing()
			}
			return err
		},
	})
	Register(Command{
		Name: "changes", Help: "Prints what has changed in the current scene since the last commit, unsaved edits included, as `plinth diff` does.", Needs: NeedsScene,
		Run: func(c *Call) error {
			if c.Doc.Changes() == nil {
				defer c.Doc.StopComparing()
			}
			if err := c.Workspace.Compare(c.Doc); err != nil {
				return err
			}
			var lines []string
			for _, id := range c.Doc.Changes().List() {
				lines = append(lines, c.Doc.Changes().Describe(id)...)
			}
			return c.printAll(lines)
		},
	})
}
