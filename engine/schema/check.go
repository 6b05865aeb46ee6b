package schema

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// fault is a value that its field does not take. Its path grows on the way
// out, so that finding none costs nothing.
type fault struct {
	path    string
	problem string // a sentence that follows the path
}

func (f *fault) Error() string { return f.path + f.problem }

func (f *fault) in(name string) *fault {
	if f != nil {
		if f.path != "" {
			name += "."
		}
		f.path = name + f.path
	}
	return f
}

func (f *fault) err() error {
	if f == nil {
		return nil
	}
	return f
}

func (f *Field) refuse(got string) *fault {
	return &fault{problem: fmt.Sprintf(" is %s; expected %s", excerpt(got), f.Expects())}
}

// excerpt cuts text to a length that fits a message.
func excerpt(text string) string {
	if utf8.RuneCountInString(text) > 60 {
		return fmt.Sprintf("%.60s…", text)
	}
	return text
}

func because(err error) *fault { return &fault{problem: ": " + err.Error()} }

func (f *Field) checkNumber(x float64) *fault {
	switch {
	case !(x >= -Limit && x <= Limit):
		return &fault{problem: fmt.Sprintf(" is %g; numbers must lie between -%g and %g", x, Limit, Limit)}
	case x < f.Min || x > f.Max || f.Kind == Int && x != float64(int64(x)):
		return f.refuse(string(AppendNumber(nil, x)))
	}
	return nil
}

func (v Value) check() *fault {
	switch f := v.Field; f.Kind {
	case Int, Number:
		return f.checkNumber(v.Number())
	case Text, Choice, Asset:
		if f.omitted && v.Text() == "" { // as Go code leaves it; that stands for the first choice
			return nil
		}
		if !utf8.ValidString(v.Text()) || f.Kind == Choice && !slices.Contains(f.Choices, v.Text()) && (f.open == nil || v.Text() == "") {
			return f.refuse(strconv.Quote(v.Text()))
		}
	case Struct, Vector:
		for _, member := range f.Fields {
			if bad := v.Member(member).check(); bad != nil {
				return bad.in(member.Name)
			}
		}
	case List:
		for i := range v.Len() {
			if bad := v.Index(i).check(); bad != nil {
				return bad.in(strconv.Itoa(i))
			}
		}
	case Map:
		if _, ok := v.textMap(); ok { // its entries were checked on their way in
			return nil
		}
		if texts, ok := v.texts(); ok && allUTF8(texts) {
			return nil
		}
		for key, entry := range v.Entries() {
			if !utf8.ValidString(key) {
				return &fault{problem: fmt.Sprintf(" has the key %.60q, which is not UTF-8 text", key)}
			}
			if bad := entry.check(); bad != nil {
				return bad.in(key)
			}
		}
	default:
	}
	return nil
}

func allUTF8(texts map[string]string) bool {
	for key, text := range texts {
		if !utf8.ValidString(key) || !utf8.ValidString(text) {
			return false
		}
	}
	return true
}
