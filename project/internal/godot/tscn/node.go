package tscn

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Node is one of a scene's, with all that it has once the scene is instanced. Its file holds only what differs from its Base.
type Node struct {
	Object
	Name     string // as [NodeName] gives it, and unique among its siblings
	Key      string // what it stands for among its siblings
	Identity string // what its unique ID follows from; if it is empty, that is its parent's and its Key
	Groups   []string
	Children []*Node

	Instance Value // the scene of which it is an instance, if it is one
	Base     *Node // what it is in that scene, or in that of an instance above it; or nil
}

// NodeName returns the nearest name that Godot takes.
func NodeName(text string) string {
	name := strings.TrimSpace(strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`.:@/"%\`, r) {
			return '_'
		}
		return r
	}, text))
	if name == "" {
		return "Entity"
	}
	return name
}

// ID returns the unique ID of a node with an Identity, but for the rare one whose number is taken.
func ID(key string) int { return int(crc32.ChecksumIEEE([]byte(key))%(math.MaxInt32-1)) + 1 }

// Summary is what identifies a scene file and its nodes.
type Summary struct {
	UID   string
	Nodes map[int]struct{ Name, Type string } // by unique ID; an instance has no Type
}

var (
	sceneLine = regexp.MustCompile(`^\[gd_scene .*uid="(uid://\w+)"`)
	nodeLine  = regexp.MustCompile(`(?m)^\[node name="([^"]*)"(?: type="(\w+)")?.* unique_id=(\d+)`)
)

// Summarize reads a scene file, also one that Godot has saved.
func Summarize(file []byte) Summary {
	s := Summary{Nodes: map[int]struct{ Name, Type string }{}}
	if match := sceneLine.FindSubmatch(file); match != nil {
		s.UID = string(match[1])
	}
	for _, match := range nodeLine.FindAllSubmatch(file, -1) {
		id, _ := strconv.Atoi(string(match[3])) // one that is too large is no node's
		s.Nodes[id] = struct{ Name, Type string }{string(match[1]), string(match[2])}
	}
	return s
}

// changes returns the properties that the node's file must hold. Those that only its base has come first, with their defaults.
func (n *Node) changes() (all []Property) {
	if n.Base == nil {
		return n.written()
	}
	own, base := n.byName(), n.Base.byName()
	for _, p := range n.Base.written() {
		if _, kept := own[p.Name]; !kept {
			all = append(all, Property{Name: p.Name, Value: p.Default})
		}
	}
	for _, p := range n.Properties {
		was, had := base[p.Name]
		if had && !p.Value.Equal(was) || !had && !p.Value.Equal(p.Default) {
			all = append(all, p)
		}
	}
	return all
}

func (n *Node) byName() map[string]Value {
	values := make(map[string]Value, len(n.Properties))
	for _, p := range n.Properties {
		values[p.Name] = p.Value
	}
	return values
}

type sceneWriter struct {
	header
	nodes, editable bytes.Buffer
	ids             map[int]bool
}

// File returns the .tscn file of which the node is the root.
func (n *Node) File(uid string) []byte {
	w := sceneWriter{header: header{listed: map[string]bool{}}, ids: map[int]bool{}}
	w.node(n, "", "")
	if w.editable.Len() > 0 {
		w.nodes.WriteByte('\n')
	}
	return w.file("gd_scene", uid, append(w.nodes.Bytes(), w.editable.Bytes()...))
}

// node reports whether the file says anything of a node, or of what is below it.
func (w *sceneWriter) node(n *Node, parent, key string) (written bool) {
	own, changes, groups := path.Join(parent, n.Name), n.changes(), n.Groups
	if parent == "" {
		own = "."
	}
	key = cmp.Or(n.Identity, key+"/"+n.Key)
	if n.Base != nil {
		groups = slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return slices.Contains(n.Base.Groups, group) })
	}
	written = n.isOwn() || len(changes)+len(groups) > 0
	if written {
		w.heading(n, parent, key, groups, changes)
		writeProperties(&w.nodes, changes)
	}
	inside := false
	for _, child := range n.Children {
		below := w.node(child, own, key)
		written, inside = written || below, inside || below && !child.isOwn()
	}
	if inside && n.isInstance() {
		fmt.Fprintf(&w.editable, "[editable path=%s]\n", Quote(own))
	}
	return written
}

// isOwn is false for a node that is there because an instance is.
func (n *Node) isOwn() bool { return n.Base == nil || n.Instance.text != "" }

func (n *Node) isInstance() bool {
	return n.Instance.text != "" || n.Base != nil && n.Base.isInstance()
}

func (w *sceneWriter) heading(n *Node, parent, key string, groups []string, changes []Property) {
	w.nodes.WriteString("\n[node name=" + Quote(n.Name))
	if n.Base == nil {
		w.nodes.WriteString(" type=" + Quote(n.Type))
	}
	if parent != "" {
		w.nodes.WriteString(" parent=" + Quote(parent))
	}
	if n.isOwn() {
		id := ID(key)
		for w.ids[id] {
			id = id%(math.MaxInt32-1) + 1
		}
		w.ids[id] = true
		w.nodes.WriteString(" unique_id=" + strconv.Itoa(id))
	}
	var links []string
	for _, p := range changes {
		w.use(p.Value)
		if p.Value.links {
			links = append(links, p.Name)
		}
	}
	if links != nil {
		w.nodes.WriteString(" node_paths=" + Strings(links...).text)
	}
	if len(groups) > 0 {
		var names []Value
		for _, group := range groups {
			names = append(names, String(group))
		}
		w.nodes.WriteString(" groups=" + Array(names...).text)
	}
	if n.Instance.text != "" {
		w.use(n.Instance)
		w.nodes.WriteString(" instance=" + n.Instance.text)
	}
	w.nodes.WriteString("]\n")
}
