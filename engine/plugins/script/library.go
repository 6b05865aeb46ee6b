package script

import (
	"math/rand/v2"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The globals that compiling puts into a script. No name in its text can be one of them.
const (
	textGuard  = "(text)"
	indexGuard = "(index)"
	inputsName = "(inputs)"
)

// maxMatchSteps bounds the worst case of a pattern, since matching cannot be interrupted.
const maxMatchSteps = 2e7

// newState returns Lua with those parts of its library that reach nothing outside, each within the budget.
// Its call stacks are fixed, since those that grow share their parts among all states, where no checkpoint could put them back.
func newState(b *budget, random *rand.PCG) *lua.LState {
	l := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 200, RegistrySize: 128, RegistryMaxSize: 1 << 14, RegistryGrowStep: 256})
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	all := l.G.Global
	base := pick(l, all, "assert error getmetatable ipairs next pairs pcall rawequal rawget rawset select setmetatable tonumber tostring type unpack xpcall")
	text := pick(l, all.RawGetString("string"), "byte char find format gmatch gsub len lower match rep reverse sub upper")
	table := pick(l, all.RawGetString("table"), "concat insert maxn remove sort")
	numbers := pick(l, all.RawGetString("math"), "abs acos asin atan atan2 ceil cos deg exp floor fmod huge log log10 max min modf pi pow rad sin sqrt tan")
	base.RawSetString("string", text)
	base.RawSetString("table", table)
	base.RawSetString("math", numbers)
	l.GetMetatable(lua.LString("")).(*lua.LTable).RawSetString("__index", text)
	l.GetMetatable(lua.LString("")).(*lua.LTable).RawSetString("__metatable", lua.LFalse)
	l.G.Global, l.Env = base, base

	define(l, base, textGuard, func(l *lua.LState) int {
		b.admitText(l, len(lua.LVAsString(l.Get(1))))
		return 1
	})
	define(l, base, indexGuard, func(l *lua.LState) int {
		l.SetTop(1)
		b.admitIndex(l.Get(1))
		return 1
	})
	define(l, base, "tostring", func(l *lua.LState) int { return push(l, lua.LString(display(l, l.CheckAny(1)))) })
	before(base, "rawset", func(l *lua.LState) { b.admitIndex(l.Get(2)) })
	b.guardTables(table)
	b.guardText(text)
	defineRandom(l, numbers, random)
	return l
}

// pick returns a table with some of another's members, always in the same order.
func pick(l *lua.LState, from lua.LValue, names string) *lua.LTable {
	t := l.NewTable()
	for name := range strings.FieldsSeq(names) {
		t.RawSetString(name, l.GetField(from, name))
	}
	return t
}

func define(l *lua.LState, t *lua.LTable, name string, f lua.LGFunction) {
	t.RawSetString(name, l.NewFunction(f))
}

func push(l *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		l.Push(v)
	}
	return len(values)
}

// before makes a function of the library call check first. A text that it returns is a copy, which keeps no longer one alive.
func before(t *lua.LTable, name string, check func(*lua.LState)) {
	f := t.RawGetString(name).(*lua.LFunction)
	inner := f.GFunction
	f.GFunction = func(l *lua.LState) int {
		check(l)
		results := inner(l)
		for i := 1; i <= results; i++ {
			if text, ok := l.Get(-i).(lua.LString); ok {
				l.Replace(-i, lua.LString(strings.Clone(string(text))))
			}
		}
		return results
	}
}

// display is tostring without addresses, which differ from run to run.
func display(l *lua.LState, v lua.LValue) string {
	switch v.(type) {
	case *lua.LTable, *lua.LFunction, *lua.LUserData:
		if l.GetMetaField(v, "__tostring") == lua.LNil {
			return v.Type().String()
		}
	}
	if text := l.ToStringMeta(v); lua.LVCanConvToString(text) {
		return text.String()
	}
	return v.Type().String()
}

func (b *budget) admitText(l *lua.LState, bytes int) {
	if bytes > maxTextBytes {
		l.RaiseError("that text would pass the limit of %d KB of memory for one", maxTextBytes>>10)
	}
	b.charge(bytes)
	if bytes > 1<<12 {
		b.poll()
	}
}

func (b *budget) admitIndex(key lua.LValue) {
	if n, ok := key.(lua.LNumber); ok && n > 0 && n < maxListLength {
		b.charge(16 * int(n))
	}
}

func (b *budget) guardTables(table *lua.LTable) {
	before(table, "insert", func(l *lua.LState) {
		if l.CheckTable(1).Len() >= maxListLength-1 {
			l.RaiseError("that list would pass the limit of %d elements in memory", maxListLength-1)
		}
		if l.GetTop() > 2 {
			b.admitIndex(l.Get(2))
		}
	})
	before(table, "sort", func(l *lua.LState) {
		b.spent += 20 * l.CheckTable(1).Len()
		b.poll()
		if b.err != nil {
			l.RaiseError("%v", b.err)
		}
	})
	before(table, "concat", func(l *lua.LState) {
		t, bytes := l.CheckTable(1), 0
		for i := min(l.OptInt(4, t.Len()), t.Len()); i >= max(l.OptInt(3, 1), 1) && bytes <= maxTextBytes; i-- {
			bytes += len(lua.LVAsString(t.RawGetInt(i))) + len(l.OptString(2, ""))
		}
		b.admitText(l, bytes)
	})
}

var (
	wideFormat = regexp.MustCompile(`%[-+ #\d.]*(\d{3}|[*[p])`)
	repetition = regexp.MustCompile(`%.|\[\^?.(%.|[^\]])*\]|[-*+?]`)
)

func (b *budget) guardText(text *lua.LTable) {
	for _, name := range []string{"lower", "reverse", "sub", "upper"} {
		before(text, name, func(l *lua.LState) { b.admitText(l, len(l.CheckString(1))) })
	}
	before(text, "rep", func(l *lua.LState) { b.admitText(l, len(l.CheckString(1))*min(max(l.CheckInt(2), 0), maxTextBytes+1)) })
	before(text, "format", func(l *lua.LState) {
		if wideFormat.MatchString(strings.ReplaceAll(l.CheckString(1), "%%", "")) {
			l.ArgError(1, "invalid format")
		}
		bytes := 0
		for i := 1; i <= l.GetTop(); i++ {
			if !lua.LVCanConvToString(l.Get(i)) {
				l.Replace(i, lua.LString(display(l, l.Get(i))))
			}
			bytes += len(l.Get(i).String()) + 16
		}
		b.admitText(l, bytes)
	})
	for _, name := range []string{"find", "gmatch", "gsub", "match"} {
		before(text, name, func(l *lua.LState) {
			if name != "find" || !lua.LVAsBool(l.Get(4)) {
				b.admitPattern(l)
			}
		})
	}
	before(text, "gsub", b.admitReplacement)
}

// admitPattern goes by the ways in which the text can be shared among the pattern's repetitions.
func (b *budget) admitPattern(l *lua.LState) {
	length, pattern := float64(len(l.CheckString(1))), l.CheckString(2)
	steps, n := length+1, 1.0
	for _, item := range repetition.FindAllString(pattern, -1) {
		if item == "?" {
			steps *= 2
		} else if len(item) == 1 || item == "%b" {
			n++
			steps *= (length + n) / n
		}
	}
	if steps > maxMatchSteps || len(pattern) > 500 {
		l.RaiseError("matching that pattern against so long a text could run too long; split the text, or simplify the pattern")
	}
	b.poll()
}

// admitReplacement bounds the result of a gsub, which the library copies once for each match.
func (b *budget) admitReplacement(l *lua.LState) {
	bytes, with := len(l.CheckString(1)), l.Get(3)
	if lua.LVCanConvToString(with) || bytes > 1<<13 {
		replacement := lua.LVAsString(with)
		b.admitText(l, max(bytes*(1+strings.Count(replacement, "%"))+(bytes+1)*len(replacement), 32*bytes))
		return
	}
	l.Replace(3, l.NewFunction(func(l *lua.LState) int {
		if with.Type() == lua.LTTable {
			l.Push(l.GetTable(with, l.Get(1)))
		} else {
			l.Insert(with, 1)
			l.Call(l.GetTop()-1, 1)
		}
		bytes += len(lua.LVAsString(l.Get(-1)))
		b.admitText(l, bytes)
		return 1
	}))
}

// defineRandom gives the same numbers in every run.
func defineRandom(l *lua.LState, numbers *lua.LTable, source *rand.PCG) {
	source.Seed(1, 0)
	random := rand.New(source)
	define(l, numbers, "randomseed", func(l *lua.LState) int {
		source.Seed(uint64(l.CheckInt64(1)), 0)
		return 0
	})
	define(l, numbers, "random", func(l *lua.LState) int {
		if l.GetTop() == 0 {
			return push(l, lua.LNumber(random.Float64()))
		}
		low, high := 1, l.CheckInt(1)
		if l.GetTop() > 1 {
			low, high = high, l.CheckInt(2)
		}
		if high-low+1 <= 0 {
			l.ArgError(l.GetTop(), "interval is empty")
		}
		return push(l, lua.LNumber(low+random.IntN(high-low+1)))
	})
}
