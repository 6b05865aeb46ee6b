package command

import (
	"cmp"
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/schema"
	"plinth/project/edit"
)

func init() {
	var all documents
	Register(Command{
		Name: "newdocument", Usage: "KIND NAME", Needs: NeedsProject, Complete: first(documentKindNames),
		Help: "Writes assets/NAME.KIND at once: a material, or a kind of document that a plugin adds.",
		Run: func(c *Call) error {
			i, err := c.Choice(0, documentKindNames(nil)...)
			if err == nil {
				_, err = c.Workspace.Assets.NewDocument(content.DocumentKinds()[i], c.Args[1])
			}
			return err
		},
	})
	Register(Command{
		Name: "document", Usage: "ASSET [FIELD [VALUE...]]", Needs: NeedsScene, Run: all.field, Complete: all.complete,
		Help: "Does what `material` does, for any kind of document under assets/.",
	})
	Register(Command{
		Name: "editdocument", Usage: "ASSET", Needs: NeedsScene, Run: all.show, Complete: all.complete,
		Help: "Selects nothing, and shows such a document in the inspector.",
	})
}

func documentKindNames(*Session) (names []string) {
	for _, k := range content.DocumentKinds() {
		names = append(names, string(k.Kind))
	}
	return names
}

// documents is those under assets/ of one kind, or if that is empty, of all.
type documents struct{ kind asset.Kind }

func (d documents) find(s *Session, name string) (asset.ID, *content.DocumentKind, error) {
	assets := s.Workspace.Project.Assets
	id, err := assets.Find(name, d.kind)
	if err != nil {
		return "", nil, err
	}
	kind := content.DocumentKindOf(cmp.Or(d.kind, content.KindOf(assets.Path(id))))
	if kind == nil {
		return "", nil, fmt.Errorf("%s is no document; those are of the kinds %s", assets.Path(id), strings.Join(documentKindNames(s), ", "))
	}
	return id, kind, nil
}

func (d documents) complete(s *Session, args []string, _ string) (names []string) {
	for _, f := range s.Workspace.Project.Assets.Files() {
		if len(args) == 0 && f.Document && cmp.Or(d.kind, f.Kind) == f.Kind {
			names = append(names, f.Path)
		}
	}
	if len(args) != 1 {
		return names
	}
	if _, kind, err := d.find(s, args[0]); err == nil {
		for _, f := range kind.Type.Fields() {
			names = append(names, f.Name)
		}
	}
	return names
}

func (d documents) show(c *Call) error {
	id, _, err := d.find(c.Session, c.Args[0])
	if err == nil {
		c.Doc.EditAsset(id)
	}
	return err
}

func (d documents) field(c *Call) error {
	id, kind, err := d.find(c.Session, c.Args[0])
	if err != nil {
		return err
	}
	p, err := schema.NewSet(kind.Type).ParsePath(strings.TrimSuffix(kind.Type.Name+"."+c.Arg(1), "."))
	if err != nil {
		return err
	}
	if len(c.Args) > 2 {
		v, err := c.value(p, 2)
		if err != nil {
			return err
		}
		return c.Doc.Do(edit.SetAssetField(id, p, v))
	}
	data, err := c.Workspace.Project.Assets.Value(id, kind.Kind)
	if err != nil {
		return err
	}
	v, err := p.Get(data)
	if err != nil {
		return err
	}
	return c.Print(string(v.AppendJSON(nil, c.Doc.Names())))
}
