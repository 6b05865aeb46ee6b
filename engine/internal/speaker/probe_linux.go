package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void keepQuiet(const char *file, int line, const char *function, int err, const char *format, ...) {}

static int tryDefault(void) {
	snd_lib_error_set_handler(keepQuiet);
	snd_pcm_t *pcm;
	int err = snd_pcm_open(&pcm, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
	if (err >= 0) snd_pcm_close(pcm);
	return err;
}
*/
import "C"

import "fmt"

// probe stops ALSA from printing, and says why its default device does not open. Left to itself, oto would
// wait for one that is busy, or go on to every other, some of which print through libraries of their own.
func probe() error {
	if code := C.tryDefault(); code < 0 {
		return fmt.Errorf("ALSA cannot open its default device (%s)", C.GoString(C.snd_strerror(code)))
	}
	return nil
}
