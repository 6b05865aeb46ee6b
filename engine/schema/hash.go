package schema

import "hash/maphash"

var hashSeed = maphash.MakeSeed()

// Hash is the same for values that are Equal, within one process.
func (v Value) Hash() (sum uint64) {
	mix := func(x uint64) { sum = maphash.Comparable(hashSeed, [2]uint64{sum, x}) }
	switch v.Field.Kind {
	case Bool:
		return maphash.Comparable(hashSeed, v.Bool())
	case Int, Number:
		return maphash.Comparable(hashSeed, v.Number())
	case Text, Choice, Asset:
		return maphash.String(hashSeed, v.Text())
	case Color:
		return maphash.Comparable(hashSeed, v.Color())
	case Entity:
		return uint64(v.Entity())
	case Vector:
		return maphash.Comparable(hashSeed, v.Vec3())
	case Struct:
		for _, member := range v.Field.Fields {
			mix(v.Member(member).Hash())
		}
	case List:
		for i := range v.Len() {
			mix(v.Index(i).Hash())
		}
	case Map:
		if m, ok := v.textMap(); ok {
			return m.Hash()
		}
		if texts, ok := v.texts(); ok {
			for key, text := range texts {
				sum += maphash.Comparable(hashSeed, [2]string{key, text})
			}
			break
		}
		for key, entry := range v.v.Seq2() { // in any order
			sum += maphash.Comparable(hashSeed, [2]uint64{maphash.String(hashSeed, key.String()), Value{v.Field.Element, entry}.Hash()})
		}
	}
	return sum
}
