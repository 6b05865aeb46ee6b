package shell

import (
	"math/rand/v2"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/input"
)

var (
	randomKeys = strings.Fields("Q W E R Y X Z F H S G N L B O D A C U J M P T K I V [ ] ` 1 - Esc Esc Esc Esc Esc Enter Enter Tab Shift+Tab Up Down Left Right End PageUp Delete Backspace Space " +
		"F1 F2 F3 F5 F6 F7 Shift+F7 F8 Shift+H Shift+A Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+C Ctrl+X Ctrl+V Ctrl+D Ctrl+A Ctrl+G Ctrl+Shift+G Ctrl+P Ctrl+F Ctrl+S Keypad1 Keypad5 Keypad7")
	randomTexts   = []string{"0", "2", "1e15", "-1e15", "1e-300", "*=2", "a##b", "100%s", "Tür/2", "has:Light", "*"}
	randomNumbers = strings.Fields("0 0 1 1 2 3 -1 -2 0.5 7 45")
	commonLines   = []string{"setscene main", "setscene flat", "setscene fields", "editprefab Torch", "undo", "undo", "redo", "play", "stop", "stop", "keep --pose",
		"resetlayout", "resetkeys", "uiscale 0", "frame", "unhide", "tool move",
		"move 1 0.5 0", "rotate 0 30 45", "scale 1.5 1 -1", "duplicate", "delete", "group", "unparent", "add cube", "add actor", "place Torch", "place Pair", "apply", "revert", "unpack"}
)

// toolLines make what the tools work on.
var toolLines = []string{
	"room 0 0 4 0 4 4 0 4", "solid 0 0 3 0 0 3", "add box", "add walls", "add cylinder; carve Room", "face 0.2 9 0.2 0 -1 0", "extrude 1", "bevel 0.1", "opening door 2 0", "views 4", "views 1",
	"var keys 0", `rule {"on":"timer","seconds":0.1,"do":[{"do":"add","variable":"keys","value":"1"},{"do":"tween","field":"Transform.position","value":"1 1 1","seconds":0.2}]}`,
	"add timeline", "key Timeline Transform.position 1", "seek Timeline 0.5", "add agent", "add goal", "attach Pushable", "record run", "replay run", "rewind 0.1",
	"select has:Tilemap; newtileset", "select has:Tilemap; terrain rock box A1", "select has:Tilemap; painttiles rock 0 0 3 3", "selecttiles 0 0 2 2", "movetiles 1 0",
}

// projectLines change more than the current scene.
var projectLines = []string{
	"save", "save", "newscene cave", "duplicatescene", "renamescene cave", "renamescene main", "renamescene Torch", "deletescene", "startscene", "prefab Kit", "editprefab Kit",
	"action use F", "action use G", "action jump --reset", "material stone metallic 1", "material stone roughness 0.1", "editmaterial stone", "keep --all",
	"define Gate", "definefield Gate speed number", "definefield Hatch open bool", "undefine Gate", "undefine Hatch", "attach Gate", "importsetting crate scale 2",
	"moveasset stone.material kit/", "moveasset kit other", "moveasset crate.glb box", "moveasset Pair.prefab.json Two", "deleteasset tiles.png", "deleteasset kit",
	"deleteasset stone.material", "newmaterial stone", "newshader kit/glow", "newfolder kit", "restore 1", "restore 1 project.json",
}

// hand does random things to an editor. It keeps buttons down across other things, as a hand can.
type hand struct {
	*user
	*rand.Rand
}

func pick[T any](h hand, from []T) T { return from[h.IntN(len(from))] }

// somewhere is most often in a widget.
func (h hand) somewhere() geom.Vec2 {
	box := h.Screen
	if paths := h.paths(); len(paths) > 0 && h.IntN(8) > 0 {
		box = h.rect(pick(h, paths))
	}
	return geom.Vec2{box.X + h.Float64()*box.W, box.Y + h.Float64()*box.H}
}

// inView is most often at the selection, where the gizmo is.
func (h hand) inView() geom.Vec2 {
	at := geom.Vec2{h.Float64() * h.Panes.withMouse().Size[0], h.Float64() * h.Panes.withMouse().Size[1]}
	if d := h.Doc(); d != nil && len(d.Tops()) > 0 && h.IntN(3) > 0 {
		if pixel, ok := new(h.Viewport().View()).Project(d.MeanOrigin()); ok && pixel.Len() < 1e4 {
			at = pixel.Add(geom.Vec2{h.NormFloat64(), h.NormFloat64()}.Mul(20))
		}
	}
	return h.Panes.withMouse().Corner.Add(at).Mul(1 / h.Scale)
}

// line is any command, with arguments that the console offers, or else numbers.
func (h hand) line() string {
	c := pick(h, h.Session.Commands.All())
	if len(c.Actions) > 0 && h.IntN(2) == 0 {
		return c.Line(pick(h, c.Actions))
	}
	line := c.Name
	for _, word := range strings.Fields(c.Usage) {
		if strings.HasPrefix(word, "[") && h.IntN(2) == 0 {
			break
		}
		switch _, offered := h.Session.Complete(line + " "); {
		case strings.Contains(word, "--"):
			line += " " + strings.Trim(word, "[]")
		case len(offered) > 0:
			line += " " + pick(h, offered)
		case slices.Contains([]string{"NAME", "[NAME]"}, word):
			line += " " + command.Quote(pick(h, randomTexts))
		default:
			line += " " + pick(h, randomNumbers)
		}
	}
	return line
}

// setting gives some field of the selection a value, which may not suit it.
func (h hand) setting() string {
	if d := h.Doc(); d != nil {
		if types := d.Scene.At(d.Selection().Active).Types(); len(d.Tops()) > 0 {
			t := pick(h, types)
			if fields := t.Fields(); len(fields) > 0 {
				f := pick(h, fields)
				line := "set " + t.Name + "." + f.Name + " "
				if _, offered := h.Session.Complete(line); len(offered) > 0 {
					return line + pick(h, offered)
				}
				for range max(len(f.Fields), 1) {
					line += pick(h, randomNumbers) + " "
				}
				return line
			}
		}
	}
	return "set Fog.density " + pick(h, randomNumbers)
}

func (h hand) command(line string) {
	h.Run(line)
	h.events++
	h.send()
}

func (h hand) stumble() {
	button := input.Button(max(h.IntN(8)-5, 0))
	switch n := h.IntN(88); {
	case n < 12:
		h.clickAt(h.somewhere(), button)
	case n < 15:
		h.clickAt(h.inView(), button)
	case n < 16:
		h.doubleClick(h.somewhere())
	case n < 19:
		h.holding(input.Mods(h.IntN(8)), func() { h.drag(h.somewhere(), h.somewhere()) })
	case n < 23:
		h.drag(h.inView(), h.inView())
	case n < 24:
		h.pull(h.somewhere(), h.inView())
	case n < 25:
		h.pull(h.inView(), h.somewhere())
	case n < 28:
		for b := range input.Buttons {
			h.up(b)
		}
	case n < 29:
		h.grab(h.somewhere(), button)
	case n < 30:
		h.wheel(float64(h.IntN(21) - 10))
	case n < 32:
		h.write(pick(h, randomTexts))
	case n < 40:
		h.command(pick(h, commonLines))
	case n < 48:
		h.command(h.line())
	case n < 52:
		h.command(h.setting())
	case n < 60 && h.Doc() != nil && h.Doc().Scene.Len() > 0:
		h.command("select @" + h.Doc().Scene.At(pick(h, h.Doc().Scene.Subtree(nil, 0))).ID.String())
	case n < 61:
		h.resize(float64(640+h.IntN(1000)), float64(400+h.IntN(600)), 1)
	case n < 67:
		h.command(pick(h, projectLines))
	case n < 73:
		h.command(pick(h, toolLines))
	default:
		h.press(pick(h, randomKeys))
	}
}
