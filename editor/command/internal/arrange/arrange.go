// Package arrange is the operations that lay out many pieces at once: aligning, arrays,
// dropping, stamping, scattering and layers. It reaches a scene only through [edit.Edit], as a plugin does.
//
// The operations go by the World, so each must be the only update of its gesture.
package arrange

import (
	"fmt"

	"plinth/project/edit"
)

// onEntities makes an Op that fails unless whole entities are selected.
func onEntities(label string, run func(*edit.Edit) error) edit.Op {
	return edit.OnSelection(label, func(e *edit.Edit) error {
		if t := e.Selection.Component; t != nil {
			return fmt.Errorf("handles of the %s are selected, and this works on entities; select the entity itself", t.Name)
		}
		return run(e)
	})
}
