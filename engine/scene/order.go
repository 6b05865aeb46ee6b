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

// prefix sorts as the first eight bytes do.
func (o Order) prefix() (p uint64) {
	for i := range min(len(o), 8) {
		p |= uint64(o[i]) << (56 - 8*i)
	}
	return p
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
	if n := len(a) - 1; low == "" && len(b) == len(a) && a[:n] == b[:n] && a[n]+1 == b[n] {
		return a + halfway // the commonest case: neighbours that were added in turn
	}
	if next := whole.count(1); next < b {
		return next
	}
	return whole + fractionBetween(low, "")
}

var halfway = fractionBetween("", "")

// count steps a whole part up or down by one.
func (o Order) count(by int) Order {
	key := []byte(o)
	if !carry(key[1:], by) {
		return Order(key)
	}
	head := digits[strings.IndexByte(digits, key[0])+by]
	return Order(string(head) + strings.Repeat(string(key[1]), wholeLength(head)-1))
}

// fractionBetween takes a small step from whichever end was inserted before,
// so that a long run of insertions at one place keeps its keys short. An empty
// b is an open end.
func fractionBetween(a, b Order) Order {
	switch {
	case a == "" && b == "":
		return "V"
	case b == "":
		return a.step(1, "z")
	case a == "" && b[0] == '1':
		return "0zz"
	case a == "":
		return b.step(-1, "0")
	case a[0] == b[0]:
		return a[:1] + fractionBetween(a[1:], b[1:])
	}
	low, high := strings.IndexByte(digits, a[0]), strings.IndexByte(digits, b[0])
	if high-low < 2 {
		return a[:1] + fractionBetween(a[1:], "")
	}
	return Order(digits[(low+high)/2])
}

// step counts a fraction up or down by one. The more edge digits it begins
// with, the more places it counts in, so n steps take about 2 log n digits.
func (o Order) step(by int, edge string) Order {
	width := 2*(len(o)-len(strings.TrimLeft(string(o), edge))) + 1
	key := []byte(string(o) + strings.Repeat("0", width))[:width]
	carry(key, by)
	return Order(strings.TrimRight(string(key), "0"))
}

// carry adds 1 or -1 to a number in place, and reports whether it wrapped round.
func carry(number []byte, by int) (wrapped bool) {
	for i := len(number) - 1; i >= 0; i-- {
		digit := strings.IndexByte(digits, number[i]) + by
		number[i] = digits[(digit+len(digits))%len(digits)]
		if digit >= 0 && digit < len(digits) {
			return false
		}
	}
	return true
}
