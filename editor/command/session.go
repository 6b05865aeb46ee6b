package command

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"time"

	"plinth/engine/audio"
	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/internal/console"
	"plinth/internal/logging"
	"plinth/internal/spelling"
	"plinth/project/edit"
	"plinth/project/workspace"
	"plinth/viewport"
)

// Window is what commands need of the editor's window.
type Window interface {
	// Viewport returns the current scene's viewport, and its top left in window pixels.
	Viewport() (*viewport.Viewport, geom.Vec2)
	// Aimed tells that a command has moved the viewport's camera.
	Aimed()
	// Present draws and swaps a frame, waits for the GPU, and tells of the viewport's last picture.
	Present() viewport.FrameStats
	Screenshot(file string, wholeWindow bool) error
	// AskForFile lets the user name a file to write, and then calls use, unless that is cancelled.
	AskForFile(title, suggested string, use func(file string) error) error
	// AskForFolder is the same for a folder, which may be one that the user makes there.
	AskForFolder(title string, use func(dir string) error) error
	// AskForProgram is the same for a program.
	AskForProgram(title string, use func(file string) error) error
	Clipboard() string
	SetClipboard(text string)
}

// Session is what commands run in.
type Session struct {
	Commands   Registry
	Workspace  *workspace.Workspace // nil on the start page
	Window     Window               // nil without a display
	Out        io.Writer            // where queries print
	Log        *slog.Logger
	Audio      *audio.Manager // without a display it has no device
	Audition   Audition       // or nil
	Settings   viewport.Settings
	Quitting   bool
	noScene    error // why there is no current scene
	clipboard  string
	auditionIn *workspace.Play // that was running when it began
	preview    **edit.Gesture  // where the command that runs leaves its edit open, or nil
	options    map[toolIn]schema.Data
	optionsOf  *workspace.Workspace // they may name its assets
	chosen     string               // the piece that was last clicked in the Assets panel
	chosenAt   int                  // the version of the selection then
	pressed    bool                 // the line that runs comes from the mouse or a key
	lastEnded  time.Time            // of a command
}

// NewSession returns a session with the registered commands, and no project.
func NewSession(out io.Writer, log *slog.Logger) *Session {
	return &Session{Commands: registered(), Out: out, Log: log, Audio: audio.New(nil, log), Settings: viewport.DefaultSettings()}
}

// Enter switches to a workspace and opens the scene of that name, or else its
// start scene. If that fails, so does every command that needs a scene, until another is opened.
func (s *Session) Enter(w *workspace.Workspace, scene string) error {
	s.Workspace, s.chosen, w.Audio = w, "", s.Audio
	s.Opened()
	if scene == "" {
		scene = w.Scenes.Start()
		if wanted := w.Scenes.WantedStart(); wanted != "" && scene != "" && !spelling.Same(wanted, scene) {
			s.Log.Warn(fmt.Sprintf("the start scene %q does not exist, so %q opens in its place; choose one with `startscene`", wanted, scene))
		}
	}
	if scene == "" {
		s.noScene = w.Scenes.New("main")
	} else {
		s.noScene = w.Switch(scene)
	}
	return s.noScene
}

// Opened tells what the user must know of a project that has just been opened, and converts its models that need it.
func (s *Session) Opened() {
	defer s.Workspace.Assets.Convert()
	if err := s.Workspace.Claim(); err != nil {
		s.Log.Warn(err.Error())
	} else if names, _ := s.Workspace.Recoverable(); names != nil && s.Window == nil { // the window has a banner for it
		s.Log.Warn("a process that died left unsaved edits of " + strings.Join(names, ", ") + "; `recover` brings them back, and `recover --discard` drops them")
	}
}

// Document returns the current scene, or nil.
func (s *Session) Document() *edit.Document {
	if s.Workspace == nil {
		return nil
	}
	return s.Workspace.Current
}

// Ready says why a command cannot run now, or is nil.
func (s *Session) Ready(c *Command) error {
	switch {
	case c.Needs&NeedsWindow != 0 && s.Window == nil:
		return fmt.Errorf("%s only works in the editor's window; use --script in place of exec", c.Name)
	case c.Needs&NeedsProject != 0 && s.Workspace == nil:
		return errors.New("no project is open")
	case c.Needs&needsScene != 0 && s.Document() == nil:
		return s.noScene
	case c.Needs&needsSelection != 0 && len(s.Document().Selection().Slots) == 0:
		return edit.ErrNoSelection
	case c.Ready != nil:
		return c.Ready(s)
	}
	return nil
}

// Offered says why a menu should not offer a command now, or is nil.
func (s *Session) Offered(c *Command) error {
	if err := s.Ready(c); err != nil || c.Useful == nil {
		return err
	}
	return c.Useful(s)
}

// Run runs the commands of one line, up to the first that fails or quits.
func (s *Session) Run(line string) error {
	for line != "" && !s.Quitting {
		var err error
		if line, err = s.Step(line); err != nil {
			return err
		}
	}
	return nil
}

// Step runs the first command of a line, and returns the rest.
func (s *Session) Step(line string) (rest string, err error) {
	words, rest, err := console.Cut(line)
	if err != nil || len(words) == 0 {
		return rest, err
	}
	return rest, s.Guard(func() error {
		// No file event need have arrived. But an undo is meant for the step before, not for a pull that comes with it.
		if s.Workspace != nil && !strings.EqualFold(words[0].Text, "undo") {
			s.Workspace.FollowFiles()
		}
		return s.withAssets(func() error { return s.call(words) })
	})
}

// Guard turns a panic of run into an error, and takes back the transaction that it left open.
func (s *Session) Guard(run func() error) error {
	err := logging.Catch(run)
	fault, ok := errors.AsType[*logging.Panic](err)
	if !ok {
		return err
	}
	text := "; this is a fault in the program, and what it was doing has been taken back"
	if w := s.Workspace; w != nil {
		_ = logging.Catch(func() error { // a second panic has the same cause
			w.RecoverFromPanic()
			return nil
		})
		if !w.ReadOnly() && w.Project.WriteUserFile(panicFile, fault.Stack) == nil {
			text += "; the details are in .plinth/" + panicFile
		}
	}
	return fmt.Errorf("%w%s", fault, text)
}

const panicFile = "panic.txt"

func (s *Session) call(words []console.Word) error {
	c, err := s.Commands.Find(words[0].Text)
	if err != nil {
		return err
	}
	call := &Call{Session: s, Doc: s.Document(), command: c, words: words[1:]}
	for _, w := range call.words {
		if flag := strings.ToLower(w.Text); !w.Quoted && strings.HasPrefix(flag, "--") && strings.Contains(c.Usage, "["+flag+"]") {
			call.flags = append(call.flags, flag)
		} else {
			call.Args = append(call.Args, w.Text)
		}
	}
	if err := s.Ready(c); err != nil {
		return err
	}
	if err := c.spec().CheckCount(len(call.Args), c.countsItself); err != nil {
		return err
	}
	err = c.Run(call)
	if d := s.Document(); d != nil {
		d.ShowOverlay()
	}
	return err
}

// Call is one run of a command.
type Call struct {
	*Session
	Doc  *edit.Document // the current scene, if there is one
	Args []string       // without their quotes, and without the flags that Usage names

	command *Command
	words   []console.Word
	flags   []string
}

// Arg returns an argument, or "" if it was left out.
func (c *Call) Arg(i int) string {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return ""
}

// Flag reports whether a flag such as "--add" was given.
func (c *Call) Flag(name string) bool { return slices.Contains(c.flags, name) }

// Numbers reads the arguments from the i-th on as count numbers.
func (c *Call) Numbers(i, count int) ([]float64, error) {
	numbers, err := schema.ParseNumbers(strings.Join(c.Args[min(i, len(c.Args)):], " "), count)
	for _, x := range numbers {
		if x < -schema.Limit || x > schema.Limit {
			err = fmt.Errorf("%g is too large: numbers must lie between -%g and %g", x, schema.Limit, schema.Limit)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%w; %w", err, c.command.usageError())
	}
	return numbers, nil
}

// Switch reads the i-th argument as on or off; if it was left out, it is the opposite of now.
func (c *Call) Switch(i int, now bool) (bool, error) {
	if i >= len(c.Args) {
		return !now, nil
	}
	on, err := schema.ParseBool(c.Args[i])
	if err != nil {
		return now, c.command.usageError()
	}
	return on, nil
}

// Choice returns the place of the i-th argument among choices, in any letter case.
func (c *Call) Choice(i int, choices ...string) (int, error) {
	for n, choice := range choices {
		if strings.EqualFold(choice, c.Arg(i)) {
			return n, nil
		}
	}
	return 0, fmt.Errorf("%q is not one of %s", c.Arg(i), strings.Join(choices, ", "))
}

// Print writes one line of a query's answer.
func (c *Call) Print(line string) error {
	_, err := io.WriteString(c.Out, line+"\n")
	return err
}

func (s *Session) setClipboard(text string) {
	s.clipboard = text
	if s.Window != nil {
		s.Window.SetClipboard(text)
	}
}

func (s *Session) getClipboard() string {
	if s.Window != nil {
		return s.Window.Clipboard()
	}
	return s.clipboard
}
