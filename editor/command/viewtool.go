package command

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
	"plinth/viewport"
)

// Tool describes something that takes the left button in the viewport. It gets a
// button there, a key, a strip for its options, and the commands `tool NAME` and `option NAME`.
type Tool struct {
	Name  string // in the console: stamp
	Title string // of its button: Stamp tool
	Icon  string
	Key   string // by default, as settings spell it: Shift+B
	Help  string // a sentence, for its button's tooltip
	Order int    // of the buttons, from the top
	// Unlisted leaves out its button, for one that is picked up from the inspector.
	Unlisted bool
	// Only3D leaves it out in a 2D scene.
	Only3D bool

	options *schema.Type
	take    func(*Call, schema.Data) (viewport.Tool, error)
}

var viewTools []*Tool

// RegisterTool adds a tool. Call it at start-up. O is a struct, tagged as components
// are, of bools, numbers, choices, vectors, assets and text; text with the tag
// asset:"piece" names a model or a prefab. Take makes the tool each time that it is picked
// up, and finds what follows its name from c.Args[1] on. The options are the session's, and change under the tool.
func RegisterTool[O any](t Tool, defaults O, take func(c *Call, options *O) (viewport.Tool, error)) {
	if slices.Contains(toolNames(nil), t.Name) {
		panic("command: the tool " + t.Name + " is registered twice")
	}
	t.options = schema.Describe(t.Name, defaults)
	t.take = func(c *Call, options schema.Data) (viewport.Tool, error) { return take(c, options.(*O)) }
	viewTools = append(viewTools, &t)
	slices.SortStableFunc(viewTools, func(a, b *Tool) int { return a.Order - b.Order })
}

// Tools returns the registered tools in order. The caller must not change them.
func Tools() []*Tool { return viewTools }

// FindTool looks a registered tool up in any letter case.
func FindTool(name string) (*Tool, error) {
	for _, t := range viewTools {
		if strings.EqualFold(t.Name, name) {
			return t, nil
		}
	}
	return nil, fmt.Errorf("there is no tool %q; did you mean %q?", name, spelling.Nearest(name, toolNames(nil)))
}

// Options describes the tool's options.
func (t *Tool) Options() *schema.Type { return t.options }

// Options returns a tool's options, as they are now. 2D scenes have their own.
func (s *Session) Options(t *Tool) schema.Data {
	if s.options == nil || s.optionsOf != s.Workspace {
		s.options, s.optionsOf = map[toolIn]schema.Data{}, s.Workspace
	}
	in := toolIn{t, s.Document() != nil && s.Document().World.Is2D()}
	if s.options[in] == nil {
		s.options[in] = t.options.New()
		if defaulter, ok := s.options[in].(component.Defaulter); ok && s.Document() != nil {
			defaulter.SetDefaults(s.Document().World.Context(scene.Root))
		}
	}
	return s.options[in]
}

// toolIn is a tool in 2D scenes, or in the others.
type toolIn struct {
	tool *Tool
	is2D bool
}

var gizmoTools = []viewport.Gizmo{viewport.SelectTool, viewport.MoveTool, viewport.RotateTool, viewport.ScaleTool, viewport.RectTool}

func toolNames(*Session) (names []string) {
	for _, gizmo := range gizmoTools {
		names = append(names, string(gizmo))
	}
	for _, t := range viewTools {
		names = append(names, t.Name)
	}
	return names
}

func toolActions() (actions []Action) {
	for _, gizmo := range gizmoTools {
		name := string(gizmo)
		actions = append(actions, Action{strings.ToUpper(name[:1]) + name[1:] + " tool", name, name})
	}
	for _, t := range viewTools {
		actions = append(actions, Action{t.Title, t.Name, t.Icon})
	}
	return actions
}

func init() {
	Register(Command{
		Name: "tool", Usage: "NAME [WITH]", Needs: needsViewport, Complete: completeTool, Run: chooseTool, moreActions: toolActions,
		Help: "Chooses the gizmo (select, move, rotate, scale, or in a 2D scene rect), or picks up one of the tools at the viewport's left edge.",
	})
	Register(Command{
		Name: "option", Usage: "TOOL [FIELD [VALUE...]]", Needs: NeedsScene, Run: option, Complete: completeOption,
		Help: "Sets one of a tool's options. Without a value it prints that option, or all of them, as JSON.",
	})
}

func completeTool(s *Session, args []string, _ string) []string {
	if len(args) == 0 {
		return toolNames(s)
	}
	return s.Pieces()
}

func chooseTool(c *Call) error {
	v, _ := c.Window.Viewport()
	for _, gizmo := range gizmoTools {
		if strings.EqualFold(string(gizmo), c.Args[0]) {
			if gizmo == viewport.RectTool && !v.Is2D() {
				return only2D(c.Session)
			}
			v.ClearTool()
			*v.GizmoTool() = gizmo
			return nil
		}
	}
	t, err := FindTool(c.Args[0])
	if err != nil {
		return err
	}
	held, err := t.take(c, c.Options(t))
	if err == nil {
		v.SetTool(t.Name, held)
		c.Window.Aimed()
	}
	return err
}

func (t *Tool) path(field string) (schema.Path, error) {
	return schema.NewSet(t.options).ParsePath(strings.TrimSuffix(t.Name+"."+field, "."))
}

func option(c *Call) error {
	t, err := FindTool(c.Args[0])
	if err != nil {
		return err
	}
	p, err := t.path(c.Arg(1))
	if err != nil {
		return err
	}
	if len(c.Args) < 3 {
		v, err := p.Get(c.Options(t))
		if err != nil {
			return err
		}
		return c.Print(string(v.AppendJSON(nil, c.Doc.Names())))
	}
	v, err := c.value(p, 2)
	if err == nil && p.Field.Wants == PieceKind && p.Field.Kind == schema.Text && v.Text() != "" {
		_, err = c.pieceOrKind(v.Text())
	}
	if err != nil {
		return err
	}
	return p.Set(c.Options(t), v)
}

// PieceKind is the asset tag of an option that names a model or a prefab.
const PieceKind = "piece"

// ChoosePiece gives a model or a prefab to the tool in hand, if that takes one. Otherwise the
// next such tool that is picked up takes it, unless something is selected meanwhile.
func (s *Session) ChoosePiece(name string) error {
	s.chosen, s.chosenAt = name, s.Document().Version()[1]
	v, _ := s.Window.Viewport()
	if _, held := v.Tool(); held != "" {
		t, _ := FindTool(held) // it was picked up by that name
		if _, err := t.path(PieceKind); err == nil {
			return s.Press("option " + t.Name + " " + PieceKind + " " + Quote(name))
		}
	}
	return nil
}

// pieceToTake returns the name of the piece that a tool is picked up with, or "".
func (c *Call) pieceToTake() string {
	if c.Arg(1) == "" && c.chosenAt == c.Doc.Version()[1] {
		return c.chosen
	}
	return c.Arg(1)
}

// Pieces lists the prefabs' names and the models' paths, and in a 2D scene the images'.
func (s *Session) Pieces() []string {
	names := prefabNames(s)
	for _, f := range s.Workspace.Project.Assets.Files() {
		if f.Kind == asset.ModelKind || f.Kind == asset.ImageKind && s.Document() != nil && s.Document().World.Is2D() {
			names = append(names, f.Path)
		}
	}
	return names
}

func completeOption(s *Session, args []string, _ string) (names []string) {
	if len(args) == 0 {
		return toolNames(s)[len(gizmoTools):]
	}
	t, err := FindTool(args[0])
	if err != nil {
		return nil
	}
	for _, f := range t.options.Fields() {
		switch {
		case len(args) == 1:
			names = append(names, f.Name)
		case !strings.EqualFold(f.Name, args[1]):
		case f.Wants != "":
			return s.Pieces()
		default:
			return slices.Clone(f.Choices)
		}
	}
	return names
}
