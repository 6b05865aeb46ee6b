package ui

// widgetPaths names each widget, and knows where it shows.
type widgetPaths struct {
	path          string
	widgets, last map[string]Rect // by path: of this frame and the one before
	clip          Rect
}

// Scope adds a name to the paths of the widgets in body.
func (w *widgetPaths) Scope(name string, body func()) {
	outer := w.path
	w.path += name + "/"
	body()
	w.path = outer
}

// Unscoped runs body outside all scopes.
func (w *widgetPaths) Unscoped(body func()) {
	outer := w.path
	w.path = ""
	body()
	w.path = outer
}

// Widgets returns where the last frame showed each widget, by path.
func (w *widgetPaths) Widgets() map[string]Rect { return w.widgets }

// record records where a widget is, and returns its path. Of widgets that share a path, the first counts.
func (w *widgetPaths) record(name string, r Rect) string {
	path := w.path + name
	if _, taken := w.widgets[path]; !taken {
		r = r.Intersect(w.clip)
		if r.W > 0 && r.H > 0 {
			w.widgets[path] = r
		}
	}
	return path
}
