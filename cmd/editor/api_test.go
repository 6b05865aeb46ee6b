package main

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// promised lists all that programs and scripts may rely on. Lines are added to it, and never changed or removed.
const promised = "testdata/api.txt"

func TestAllThatWasPromisedIsThereAndNothingElseIsExported(t *testing.T) {
	text, err := os.ReadFile(promised)
	must(t, err)
	was, now := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\r' || r == '\n' }), slices.Concat(goAPI(t), commandAPI(t))
	slices.Sort(now)
	for _, line := range was {
		if _, found := slices.BinarySearch(now, line); !found {
			t.Errorf("this is gone or has changed, which breaks programs that use it: %s", line)
		}
	}
	if os.Getenv("PLINTH_WRITE_API") != "" && !t.Failed() {
		must(t, os.WriteFile(promised, []byte(strings.Join(now, "\n")+"\n"), 0o666))
		return
	}
	for _, line := range now {
		if !slices.Contains(was, line) {
			t.Errorf("this is new; if it is to be kept for good, run `make api`, and otherwise do not export it: %s", line)
		}
	}
}

// commandAPI lists the sub-commands with their flags, and the console's commands, for which the manual is held current.
func commandAPI(t *testing.T) (lines []string) {
	for _, sub := range kong.Must(new(commandLine), kong.Vars{"version": ""}).Model.Children {
		lines = append(lines, "plinth "+sub.Name)
		for _, flag := range sub.Flags {
			lines = append(lines, "plinth "+sub.Name+" --"+flag.Name)
		}
	}
	manual, err := os.ReadFile("../../docs/console.md")
	must(t, err)
	_, tables, _ := strings.Cut(string(manual), "\n## Commands")
	for _, row := range regexp.MustCompile("(?m)^\\| `([\\w-]+)").FindAllStringSubmatch(tables, -1) {
		lines = append(lines, "console "+row[1])
	}
	return lines
}

// goAPI lists each name that another module can reach, with its type.
func goAPI(t *testing.T) (lines []string) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}|{{.Name}}|{{.Export}}", "plinth/...")
	list.Env = append(os.Environ(), "CGO_ENABLED=1")
	out, err := list.Output()
	must(t, err)
	compiled := map[string]string{}
	var public []string
	for line := range strings.Lines(string(out)) {
		parts := strings.Split(strings.TrimSpace(line), "|")
		path := parts[0]
		if compiled[path] = parts[2]; strings.HasPrefix(path, "plinth/") && parts[1] != "main" && parts[2] != "" && !strings.Contains(path, "/internal/") {
			public = append(public, path)
		}
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range public {
		p, err := from.Import(path)
		must(t, err)
		for _, name := range p.Scope().Names() {
			if o := p.Scope().Lookup(name); o.Exported() {
				for _, line := range declarations(o) {
					lines = append(lines, strings.TrimPrefix(path, "plinth/")+" "+name+line)
				}
			}
		}
	}
	return lines
}

// declarations gives an object's type; and of a type, its fields and methods too, the promoted ones among them.
func declarations(o types.Object) []string {
	if _, isType := o.(*types.TypeName); !isType {
		return []string{" " + spelled(o.Type())}
	}
	lines := []string{" = " + spelled(o.Type().Underlying())}
	switch under := o.Type().Underlying().(type) {
	case *types.Interface:
		for m := range under.Methods() { // on one line, since one more would break the types that implement it
			lines[0] += "; " + m.Name() + " " + spelled(m.Type())
		}
	case *types.Struct:
		for f := range under.Fields() {
			if f.Exported() {
				lines = append(lines, "."+f.Name()+" "+spelled(f.Type()))
			}
		}
	}
	for m := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
		if m.Obj().Exported() {
			lines = append(lines, "."+m.Obj().Name()+" "+spelled(m.Type()))
		}
	}
	return lines
}

// spelled leaves out what may change freely: the names of parameters, and the insides of a struct.
func spelled(t types.Type) string {
	switch t := t.(type) {
	case *types.Struct:
		return "struct"
	case *types.Interface:
		return "interface"
	case *types.Signature:
		tuple := func(of *types.Tuple) string {
			var each []string
			for v := range of.Variables() {
				each = append(each, spelled(v.Type()))
			}
			return strings.Join(each, ", ")
		}
		text := "func(" + tuple(t.Params()) + map[bool]string{true: "...) ", false: ") "}[t.Variadic()]
		return strings.TrimSpace(text + tuple(t.Results()))
	}
	return types.TypeString(t, (*types.Package).Name)
}
