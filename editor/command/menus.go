package command

// MenuItem runs a command line from the end of one of the window's menus.
type MenuItem struct {
	Menu    string              // File, Edit, Add, Arrange, Blockout, Scene, Play, View or Help
	Line    string              // or "-" for a line between items
	Title   string              // by default, that of the line's Action
	Checked func(*Session) bool // may be nil
}

var menuItems []MenuItem

// RegisterMenuItem adds one. Call it at start-up.
func RegisterMenuItem(item MenuItem) { menuItems = append(menuItems, item) }

// MenuItems lists them in that order. The caller must not change them.
func MenuItems() []MenuItem { return menuItems }
