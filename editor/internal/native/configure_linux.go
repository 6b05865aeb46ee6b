package native

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static gboolean configure(gpointer data) {
	gchar **texts = data;
	GList *windows = gtk_window_list_toplevels();
	for (GList *w = windows; w; w = w->next) {
		if (GTK_IS_FILE_CHOOSER_DIALOG(w->data)) {
			gtk_window_set_title(GTK_WINDOW(w->data), texts[0]);
			if (gtk_file_chooser_get_action(w->data) == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER) {
				gtk_file_chooser_set_current_folder(w->data, texts[1]);
			}
		}
	}
	g_list_free(windows);
	g_strfreev(texts);
	return G_SOURCE_REMOVE;
}

static void configureNext(_GoString_ title, _GoString_ dir) {
	gchar **texts = g_new0(gchar *, 3);
	texts[0] = g_strndup(_GoStringPtr(title), _GoStringLen(title));
	texts[1] = g_strndup(_GoStringPtr(dir), _GoStringLen(dir));
	g_idle_add_full(G_PRIORITY_HIGH, configure, texts, NULL);
}

static void dismiss(void) {
	GdkDisplay *display = gdk_display_get_default();
	if (display) {
		gdk_display_sync(display);
	}
}
*/
import "C"

// configureNext gives the next dialog its title and folder, which package dialog
// drops on Linux. A folder dialog without one opens on "Recent", where GTK
// does not accept a typed path.
func configureNext(r Request) { C.configureNext(r.Title, r.Dir) }

// dismiss takes a closed dialog off the screen. Package dialog can leave that request unsent, and GTK does not run between dialogs.
func dismiss() { C.dismiss() }
