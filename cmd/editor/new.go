package main

import "plinth/project"

type newCommand struct {
	Dir    string `arg:"" help:"A new or empty folder."`
	Sample bool   `help:"Copy the sample project, in place of one empty scene."`
}

func (c *newCommand) Run() error {
	if c.Sample {
		return project.CreateSample(c.Dir)
	}
	return project.Create(c.Dir)
}
