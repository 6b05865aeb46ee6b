package sound

import (
	"errors"
	"iter"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/audio"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Player plays the AudioSources of a World that it is told to, and keeps their sounds in line with
// it. A running level has one, and so has a preview. Call it between steps, on the World's goroutine.
type Player struct {
	world  *world.World
	group  *audio.Group
	warn   func(scene.Slot, error)
	tracks []*track // in the order in which they were first played
	bySlot map[scene.Slot]*track
	warned map[asset.ID]string // what was last said of each
}

// track is what a Player knows of one AudioSource.
type track struct {
	slot     scene.Slot
	voice    *audio.Voice // nil until its sound is there, and once it is stopped
	waiting  bool         // for its sound
	failed   bool         // that will not come as things are
	settings audio.Settings

	id      asset.ID
	sound   *asset.Sound // or nil
	version int          // of the library, when that was looked up; or -1
}

// NewPlayer returns one that plays nothing yet. It tells warn, once for each, of sounds that cannot be played.
func NewPlayer(w *world.World, group *audio.Group, warn func(scene.Slot, error)) *Player {
	return &Player{world: w, group: group, warn: warn, bySlot: map[scene.Slot]*track{}, warned: map[asset.ID]string{}}
}

// Play makes an entity's AudioSource play from its beginning, at the next Follow, or as soon after as its sound is there.
func (p *Player) Play(slot scene.Slot) {
	t := p.bySlot[slot]
	if t == nil {
		t = &track{slot: slot}
		p.tracks, p.bySlot[slot] = append(p.tracks, t), t
	}
	t.stop()
	t.waiting = true
}

// Stop ends an entity's sound, if it has one.
func (p *Player) Stop(slot scene.Slot) {
	if t := p.bySlot[slot]; t != nil {
		t.stop()
	}
}

// StopAll ends every sound of its group.
func (p *Player) StopAll() {
	p.group.Stop()
	clear(p.bySlot)
	p.tracks = nil
}

// Playing reports whether an entity's sound is playing, or is about to.
func (p *Player) Playing(slot scene.Slot) bool {
	t := p.bySlot[slot]
	return t != nil && (t.waiting && !t.failed || t.voice != nil && t.voice.Playing())
}

// Voices visits the entities whose sounds are playing.
func (p *Player) Voices() iter.Seq2[scene.Slot, audio.Status] {
	return func(yield func(scene.Slot, audio.Status) bool) {
		for _, t := range p.tracks {
			if t.voice != nil {
				if status, playing := t.voice.Status(); playing && !yield(t.slot, status) {
					return
				}
			}
		}
	}
}

// Follow catches up with the World and its assets. A source whose sound has changed begins again, and one that is gone stops.
func (p *Player) Follow() {
	p.tracks = slices.DeleteFunc(p.tracks, func(t *track) bool {
		if e := p.world.Scene.At(t.slot); e != nil {
			if source := scene.Get[AudioSource](e); source != nil {
				p.follow(t, source)
				return false
			}
		}
		t.stop()
		delete(p.bySlot, t.slot)
		return true
	})
}

func (p *Player) follow(t *track, source *AudioSource) {
	if t.voice == nil && !t.waiting {
		return
	}
	if assets := p.world.Assets; t.id != source.Sound || t.version != assets.Version() {
		sound, err := assets.Sound(source.Sound)
		loading := errors.Is(err, asset.ErrLoading)
		if err != nil && !loading && p.warned[source.Sound] != err.Error() {
			p.warned[source.Sound] = err.Error()
			p.warn(t.slot, err)
		}
		if sound != t.sound && t.voice != nil {
			playing := t.voice.Playing()
			t.stop()
			t.waiting = playing
		}
		t.id, t.sound, t.version, t.failed = source.Sound, sound, assets.Version(), sound == nil && !loading
	}
	settings := source.settings(p.world.Matrix(t.slot).Origin)
	if t.waiting && t.sound != nil {
		t.voice, t.waiting = p.group.Play(t.sound, settings), false
	} else if t.voice != nil && settings != t.settings {
		t.voice.Set(settings)
	}
	t.settings = settings
}

func (t *track) stop() {
	if t.voice != nil {
		t.voice.Stop()
	}
	*t = track{slot: t.slot, version: -1}
}
