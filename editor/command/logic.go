package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/action"
	"plinth/engine/rules"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "var", Usage: "NAME [VALUE...]", Needs: NeedsProject, Run: setOrPrintVariable, Complete: first(variableNames),
		Help: "Declares a variable of the project with its first value (a number, true or false, or text), or prints it as JSON. During play it is the running value.",
	})
	Register(Command{
		Name: "unvar", Usage: "NAME", Needs: NeedsProject, Complete: first(variableNames), Help: "Removes a variable of the project.",
		Run: func(c *Call) error { return c.Workspace.Variables.Remove(c.Args[0]) },
	})
	Register(Command{
		Name: "vars", Needs: NeedsProject, Help: "Lists the project's variables, each with its value.",
		Run: func(c *Call) error {
			lines := variableNames(c.Session)
			for i, name := range lines {
				v, _ := c.Workspace.Variables.Table().Get(name)
				lines[i] += " " + v.JSON()
			}
			return c.printAll(lines)
		},
	})
	Register(Command{
		Name: "rule", Usage: "JSON...", Needs: NeedsSelection, Run: addRule,
		Help: `Adds a rule to each selected entity: {"on":EVENT,"if":CONDITION,"do":[ACTION,...]}. "if" may be left out.`,
	})
	Register(Command{
		Name: "send", Usage: "NAME...", Needs: NeedsSelection, Ready: playing, Run: send, Help: "During play, sends a message to the selection.",
	})
	Register(Command{
		Name: "fired", Needs: NeedsProject, Run: printLog, Help: "Lists what has fired in this play, or in the last, and why.",
	})
	RegisterButtons(rules.Type, messageButtons)
}

// messageButtons has one for each message that the active entity waits for, during play.
func messageButtons(s *Session) (buttons []Button) {
	d := s.Document()
	all := scene.Get[rules.Rules](d.Scene.At(d.Selection().Active))
	if all == nil || !d.Running() {
		return nil
	}
	for _, key := range all.Keys() {
		name := strings.TrimSpace(all.Rules[key].Name)
		b := Button{Line: "send " + Quote(name), Label: fmt.Sprintf("Send %.20s", name), Icon: "play", Tip: "Give it this message now"}
		if all.Rules[key].On == action.Message && name != "" && !slices.Contains(buttons, b) {
			buttons = append(buttons, b)
		}
	}
	return buttons
}

func variableNames(s *Session) []string { return s.Workspace.Variables.Table().Names() }

func setOrPrintVariable(c *Call) error {
	name, text := c.Args[0], strings.Join(c.Args[1:], " ")
	if len(c.Args) == 1 {
		v, ok := c.Workspace.Variables.Table().Get(name)
		if !ok {
			return &variable.MissingError{Name: name}
		}
		return c.Print(v.JSON())
	}
	if c.words[1].Quoted && !c.words[1].JSON {
		return c.Workspace.Variables.Set(name, variable.OfText(text))
	}
	return c.Workspace.Variables.Set(name, variable.Parse(text))
}

func addRule(c *Call) error {
	if !c.words[0].JSON {
		return errors.New(`that is not valid JSON; a rule is written as {"on":"use","if":"keys >= 3","do":[{"do":"hide"}]}`)
	}
	v, err := rules.Path.Entry("new").Parse(c.Args[0], c.Doc.Names())
	if err != nil {
		return errors.New(strings.Replace(err.Error(), "Rules.rules.new", "rule", 1))
	}
	var members map[string]jsontext.Value
	if json.Unmarshal([]byte(strings.ToLower(c.Args[0])), &members) == nil && members["on"] == nil {
		return errors.New(`the rule needs "on", which is ` + v.Field.Member("on").Expects())
	}
	rule, _ := schema.As[rules.Rule](v)
	if err := rule.CheckForm(); err != nil {
		return fmt.Errorf("the rule cannot work: %w", err)
	}
	return c.Doc.Do(edit.AddRule(rule))
}

func send(c *Call) error {
	name := strings.Join(c.Args, " ")
	var to []scene.ID
	for _, slot := range c.Doc.Selection().Slots {
		if !action.Hears(c.Doc.World.Context(slot), name) {
			c.Log.Warn(fmt.Sprintf("%s has no rule or script for the message %q", c.Doc.Scene.At(slot).Name, name))
		}
		to = append(to, c.Doc.Scene.At(slot).ID)
	}
	return c.Workspace.Playing().Send(to, name)
}

func printLog(c *Call) error {
	var lines []string
	log := c.Workspace.Variables.Log()
	for i := log.Len() - 1; i >= 0; i-- {
		e := log.Latest(i)
		lines = append(lines, fmt.Sprintf("%.2f s  %s  %s", e.Seconds, e.Name, e.Text()))
	}
	return c.printAll(lines)
}
