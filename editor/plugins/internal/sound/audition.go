package sound

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/audio"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/plugins/sound"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// fileAudition plays a sound once, as it is.
type fileAudition struct {
	id    asset.ID
	voice *audio.Voice
}

func (a fileAudition) Asset() asset.ID {
	if a.voice.Playing() {
		return a.id
	}
	return ""
}

func (a fileAudition) Follow(*command.Session, geom.Affine) bool { return a.voice.Playing() }
func (a fileAudition) Stop()                                     { a.voice.Stop() }

// listenToFile does not make the library keep the sound.
func listenToFile(s *command.Session, f asset.File) error {
	var reading asset.Reading
	reader := s.Workspace.Project.Assets.Reader()
	read := job.Start(func(context.Context, func(int, int)) error {
		reading = reader.Read(f, asset.Reading{})
		return reading.Err
	}, nil)
	if err := s.Workspace.Wait("Loading the sound", func(ctx context.Context, _ func(int, int)) error {
		select {
		case <-read.Done():
			return read.Wait()
		case <-ctx.Done():
			return ctx.Err()
		}
	}); err != nil {
		return err
	}
	s.SetAudition(fileAudition{f.ID, s.Audio.NewGroup().Play(reading.Value.(*asset.Sound), audio.Settings{Volume: 1, Pitch: 1})})
	return nil
}

// sourceAudition plays AudioSources outside play, for as long as they are selected.
type sourceAudition struct {
	doc     *edit.Document
	group   *audio.Group
	player  *sound.Player
	sources []scene.Slot
}

func (*sourceAudition) Asset() asset.ID { return "" }
func (a *sourceAudition) Stop()         { a.player.StopAll() }

func (a *sourceAudition) Follow(s *command.Session, camera geom.Affine) bool {
	if s.Document() != a.doc {
		return false
	}
	for _, slot := range a.sources {
		if !a.doc.Selected(slot) {
			a.player.Stop(slot)
		}
	}
	a.group.Listen(camera)
	a.player.Follow()
	return slices.ContainsFunc(a.sources, a.player.Playing)
}

// playSelection plays the selected AudioSources from their beginnings: the running level's own, or else as an audition.
func playSelection(s *command.Session, camera geom.Affine) error {
	d := s.Document()
	slots, err := selectedSounds(d)
	if err != nil {
		return err
	}
	s.SetAudition(nil)
	if s.Workspace.Playing() == nil {
		group := s.Audio.NewGroup()
		s.SetAudition(&sourceAudition{d, group, sound.NewPlayer(d.World, group, func(_ scene.Slot, err error) { s.Log.Warn(err.Error()) }), slots})
	}
	player := playerOf(s)
	for _, slot := range slots {
		player.Play(slot)
	}
	s.FollowSounds(camera)
	player.Follow()
	return nil
}

// selectedSounds returns the selected entities that have something to play, of which there is at least one.
func selectedSounds(d *edit.Document) (slots []scene.Slot, err error) {
	err = edit.ErrNoSelection
	for _, slot := range d.Selection().Slots {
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

// playerOf returns what plays the current scene's AudioSources, in the running level or as an audition; or nil.
func playerOf(s *command.Session) *sound.Player {
	if p := s.Workspace.Playing(); p != nil {
		return sound.PlayerOf(p.Level)
	}
	if a, ok := s.Audition.(*sourceAudition); ok && a.doc == s.Document() {
		return a.player
	}
	return nil
}
