package command

import "plinth/engine/renderable"

func init() {
	Register(Command{
		Name: "cutaway", Usage: "Y|off|up|down", Needs: needsViewport, Run: cutaway, countsItself: true,
		Help:     "Hides all that is above a height from you alone, in every view. Up and down go to the next storey, and take the working plane along.",
		Actions:  []Action{{"Cut away: A storey higher", "up", "up"}, {"Cut away: A storey lower", "down", "open"}, {"Cut away: Nothing", "off", "close"}},
		Complete: first(func(*Session) []string { return []string{"off", "up", "down"} }),
	})
	Register(Command{
		Name: "plan", Usage: "[on|off]", Needs: needsViewport, Ready: only3D, Actions: []Action{{"Plan", "", "plan"}},
		Help: "Looks from the top, orthographically, cut away above the storey. Off goes back to the view before.",
		Run: func(c *Call) error {
			v, _ := c.Window.Viewport()
			on, err := c.Switch(0, v.ShowsPlan())
			if err == nil {
				v.ShowPlan(on)
				c.Window.Aimed()
			}
			return err
		},
	})
}

func cutaway(c *Call) error {
	v, _ := c.Window.Viewport()
	way, err := c.Choice(0, "down", "off", "up")
	if err == nil && way == 1 {
		v.Cutaway = renderable.Cutaway{}
		return nil
	} else if flat := only3D(c.Session); flat != nil {
		return flat
	} else if err == nil {
		v.StepStorey(way == 2)
		return nil
	}
	n, err := c.Numbers(0, 1)
	if err == nil {
		v.Cutaway = renderable.Cutaway{On: true, Height: n[0]}
	}
	return err
}
