package scene

import "strings"

// Order is a fractional key that sorts an entity among its siblings, as plain
// text; equal keys sort by ID. There is always room between two keys, so adding
// a child touches no other record.
//
// A key is a letter that gives the length of a whole part (a to z for 1 to 26
// digits, Z to A likewise below those), the whole part, and a fraction that
// does not end in 0. Digits are base 62.
type Order string

const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

func wholeLength(head byte) int {
	if head >= 'a' {
		return int(head-'a') + 2
	}
	return int('Z'-head) + 2
}

// Valid reports whether o is a key. The outermost lengths are left free as room to grow.
func (o Order) Valid() bool {
	if o == "" || o[0] <= 'A' || o[0] >= 'z' {
		return false
	}
	for i := range len(o) {
		if c := o[i]; (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			return false
		}
	}
	n := wholeLength(o[0])
	return len(o) == n || len(o) > n && o[len(o)-1] != '0'
}

func (o Order) split() (whole, fraction Order) {
	n := wholeLength(o[0])
	return o[:n], o[n:]
}

// Between returns a key after a and before b. An empty key is an open end;
// otherwise a must sort before b.
func Between(a, b Order) Order {
	switch {
	case a == "" && b == "":
		return "a0"
	case a == "":
		whole, _ := b.split()
		return whole.count(-1)
	}
	whole, low := a.split()
	if b == "" {
		return whole.count(1)
	}
	if other, high := b.split(); other == whole {
		return whole + fractionBetween(low, high)
	}
	if next := whole.count(1); next < b {
		return next
	}
	return whole + fractionBetween(low, "")
}

// count steps a whole part up or down by one.
func (o Order) count(by int) Order {
	key := []byte(o)
	for i := len(key) - 1; i > 0; i-- {
		digit := strings.IndexByte(digits, key[i]) + by
		key[i] = digits[(digit+len(digits))%len(digits)]
		if digit >= 0 && digit < len(digits) {
			return Order(key)
		}
	}
	head := digits[strings.IndexByte(digits, key[0])+by]
	return Order(string(head) + strings.Repeat(string(key[1]), wholeLength(head)-1))
}

// fractionBetween takes a small step from whichever end was inserted before,
// so that a long run of insertions at one place keeps its keys short.
func fractionBetween(a, b Order) Order {
	var key []byte
	for i := 0; ; i++ {
		low, high := 0, len(digits)
		if i < len(a) {
			low = strings.IndexByte(digits, a[i])
		}
		if i < len(b) {
			high = strings.IndexByte(digits, b[i])
		}
		switch {
		case high-low < 2:
			key = append(key, digits[low])
			if high != low {
				b = ""
			}
		case i < len(a) && i >= len(b):
			return Order(append(key, digits[low+1]))
		case i >= len(a) && i < len(b):
			return Order(append(key, digits[high-1]))
		default:
			return Order(append(key, digits[(low+high)/2]))
		}
	}
}
