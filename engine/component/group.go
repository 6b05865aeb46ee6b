package component

import "plinth/engine/schema"

// Group makes an entity and its descendants one thing to click.
type Group struct{}

// GroupType is the schema of [Group].
var GroupType = schema.Register(Group{}, schema.Info{
	Help: "A click on anything below this entity selects it. A double click goes one level in.",
	Icon: "group",
})
