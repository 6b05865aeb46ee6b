package brep

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"plinth/engine/geom"
)

const left, right, bottom, top = 0, 1, 2, 3

func made(t *testing.T) func(*Polyhedron, error) *Polyhedron {
	return func(p *Polyhedron, err error) *Polyhedron {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
}

func same(tag int) int { return tag }

func TestExtrudingAddsOrCutsWhatAFaceSweeps(t *testing.T) {
	ok, cube := made(t), box(0, 0, 0, 2, 2, 2)
	framed := ok(cube.Inset([]int{top}, 0.5))
	want(t, framed, 8, 10)
	want(t, ok(cube.Extrude([]int{top}, 1)), 12, 10)
	want(t, ok(cube.Extrude([]int{top}, -0.5)), 6, 6)
	want(t, ok(cube.Extrude([]int{top, right}, 1)), 18, 12)
	want(t, ok(framed.Extrude([]int{top}, -1)), 7, 14)
	want(t, ok(framed.Extrude([]int{top}, -2)), 6, 10)
	want(t, ok(framed.Extrude([]int{top}, -5)), 6, 10)
	want(t, ok(ell().Extrude([]int{FirstSide + 2}, 3)), 90, -1) // along the other leg, into a box
	if _, err := cube.Extrude([]int{top}, -2); !errors.Is(err, ErrNothingLeft) {
		t.Errorf("pushed flat: %v", err)
	}
	if _, err := cube.Inset([]int{top}, 1); err == nil {
		t.Error("a face was inset to nothing")
	}
}

func TestABevelCutsCornersOffAndFillsHollowOnes(t *testing.T) {
	ok := made(t)
	bevel := func(p *Polyhedron, distance float64, which func(Edge) bool) (*Polyhedron, error) {
		return p.Bevel(slices.DeleteFunc(p.Edges(), func(e Edge) bool { return !which(e) }), distance, func(Edge) int { return 99 })
	}
	of := func(faces ...int) func(Edge) bool {
		return func(e Edge) bool {
			return !slices.ContainsFunc(faces, func(f int) bool { return !slices.Contains(e.Faces[:], f) })
		}
	}
	cube := box(0, 0, 0, 2, 2, 2)
	want(t, ok(bevel(cube, 0.5, of(top, left))), 8-0.25, 7)
	want(t, ok(bevel(cube, 2, of(top, left))), 4, 5)
	want(t, ok(bevel(cube, 0.5, of(top))), 6+0.5*(4+1+2)/3, 10)
	want(t, ok(bevel(cube, 0.5, of())), 8-12*0.25+8*0.75*0.125, 18)
	want(t, ok(bevel(ell(), 0.5, of(FirstSide+2, FirstSide+3))), 54+0.125*3, 9)
	want(t, ok(bevel(ell(), 0.5, of(Cap))), 54-22*0.125+4*0.125/3, 14)
	if _, err := bevel(cube, 2.5, of(top)); err == nil {
		t.Error("a bevel is wider than its face")
	}
}

func TestHollowingLeavesWallsOfEvenThickness(t *testing.T) {
	ok := made(t)
	want(t, ok(box(0, 0, 0, 4, 3, 2).Hollow(0.25, same)), 24-3.5*2.5*1.5, 12)
	want(t, ok(ell().Hollow(0.5, same)), 54-(5+3)*2, 16)
	pit := Combine(Step{Add, box(0, 0, 0, 6, 6, 6)}, Step{Subtract, box(2, 4, 2, 4, 9, 4)})
	want(t, ok(pit.Hollow(0.5, same)), 208-(125-9*2), -1)
	radius := 3 * 4 / 12.0 // of the circle in a triangle of 3, 4 and 5
	want(t, ok(plan(3, 0, 0, 4, 0, 0, 3).Hollow(0.25, same)), 18-6*(1-0.25/radius)*(1-0.25/radius)*2.5, 10)
	if _, err := box(0, 0, 0, 4, 3, 2).Hollow(1, same); err == nil {
		t.Error("its walls met")
	}
}

func TestClippingClosesTheCut(t *testing.T) {
	ok, cube := made(t), box(0, 0, 0, 2, 2, 2)
	want(t, ok(cube.Clip(vec{1, 1, 1}, vec{1, 1, 1}, 9)), 4, 7)
	want(t, ok(cube.Clip(vec{0, 2, 0}, vec{1, 1, 0}, 9)), 4, 5)
	want(t, ok(cube.Clip(vec{1e6, 0, 0}, vec{1, 0, 0}, 9)), 8, 6)
	want(t, ok(ok(cube.Hollow(0.5, same)).Clip(vec{0, 1, 0}, vec{0, 1, 0}, 9)), 3.5, 11)
	if _, err := cube.Clip(vec{1e6, 0, 0}, vec{-1, 0, 0}, 9); !errors.Is(err, ErrNothingLeft) {
		t.Errorf("all of it clipped: %v", err)
	}
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	moved := func(p *Polyhedron, by vec, which func(vec) bool) *Polyhedron {
		p = p.clone()
		for i, at := range p.Vertices {
			if which(at) {
				p.Vertices[i] = at.Add(by)
			}
		}
		return p
	}
	cube := box(0, 0, 0, 2, 2, 2)
	hollow, inner := made(t)(cube.Hollow(0.5, same)), geom.Box{Min: vec{0.5, 0.5, 0.5}, Max: vec{1.5, 1.5, 1.5}}
	upper, corner := func(at vec) bool { return at[1] == 2 }, func(at vec) bool { return at == vec{2, 2, 2} }
	for text, p := range map[string]*Polyhedron{
		"open":           {cube.Vertices, cube.Faces[1:]},
		"flat":           moved(cube, vec{0, -2, 0}, upper),
		"is inside out":  moved(cube, vec{0, -3, 0}, upper),
		"itself":         moved(cube, vec{-1.2, -3, -0.7}, corner),
		"passes through": moved(hollow, vec{0, 1, 0}, func(at vec) bool { return at[1] == 1.5 }),
		"on each other":  moved(hollow, vec{0, 0.5, 0}, func(at vec) bool { return at[1] == 1.5 }),
		"a part of it":   moved(hollow, vec{0, 9, 0}, func(at vec) bool { return inner.Distance(at) == 0 }),
	} {
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
	want(t, moved(cube, vec{0, 1, 0}, corner), 8+4.0/3, 6)
	want(t, moved(cube, vec{0, -1, 0}, corner), 8-2.0/3, 6)
}
