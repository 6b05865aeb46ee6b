// Package animation plays a model's clips, and lets its joints be posed. Skinning deforms the meshes to follow.
package animation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Skinning is a way in which joints deform a mesh.
type Skinning string

// The ways.
const (
	Linear   Skinning = "linear"
	DualQuat Skinning = "dualquat"
)

// Animator moves its entity's Model.
type Animator struct {
	Clip     string            `help:"A name, or an index from 0, which is kept as that clip's name. Empty is the model at rest. It plays from its start when play starts."`
	Speed    float64           `range:"-100,100" step:"0.01" unit:"×" help:"Below 0, a clip that loops runs backward."`
	Loop     bool              `help:"Without this the clip stays on its last pose."`
	Fade     float64           `range:"0,60" step:"0.005" unit:"s" help:"How long a change of clip takes, while it runs."`
	Skinning Skinning          `choices:"linear,dualquat" help:"Linear is as in glTF. With dual quaternions, a twisted limb keeps its volume."`
	Joints   map[string]Offset `help:"What is done to joints on top of the clip, by their names. Click one in the viewport to pose it."`
}

// Offset changes a joint within its own space. The zero Offset changes nothing.
type Offset struct {
	Move geom.Vec3 `help:"Along the joint's own axes, in the model's units."`
	Turn geom.Vec3 `unit:"°" step:"0.5" help:"About the joint's own axes."`
	Grow geom.Vec3 `step:"0.005" help:"Is added to a scale of 1."`
}

const firstClip = "0"

// Type is the schema of [Animator].
var Type = schema.Register(Animator{Clip: firstClip, Speed: 1, Loop: true, Fade: 0.2, Skinning: Linear},
	schema.Info{Help: "Plays the clips of the entity's model, and poses its joints.", Icon: "animator"})

// Pose makes it a [component.Poser]. A clip that is missing or damaged leaves the model at rest.
func (a *Animator) Pose(f *pose.Pose) {
	f.Play(f.Rig.Clip(a.Clip), a.Fade)
	f.Place(a)
	f.DualQuat = a.Skinning == DualQuat
}

// WithClip makes it a [component.ClipPlayer].
func (a *Animator) WithClip(name string) schema.Data {
	own := *a
	own.Clip = name
	return &own
}

// SetDefaults makes it a [component.Defaulter]: a new one has the first clip by its name.
func (a *Animator) SetDefaults(c scene.Context) { a.Pin(c) }

// Pin makes it a [component.Pinner].
func (a *Animator) Pin(c scene.Context) {
	m := scene.Get[component.Model](c.Entity)
	if m == nil || m.Asset == "" {
		return
	}
	model, err := c.Assets.Model(m.Asset)
	if err != nil {
		return
	}
	if name, byIndex := model.ClipAt(a.Clip); byIndex {
		a.Clip = name
	}
}

// PinnedBy is true of the clip, and of the model that it is in.
func (a *Animator) PinnedBy(p schema.Path) bool {
	return p.Type == component.ModelType || p.Type == Type && (p.Field == Type.Path().Field || p.Field.Name == "clip")
}

// Check tells of a clip or a posed joint that is missing, and of any clip or skin that is damaged.
func (a *Animator) Check(c scene.Context) error {
	if c.Pose != nil {
		return a.check(c.Pose.Rig)
	}
	if m := scene.Get[component.Model](c.Entity); m == nil || m.Asset == "" {
		return errors.New("the entity has no Model to animate")
	} else if _, err := c.Assets.Model(m.Asset); err == nil { // or else the Model tells
		return errors.New("its Model shows a single mesh; clear Model.part to animate the whole")
	}
	return nil
}

func (a *Animator) check(r *pose.Rig) error {
	clips, chosen := r.Model.Clips, r.Clip(a.Clip)
	if chosen >= 0 && clips[chosen].Err != nil {
		return clips[chosen].Err
	} else if chosen < 0 && a.Clip != "" && a.Clip != firstClip && !r.Model.Placeholder() {
		return noClip(a.Clip, r)
	}
	for _, skin := range r.Model.Skins {
		if skin.Err != nil {
			return skin.Err
		}
	}
	for _, clip := range clips {
		if clip.Err != nil {
			return clip.Err
		}
	}
	return a.checkJoints(r)
}

func noClip(name string, r *pose.Rig) error {
	const listed = 8
	var names []string
	for _, clip := range r.Model.Clips[:min(len(r.Model.Clips), listed)] {
		names = append(names, clip.Name)
	}
	if more := len(r.Model.Clips) - listed; more > 0 {
		names = append(names, strconv.Itoa(more)+" more")
	} else if names == nil {
		names = []string{"none"}
	}
	return fmt.Errorf("the model has no clip %.100q; it has %s", name, strings.Join(names, ", "))
}

// Suggest lists the model's clips.
func (a *Animator) Suggest(c scene.Context, _ string) []component.Suggestion {
	if c.Pose == nil {
		return nil
	}
	all := []component.Suggestion{{Title: "None", Chosen: a.Clip == "" || a.Clip == firstClip && c.Pose.Clip() < 0}}
	for i, clip := range c.Pose.Rig.Model.Clips {
		all = append(all, component.Suggestion{Value: clip.Name, Title: clip.Name, Chosen: i == c.Pose.Clip()})
	}
	return all
}
