package command

import "fmt"

func init() {
	Register(Command{
		Name: "import", Usage: "FILE...", Needs: NeedsProject, Run: importFiles,
		Help: "Copies files or folders, with all that they refer to, under assets/, and prints their paths there. It writes at once and is not undone.",
	})
	Register(Command{
		Name: "importscene", Usage: "FILE [--units N]", Needs: NeedsScene, Run: importScene,
		Help: "Makes a scene of a Quake .map or a Tiled map, or one for each level of an .ldtk, and imports what they refer to. N units are a metre: by default 32, or in 2D one cell. It prints their names, and switches to the first.",
	})
	Register(Command{
		Name: "reimport", Usage: "ASSET FILE", Needs: NeedsProject, Complete: first(assetPaths),
		Help: "Replaces an asset, and the files that it uses, by a newer file. Every reference stays. It writes at once, and so does undoing it.",
		Run: func(c *Call) error {
			f, err := c.assetFile()
			if err != nil {
				return err
			}
			return c.Workspace.Assets.Reimport(f.ID, c.Args[1])
		},
	})
}

func importFiles(c *Call) error {
	plan, err := c.Workspace.Assets.PlanImport(c.Args)
	if err != nil {
		return err
	}
	report, err := c.Workspace.Assets.Import(plan)
	if err != nil {
		return err
	}
	report.Warn(c.Log)
	for _, change := range report.Changes {
		c.Log.Info(change)
	}
	for _, r := range report.Resizes {
		c.Log.Info(fmt.Sprintf("%s; `importsetting %s scale %g` fixes that", r, Quote(r.Path), r.Scale))
	}
	if len(plan.Updates) > 0 {
		first, others := plan.Updates[0], ""
		if len(plan.Updates) > 1 {
			others = fmt.Sprintf(", and likewise %d more", len(plan.Updates)-1)
		}
		c.Log.Warn(fmt.Sprintf("the project already had %s%s, so this is a second asset; if it is a newer version, use `reimport %s %s` in place of import",
			first.Asset, others, Quote(first.Asset), Quote(first.File)))
	}
	return c.printAll(report.Paths)
}

func importScene(c *Call) error {
	var units float64
	if err := c.NumberFlags(1, 1, NumberFlag{"--units", 0.001, 1e6, &units}); err != nil {
		return err
	}
	names, err := c.Workspace.Scenes.Import(c.Args[0], units)
	if err != nil {
		return err
	}
	return c.printAll(names)
}
