package cave

var minerKey = map[rune]ink{
	'h': 0xf2b53c, 'H': 0xffe58a, 'd': 0xb8742c, // helmet
	's': 0xf5c39a, 'S': 0xd68d70, 'e': outline, 'b': 0xa8482c, 'B': 0x7a3028, // skin, eye and beard
	'c': 0x3f9c94, 'C': 0x2a666f, 'l': 0x6fcab0, 'r': 0xe0503f, // coat and scarf
	'p': wood[2], 'P': wood[1], 'q': wood[3], // pack
	'i': iron[1], 'I': iron[2], 'f': fire[2], 'F': fire[3],
}

// miner is 7 frames of 24 by 24, facing right. The first stands, and the others walk.
func miner() picture {
	type foot struct{ ahead, lifted int }
	stride := []foot{{3, 0}, {1, 0}, {-1, 0}, {-3, 0}, {-2, 2}, {1, 2}}
	sheet := blank(7*24, 24)
	for frame := range 7 {
		p, near, far, bob, swing := sheet.part(24*frame, 0, 24, 24), foot{-2, 0}, foot{2, 0}, 0, 0
		if n := frame - 1; frame > 0 {
			near, far, bob, swing = stride[n], stride[(n+3)%6], []int{1, 0, 0}[n%3], []int{0, 1, 1, 0, -1, -1}[n]
		}
		leg := func(f foot, cloth, boot ink) {
			for y := 18; y < 22-f.lifted; y++ {
				p.box(10+f.ahead*(y-16)/(5-f.lifted), y, 3, 1, cloth)
			}
			p.box(10+f.ahead, 22-f.lifted, 3, 1, boot)
			p.box(10+f.ahead, 23-f.lifted, 4, 1, boot)
		}
		leg(far, 0x3c3f68, wood[1])
		leg(near, 0x5b64a0, wood[2])
		p.stamp(4, 1+bob, minerKey,
			".....hHHh",
			"....hHHhhh",
			"...hhHhhhhIF",
			"...hhhhhhhif",
			"..ddddddddddd",
			"...BBSSSSSS",
			"...BbssSess",
			"...BSsssesss",
			"....Bbsssbb",
			".qq.rbbbbbb",
			"qppPrrrbbb",
			"pppPclcccc",
			"PqPPclcccc",
			"pppPCcccccC",
			"pppPCCcccC",
			".PP.PPPhPP",
			"....CcccCC")
		p.stamp(10, 12+bob, minerKey, "ll", "Cclllllss", ".CCCcccSs")
		p.stamp(16+swing, 15+bob, minerKey, "..i", ".III", "ifFfi", "iFFFi", "ifFfi", ".iii")
		p.edge(outline)
	}
	return sheet
}
