package mergetest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"plinth/editor/command"
	"plinth/engine/content"
	"plinth/engine/scene"
)

// designer types random commands.
type designer struct {
	*rand.Rand
	session *command.Session
	prefix  string // of the names that it makes up
	base    tree
	origins map[string]string // the name in base of each document that has been renamed
	script  []string
	count   int
}

func (d *designer) oneOf(words ...string) string { return words[d.IntN(len(words))] }

func (d *designer) name() string {
	d.count++
	return fmt.Sprint(d.prefix, d.count)
}

// prefabName is at times one that the other side takes too.
func (d *designer) prefabName() string { return d.oneOf("Door", d.name(), d.name(), d.name()) }

func (d *designer) offset() string { return fmt.Sprint(1+d.IntN(9), d.IntN(3), -d.IntN(3)) }

// run reports whether the commands were accepted. Those before one that is refused stand.
func (d *designer) run(format string, args ...any) bool {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "; ") {
		shown, s := line, d.session.Document().Scene
		for slot, e := range s.All() {
			shown = strings.ReplaceAll(shown, "@"+e.ID.String(), s.Path(slot))
		}
		if d.session.Run(line) != nil {
			return false
		}
		d.script = append(d.script, shown)
	}
	return true
}

// entity prefers one that suits.
func (d *designer) entity(suits func(*scene.Entity) bool) string {
	s := d.session.Document().Scene
	var all, suited []string
	for _, slot := range s.Subtree(nil, scene.Root) {
		e := s.At(slot)
		all = append(all, "@"+e.ID.String())
		if suits(e) {
			suited = append(suited, "@"+e.ID.String())
		}
	}
	if suited != nil {
		return d.oneOf(suited...)
	}
	return d.oneOf(append(all, "nothing")...)
}

func anyEntity(*scene.Entity) bool { return true }

func stored(e *scene.Entity) bool { return !e.Inner() }

func outerInstance(e *scene.Entity) bool { return e.IsInstance() && !e.Inner() }

func (d *designer) prefab() string {
	if names := d.session.Workspace.Prefabs.Names(); names != nil {
		return d.oneOf(names...)
	}
	return "nothing"
}

func (d *designer) origin(document string) string {
	if d.origins[document] == "" {
		return document
	}
	return d.origins[document]
}

// furnish makes a small level with a prefab in it.
func (d *designer) furnish() {
	d.run("add empty R; addchild pointlight L; move 5 0 0; addchild cube M; move 0 1 0; select R; addchild sphere N; select R; move 0 0 3; prefab P")
	if d.IntN(2) == 0 { // in so small a level the sides meet often
		d.run("select R; addchild cube A; select R/L; set Light.range 3; addchild pointlight B")
		return
	}
	d.run("add cube T; move 2 0 0; addchild pointlight U; move 0 2 0; addchild cube V; place P S; move -4 0 0")
}

// step makes one edit, in the scene or in a prefab.
func (d *designer) step() {
	d.run("setscene main")
	if d.IntN(4) == 0 {
		d.run("editprefab %s", d.prefab())
	}
	switch d.IntN(23) {
	case 0, 1, 2:
		d.run("select %s; addchild %s %s; move %s", d.entity(anyEntity), d.oneOf("cube", "pointlight"), d.name(), d.offset())
	case 3, 4:
		d.run("select %s; move %s", d.entity(anyEntity), d.offset())
	case 5:
		d.run("select %s; %s", d.entity(anyEntity), d.oneOf("rotate 0 90 0", "scale 2 2 2"))
	case 6, 7:
		d.run("select %s; %s", d.entity(anyEntity), d.oneOf("set name "+d.name(), "attach Spin", "detach Light", "set visible false", "set visible true"))
	case 8, 9:
		lit := func(e *scene.Entity) bool { return e.Component(d.session.Types().Find("Light")) != nil }
		d.run("select %s; set Light.%s %d", d.entity(lit), d.oneOf("range", "intensity"), 11+d.IntN(90))
	case 10:
		d.run("select %s; delete", d.entity(anyEntity))
	case 11:
		d.run("select %s; %s", d.entity(stored), d.oneOf("parent "+d.entity(anyEntity), "group "+d.name(), "reorder before "+d.entity(stored), "cut; paste"))
	case 12, 13:
		d.run("select %s %s; prefab %s", d.entity(stored), d.oneOf("", "", d.entity(stored)), d.prefabName())
	case 14, 15, 16:
		d.run("select %s; unpack", d.entity(outerInstance))
	case 17, 22:
		d.run("select %s; %s", d.entity(outerInstance), d.oneOf("apply", "apply", "revert"))
	case 18:
		d.run("place %s %s; move %s", d.prefab(), d.name(), d.offset())
	case 19:
		old, name := d.prefab(), d.prefabName()
		if d.run("editprefab %s; renamescene %s", old, name) {
			origin := d.origin("prefabs/" + old)
			delete(d.origins, "prefabs/"+old)
			if d.base[content.ScenePath(origin)] != "" {
				d.origins["prefabs/"+name] = origin
			}
		}
	case 20:
		d.run("editprefab %s; duplicatescene %s", d.prefab(), d.prefabName())
	case 21:
		d.run("select %s; replace %s", d.entity(outerInstance), d.prefab())
	}
}
