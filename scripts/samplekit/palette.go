package main

// color is sRGB from 0 to 1.
type color = vec

// paint runs from one colour at the foot of a shape to another at its top.
type paint struct{ foot, top color }

var (
	stone      = blend(0xecc796, 0xffe4b6)
	greyStone  = blend(0xc9b09c, 0xe8d2b8)
	trim       = blend(0xeddcbc, 0xfff4da)
	paving     = solid(0xe6c69c)
	greyPaving = solid(0xc4aa98)
	mortar     = solid(0x9c7c62)
	plaster    = blend(0xffe6bd, 0xfff8e4)
	terracotta = blend(0xd9643c, 0xf58e52)
	slate      = blend(0x3a8fa0, 0x2b667f)
	wood       = blend(0xb9793f, 0xdda05c)
	darkWood   = blend(0x71452e, 0x93603b)
	iron       = blend(0x434457, 0x66687e)
	gold       = blend(0xeba434, 0xffdc70)
	crimson    = blend(0xb02c3c, 0xdc4846)
	teal       = blend(0x23808c, 0x3aaeaa)
	linen      = solid(0xfff3dc)
	earth      = blend(0x664434, 0x9c6c46)
	grass      = blend(0x72a844, 0x9cc656)
	leaf       = blend(0x35804c, 0xb4dc5c)
	needles    = blend(0x25664f, 0x62b06c)
	autumn     = blend(0xd0482c, 0xffc84a)
	blossom    = blend(0xf0708c, 0xffb8c4)
	water      = blend(0x216c94, 0x48bcc8)
	foam       = blend(0x86dce4, 0xe6fcfc)
	fire       = blend(0xff6a24, 0xffe680)
	lamplight  = blend(0xffb040, 0xffeeaa)
	soot       = blend(0x8c3c1c, 0x241a20)

	// dusk multiplies what is occluded. It leans to violet, which keeps shade from looking dirty.
	dusk = rgb(0x66526e)
)

func rgb(hex uint32) color {
	return color{float64(hex >> 16), float64(hex >> 8 & 0xff), float64(hex & 0xff)}.Mul(1.0 / 255)
}

func blend(foot, top uint32) paint { return paint{rgb(foot), rgb(top)} }
func solid(hex uint32) paint       { return blend(hex, hex) }

func mix(a, b vec, t float64) vec { return a.Add(b.Sub(a).Mul(t)) }

func (p paint) at(t float64) color { return mix(p.foot, p.top, t) }

func (p paint) times(f float64) paint { return paint{p.foot.Mul(f), p.top.Mul(f)} }

func (p paint) toward(q paint, t float64) paint {
	return paint{mix(p.foot, q.foot, t), mix(p.top, q.top, t)}
}
