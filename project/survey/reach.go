package survey

import (
	"cmp"
	"context"
	"errors"

	"plinth/engine/job"
	"plinth/engine/reach"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Reach is where the player can get in a scene.
type Reach struct {
	doc        *edit.Document
	last, next *exploration  // or nil
	job        *job.Job      // of next
	memory     *reach.Memory // or nil
}

// exploration is of the scene at one version.
type exploration struct {
	version [2]int
	whole   bool
	found   *reach.Map
	err     error
}

func (r *Reach) version() [2]int { return [2]int{r.doc.World.Version(), r.doc.World.Assets.Version()} }

func (e *exploration) serves(version [2]int, whole bool) bool {
	return e != nil && e.version == version && (e.whole || !whole)
}

// Wanted reports whether the scene has a Goal, and so is to be explored.
func (r *Reach) Wanted() bool { return r.doc.Prefab() == "" && len(reach.Goals(r.doc.World)) > 0 }

// Last returns the latest that has been found, which may be of the scene as it was; or why there is none; or neither.
func (r *Reach) Last() (*reach.Map, error) {
	if r.last == nil {
		return nil, nil
	}
	return r.last.found, r.last.err
}

// Follow explores in the background, if the scene has changed. Wake is called on another goroutine when that has ended.
// It reports whether Last has changed.
func (r *Reach) Follow(whole bool, wake func()) (news bool) {
	if r.job != nil && r.job.Ended() {
		r.next.err = r.job.Wait()
		r.last, r.next, r.job, news = r.next, nil, nil, true
	}
	if r.last.serves(r.version(), whole) || r.next.serves(r.version(), whole) || r.doc.Overlay() != nil {
		return news
	}
	r.Stop()
	next, work := r.begin(whole)
	if work == nil {
		r.last = next
		return true
	}
	r.next, r.job = next, job.Start(work, wake)
	return news
}

// begin returns no work if the exploration has failed already.
func (r *Reach) begin(whole bool) (*exploration, job.Work) {
	plan, err := reach.NewPlan(r.doc.World)
	earlier := r.recall()
	e := &exploration{version: r.version(), whole: whole, err: err}
	if err != nil {
		return e, nil
	}
	return e, func(ctx context.Context, _ func(int, int)) (err error) {
		e.found, err = plan.Explore(ctx, whole, earlier)
		return err
	}
}

func (r *Reach) recall() *reach.Memory {
	if r.last != nil && r.last.found != nil {
		r.memory = cmp.Or(r.last.found.Memory, r.memory)
	}
	return r.memory
}

// Stop cancels what is being explored.
func (r *Reach) Stop() {
	if r.job != nil {
		r.job.Cancel()
		r.next, r.job = nil, nil
	}
}

// Now makes Last that of the scene as it is. It fails only if it is cancelled.
func (r *Reach) Now(wait job.Waiter) error {
	r.doc.HideOverlay()
	if r.last.serves(r.version(), false) {
		return nil
	}
	r.Stop()
	e, work := r.begin(false)
	if work != nil {
		e.err = wait("Exploring the level", work)
	}
	if errors.Is(e.err, context.Canceled) {
		return e.err
	}
	r.last = e
	return nil
}

// CanReach reports whether the player can get to one entity.
func (r *Reach) CanReach(target scene.Slot, wait job.Waiter) (reached bool, err error) {
	r.doc.HideOverlay()
	plan, err := reach.NewPlan(r.doc.World, target)
	if err != nil {
		return false, err
	}
	earlier := r.recall()
	err = wait("Exploring the level", func(ctx context.Context, _ func(int, int)) error {
		found, err := plan.Only(target).Explore(ctx, false, earlier)
		reached = err == nil && found.Unreached() == nil
		return err
	})
	return reached, err
}
