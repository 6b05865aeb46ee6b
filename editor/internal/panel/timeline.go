package panel

import (
	"errors"
	"fmt"
	"math"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/timeline"
	"plinth/inspector"
	"plinth/project/edit"
)

func init() { registerTab[Timeline](36, "Timeline", "timeline", "Keys of any fields in time") }

// Timeline shows the tracks of the Timeline that was selected last, so that other entities can be selected to key them.
type Timeline struct {
	doc     *edit.Document
	owner   scene.ID
	version int
	data    *timeline.Timeline // nil if the scene has none
	tracks  []timeline.Track

	seconds float64 // of the playhead
	running bool
	span    float64 // the seconds that show
	chosen  string  // a key or a cue
	gesture *edit.Gesture
	scroll  ui.Scroll
}

func (p *Timeline) follow(doc *edit.Document) {
	owner := p.owner
	if head, ok := p.playhead(doc); ok {
		owner, p.seconds = head.Owner, head.Seconds
	} else if e := doc.Scene.At(doc.Selection().Active); e.Component(timeline.Type) != nil {
		owner = e.ID
	}
	if e := doc.Scene.Get(owner); e == nil || e.Component(timeline.Type) == nil {
		owner = 0
		if all := doc.World.Members(timeline.Type); len(all) > 0 {
			owner = doc.Scene.At(all[0].Slot).ID
		}
	}
	if doc == p.doc && owner == p.owner && doc.World.Version() == p.version {
		return
	}
	p.doc, p.owner, p.version, p.data = doc, owner, doc.World.Version(), nil
	if owner != 0 {
		p.data = scene.Get[timeline.Timeline](doc.Scene.Get(owner))
		p.tracks = p.data.Tracks(doc.World.Context(doc.Scene.Slot(owner)))
	}
}

func (*Timeline) playhead(doc *edit.Document) (edit.Playhead, bool) {
	if r, ok := doc.Overlay().(edit.Recording); ok {
		return r.Playhead, true
	}
	head, ok := doc.Overlay().(edit.Playhead)
	return head, ok
}

func (p *Timeline) recording() bool {
	_, ok := p.doc.Overlay().(edit.Recording)
	return ok
}

func (p *Timeline) seek(h *Host, seconds float64, record bool) {
	p.seconds = min(max(seconds, 0), timeline.KeysPath.Field.Element.Member("time").Max)
	if p.doc.Running() {
		return
	}
	line := fmt.Sprintf("seek @%s %.3f", p.owner, p.seconds)
	if record {
		line += " --record"
	}
	h.Run(line)
}

// change edits the timeline, and goes on with a preview.
func (p *Timeline) change(h *Host, op edit.Op) {
	doc, overlay := p.doc, p.doc.Overlay()
	h.Do(op)
	h.Soon(func() { doc.SetOverlay(overlay) })
}

// Tools draws nothing: the panel needs a bar of its own.
func (*Timeline) Tools(*Host, ui.Rect) {}

// Draw draws the panel.
func (p *Timeline) Draw(h *Host, r ui.Rect) {
	p.follow(h.Doc())
	if p.data == nil {
		h.Empty(r.Top(r.H/2+10), "A timeline changes fields over time: a fly-through, a lift, a fading light.")
		h.Command("add timeline", r.Top(ui.RowHeight).Centered(130, ui.RowHeight), ui.Button{Label: "Add a timeline", Icon: "add", Tip: "Add an entity with a Timeline", Raised: true})
		return
	}
	p.bar(h, r.Top(ui.RowHeight+6).Inset(ui.Gap, 3))
	p.lanes(h, r)
	p.running = p.running && p.doc.Overlay() != nil && (p.seconds < p.data.Length() || p.data.Loop)
	if p.running {
		next := p.seconds + min(h.Seconds, 0.1)
		if p.seconds >= p.data.Length() {
			next = 0
		}
		p.seek(h, min(next, p.data.Length()), p.recording())
		h.WakeAt(h.Now())
	}
}

func (p *Timeline) bar(h *Host, r ui.Rect) {
	var playing error
	if p.doc.Running() {
		playing = edit.ErrPlaying
	}
	button := func(name string, look ui.Button) bool {
		defer r.Left(3)
		return h.Button(name, r.Left(max(h.ButtonWidth(look), ui.RowHeight+2)), look)
	}
	if button("owner", ui.Button{Label: fmt.Sprintf("%.16s", p.doc.Scene.Get(p.owner).Name), Icon: "timeline", Tip: "Select the timeline's entity"}) {
		h.Run("select @" + p.owner.String())
	}
	run := button("run", ui.Button{Icon: "play", Tip: "Run the preview", On: p.running, Disabled: playing})
	if run && !p.running {
		p.seek(h, math.Mod(min(p.seconds, p.data.Length()), max(p.data.Length(), 1e-9)), p.recording())
		h.Soon(func() { p.running = true })
	}
	p.running = p.running && !run
	if p.doc.Overlay() != nil && button("end", ui.Button{Icon: "stop", Tip: "End the preview, and show the scene as it is"}) {
		h.Run("seek off")
	} else if p.doc.Overlay() == nil {
		button("end", ui.Button{Icon: "stop", Tip: "End the preview", Disabled: errors.New("drag along the ruler to preview")})
	}
	if button("record", ui.Button{Icon: "record", Color: ui.ErrorColor, On: p.recording(), Disabled: playing, Tip: "Record: each change of a field becomes a key at the playhead"}) {
		p.seek(h, p.seconds, !p.recording())
	}
	if e := h.Number("time", r.Left(68), ui.Number{Value: geom.Snap(p.seconds, 0.01), Unit: "s", Fixed: true}); e.Typed {
		if x, err := schema.ParseNumber(e.Text); err == nil {
			p.seek(h, x, p.recording())
		} else {
			h.Session.Log.Error(err.Error())
		}
	}
	r.Left(6)
	menu(h, r.Left(64), "Key", &inspector.Menu{Name: "key", Adds: true, Items: p.keyItems})
	if button("cue", ui.Button{Label: "Cue", Icon: "add", Color: ui.DimColor, Tip: "Run actions at the playhead. The inspector shows them."}) {
		id, cue := p.data.NewID(), timeline.CuesPath.Field.Element.Of(timeline.Cue{Time: p.seconds})
		p.change(h, edit.ChangeTimeline("Add a cue", p.owner, func(t *timeline.Timeline) { _ = timeline.CuesPath.Entry(id).Set(t, cue) })) // the time is in range
		h.Run("select @" + p.owner.String())
		p.chosen = id
	}
	p.chosenTools(h, r)
}

func (p *Timeline) keyItems(string) (items []inspector.MenuItem) {
	if len(p.doc.Selection().Slots) == 0 {
		return nil
	}
	for _, field := range inspector.Keyable(p.doc.World.Entity(p.doc.Selection().Active), p.doc.World.Assets) {
		if op, err := p.doc.Key(p.owner, field, p.seconds); err == nil {
			items = append(items, inspector.MenuItem{Title: field.Label(), Icon: field.Type.Icon, Op: op})
		}
	}
	return items
}

// chosenTools are for the key or the cue that was clicked.
func (p *Timeline) chosenTools(h *Host, r ui.Rect) {
	id := p.chosen
	key, isKey := p.data.Keys[id]
	if _, isCue := p.data.Cues[id]; !isKey && !isCue {
		return
	}
	if h.Button("delete", r.Right(ui.RowHeight+2), ui.Button{Icon: "delete", Tip: "Delete the key"}) {
		p.change(h, edit.ChangeTimeline("Delete a key", p.owner, func(t *timeline.Timeline) {
			delete(t.Keys, id)
			delete(t.Cues, id)
		}))
	}
	if !isKey {
		return
	}
	box, eases := r.Right(92), timeline.KeysPath.Field.Element.Member("ease").Choices
	h.Select("ease", box, ui.Option{Label: string(key.Ease), Detail: "How it goes on to the next key"})
	if i := h.Choices("ease", box, len(eases), func(i int) string { return eases[i] }); i >= 0 {
		key.Ease = timeline.Ease(eases[i])
		p.change(h, edit.ChangeTimeline("Ease a key", p.owner, func(t *timeline.Timeline) { t.Keys[id] = key }))
	}
	r.Right(3)
	if text, done := h.Value("value", r.Right(min(r.W, 150)), key.Value, ui.Field{}); done {
		key.Value = text
		p.change(h, edit.ChangeTimeline("Set a key", p.owner, func(t *timeline.Timeline) { t.Keys[id] = key }))
	}
}
