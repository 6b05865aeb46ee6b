// Package sound plays sounds from entities.
package sound

import (
	"errors"

	"plinth/engine/asset"
	"plinth/engine/audio"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// AudioSource plays a sound from its entity's origin. The entity's scale does not change its distances.
type AudioSource struct {
	Sound    asset.ID      `asset:"sound" help:"A WAV, Ogg Vorbis or MP3 file in the project."`
	Volume   float64       `range:"0,10" step:"0.005" help:"1 is as it was recorded, and 0 is silent."`
	Pitch    float64       `range:"0.1,10" step:"0.005" help:"Its speed: 2 is twice as fast, and an octave higher."`
	Loop     bool          `help:"Begins again when it ends."`
	Autoplay bool          `help:"Plays when the level starts, or the entity appears. Turn it off for a sound that a Trigger plays."`
	Spatial  bool          `help:"Comes from the entity, and fades with distance. Turn it off for music, which is the same everywhere."`
	Near     float64       `when:"spatial=true" unit:"m" range:"0.01," help:"Within this distance it is at full volume."`
	Range    float64       `when:"spatial=true" unit:"m" range:"0.01," help:"Past this distance it is silent."`
	Falloff  audio.Falloff `when:"spatial=true" choices:"inverse,linear" help:"How it fades between the two: fast at first, as real sounds do, or evenly."`
}

// Type is the schema of [AudioSource].
var Type = schema.Register(AudioSource{Volume: 1, Pitch: 1, Autoplay: true, Spatial: true, Near: 2, Range: 20, Falloff: audio.Inverse},
	schema.Info{Help: "Plays a sound, which is panned round the listener and fades with distance.", Icon: "sound", Kind: true, Group: "Environment"})

func (a *AudioSource) settings(position geom.Vec3) audio.Settings {
	return audio.Settings{Volume: a.Volume, Pitch: a.Pitch, Loop: a.Loop, Spatial: a.Spatial, Position: position, Near: a.Near, Range: a.Range, Falloff: a.Falloff}
}

// Sketch draws the range, and more faintly where the sound is at full volume.
func (a *AudioSource) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	if !a.Spatial {
		return
	}
	b.Sphere(m.Origin, a.Range, s)
	if a.Near < a.Range {
		s.Color = s.Color.Fade(0.5)
		b.Sphere(m.Origin, a.Near, s)
	}
}

// Check says why the sound's file cannot be played. One that is missing is told of as any asset is.
func (a *AudioSource) Check(c scene.Context) error {
	if _, exists := c.Assets.File(a.Sound); exists {
		return a.FitAsset(c)
	}
	return nil
}

// Asset makes it a [component.AssetHolder].
func (a *AudioSource) Asset() (*asset.ID, asset.Kind) { return &a.Sound, asset.SoundKind }

// FitAsset refuses a sound that cannot be played.
func (a *AudioSource) FitAsset(c scene.Context) error {
	if _, err := c.Assets.Sound(a.Sound); !errors.Is(err, asset.ErrLoading) {
		return err
	}
	return nil
}
