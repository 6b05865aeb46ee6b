package command

import "plinth/project/workspace"

func init() {
	Register(Command{
		Name: "converter", Usage: "blender|assimp [PATH]", Run: converter, Complete: first(func(*Session) []string { return workspace.Converters() }),
		Help: `Prints where the program is that converts FBX, DAE and .blend files, or remembers that for you. With the path "" it is looked for again.`,
	})
}

func converter(c *Call) error {
	i, err := c.Choice(0, workspace.Converters()...)
	if err != nil {
		return err
	}
	program := workspace.Converters()[i]
	if len(c.Args) == 1 {
		path, err := workspace.FindConverter(program)
		if err != nil {
			return err
		}
		return c.Print(path)
	}
	if err := workspace.SetConverter(program, c.Args[1]); err != nil || c.Workspace == nil {
		return err
	}
	c.Workspace.Assets.RetryConversions()
	return nil
}
