package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/audio"
	"plinth/engine/geom"
	"plinth/engine/plugins/sound"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// NewSound returns an entity that plays a sound, named for its file if name is empty.
func NewSound(assets *asset.Library, id asset.ID, name string) (*scene.Entity, error) {
	if _, err := assets.Sound(id); err != nil && !errors.Is(err, asset.ErrLoading) {
		return nil, err
	}
	e, source := scene.NewEntity(cmp.Or(name, asset.Stem(assets.Path(id)))), sound.Type.New().(*sound.AudioSource)
	source.Sound = id
	e.Set(sound.Type, source)
	return e, nil
}

// audition is what the designer listens to outside the level: a file, or selected AudioSources.
type audition struct {
	file  asset.ID
	voice *audio.Voice // of the file, or nil

	of      *world.World // or nil
	group   *audio.Group
	player  *sound.Player
	sources []scene.Slot
}

// ListenToFile plays a sound once, as it is, in place of any other preview. The library need not keep it.
func (w *Workspace) ListenToFile(f asset.File) error {
	if f.Kind != asset.SoundKind {
		return fmt.Errorf("%s is no sound", f.Path)
	}
	var reading asset.Reading
	read, reader := make(chan asset.Reading, 1), w.Project.Assets.Reader()
	go func() { read <- reader.Read(f, asset.Reading{}) }()
	if err := w.wait("Loading the sound", func(ctx context.Context, _ func(int, int)) error {
		select {
		case reading = <-read:
			return reading.Err
		case <-ctx.Done():
			return ctx.Err()
		}
	}); err != nil {
		return err
	}
	w.StopPreview()
	w.audition = audition{file: f.ID, voice: w.Audio.NewGroup().Play(reading.Value.(*asset.Sound), audio.Settings{Volume: 1, Pitch: 1})}
	return nil
}

// HeardFile returns the sound that ListenToFile is still playing, or "".
func (w *Workspace) HeardFile() asset.ID {
	if a := &w.audition; a.voice != nil && a.voice.Playing() {
		return a.file
	}
	return ""
}

// ListenToSelection plays the selected AudioSources from their beginnings. During play they
// are the level's own; otherwise they are a preview, for a camera, that lasts while they are selected.
func (w *Workspace) ListenToSelection(camera geom.Affine) error {
	d := w.Current
	slots, err := d.selectedSounds()
	if err != nil {
		return err
	}
	if w.StopPreview(); w.play == nil {
		group := w.Audio.NewGroup()
		w.audition = audition{of: d.World, group: group, sources: slots, player: sound.NewPlayer(d.World, group, func(_ scene.Slot, err error) { w.log.Warn(err.Error()) })}
	}
	for _, slot := range slots {
		w.Sounds().Play(slot)
	}
	w.FollowSounds(camera)
	w.Sounds().Follow()
	return nil
}

// selectedSounds returns the selected entities that have something to play, of which there is at least one.
func (d *Document) selectedSounds() (slots []scene.Slot, err error) {
	err = ErrNoSelection
	for _, slot := range d.selection.Slots {
		e := d.Scene.At(slot)
		if source := scene.Get[sound.AudioSource](e); source == nil {
			err = fmt.Errorf("%s has no AudioSource", e.Name)
		} else if source.Sound == "" {
			err = fmt.Errorf("the AudioSource of %s has no sound; choose one, or drag one from the Assets panel", e.Name)
		} else if _, err = d.World.Assets.Sound(source.Sound); err == nil || errors.Is(err, asset.ErrLoading) {
			slots = append(slots, slot)
		}
	}
	if slots != nil {
		return slots, nil
	}
	return nil, err
}

// Sounds returns what plays the current scene's AudioSources, in the running level or as a preview; or nil.
func (w *Workspace) Sounds() *sound.Player {
	if w.play != nil {
		return sound.PlayerOf(w.play.Level)
	} else if w.audition.of == w.Current.World {
		return w.audition.player
	}
	return nil
}

// StopPreview ends what was begun by ListenToFile, or outside play by ListenToSelection.
func (w *Workspace) StopPreview() {
	if a := &w.audition; a.voice != nil {
		a.voice.Stop()
	} else if a.player != nil {
		a.player.StopAll()
	}
	w.audition = audition{}
}

// FollowSounds brings a preview in line with the scene, and makes the editor's camera the listener unless a
// running level has its own. Call it for each frame. It reports whether a preview is still playing.
func (w *Workspace) FollowSounds(camera geom.Affine) (previewing bool) {
	if p := w.play; p != nil {
		if _, own := p.Level.View(geom.Vec2{1, 1}); !own {
			p.Level.Sound.Group.Listen(camera)
		}
	}
	a := &w.audition
	if a.of == w.Current.World {
		for _, slot := range a.sources {
			if !w.Current.Selected(slot) {
				a.player.Stop(slot)
			}
		}
		a.group.Listen(camera)
		a.player.Follow()
		previewing = slices.ContainsFunc(a.sources, a.player.Playing)
	}
	if previewing = previewing || w.HeardFile() != ""; !previewing {
		w.StopPreview()
	}
	return previewing
}
