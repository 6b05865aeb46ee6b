package script

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/internal/textfile"
)

// Kind is that of a .lua file.
const Kind asset.Kind = "script"

// Limits on a file.
const (
	maxSourceBytes = 1 << 20
	maxNesting     = 500
)

func init() {
	content.RegisterAssetKind(content.AssetKind{Kind: Kind, Extensions: []string{".lua"}, Open: "editscript", Help: "Drag it onto the file of a Script. Double-click to edit it."}, read)
}

// Program is a compiled file, and what can be told of it without running it. It never changes.
type Program struct {
	name    string
	proto   *lua.FunctionProto
	inputs  map[string]schema.Literal
	globals map[string]bool // that it assigns
	sets    map[string]bool // the variables that it assigns; "" for one whose name it works out
}

// MaySet reports whether it may change a variable.
func (p *Program) MaySet(name string) bool { return p.sets[name] || p.sets[""] }

func read(fsys fs.FS, name string, _ job.Cache) (*Program, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(io.LimitReader(f, maxSourceBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(text) > maxSourceBytes {
		return nil, fmt.Errorf("%s: a script may be at most 1 MB long", name)
	}
	return compile(name, textfile.UTF8(text))
}

func compile(name string, text []byte) (*Program, error) {
	p := &Program{name: name, inputs: map[string]schema.Literal{}, globals: map[string]bool{}, sets: map[string]bool{}}
	chunk, err := parse.Parse(bytes.NewReader(text), name)
	if syntax, ok := errors.AsType[*parse.Error](err); ok && syntax.Pos.Line == parse.EOF {
		return nil, p.errorAt(bytes.Count(bytes.TrimSpace(text), []byte("\n"))+1, syntax.Message+" at the end of the file; an end or a bracket may be missing")
	} else if ok {
		return nil, p.errorAt(syntax.Pos.Line, fmt.Sprintf("%s near %.40q", syntax.Message, syntax.Token))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := cmp.Or(p.readInputs(chunk), p.walk(reflect.ValueOf(chunk), 0)); err != nil {
		return nil, err
	}
	p.proto, err = lua.Compile(chunk, name)
	if wrong, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, p.errorAt(wrong.Line, wrong.Message)
	}
	return p, err
}

func (p *Program) errorAt(line int, problem string) error {
	return fmt.Errorf("%s:%d: %s", p.name, line, problem)
}

// readInputs also makes the table's assignment a call, so that the file's own top level sees the entity's values.
func (p *Program) readInputs(chunk []ast.Stmt) error {
	for _, statement := range chunk {
		var value *ast.Expr
		switch s := statement.(type) {
		case *ast.AssignStmt:
			if isName(s.Lhs[0], "inputs") {
				value = &s.Rhs[0]
			}
		case *ast.LocalAssignStmt:
			if s.Names[0] == "inputs" && len(s.Exprs) > 0 {
				value = &s.Exprs[0]
			}
		}
		if value == nil {
			continue
		}
		table, ok := (*value).(*ast.TableExpr)
		if !ok {
			return p.errorAt(statement.Line(), "inputs must be a table that is written out, such as {speed = 2}")
		}
		for _, field := range table.Fields {
			key, named := field.Key.(*ast.StringExpr)
			v, plain := literal(field.Value)
			if !named || !plain || v.Check() != nil {
				return p.errorAt(field.Value.Line(), "each input needs a name, and a plain number, true or false, or text")
			}
			p.inputs[key.Value] = schema.LiteralOf(v)
		}
		*value = &ast.IdentExpr{Value: inputsName}
	}
	return nil
}

func isName(e ast.Expr, name string) bool {
	ident, ok := e.(*ast.IdentExpr)
	return ok && ident.Value == name
}

func literal(e ast.Expr) (variable.Value, bool) {
	switch e := e.(type) {
	case *ast.TrueExpr:
		return variable.OfBool(true), true
	case *ast.FalseExpr:
		return variable.OfBool(false), true
	case *ast.StringExpr:
		return variable.OfText(e.Value), true
	case *ast.NumberExpr:
		text := e.Value
		if strings.HasPrefix(strings.ToLower(text), "0x") {
			text += "p0"
		}
		x, err := strconv.ParseFloat(text, 64)
		return variable.OfNumber(x), err == nil
	case *ast.UnaryMinusOpExpr:
		if number, ok := e.Expr.(*ast.NumberExpr); ok {
			v, ok := literal(number)
			return variable.OfNumber(-v.Number()), ok
		}
	}
	return variable.Value{}, false
}

// walk notes what a part of the syntax tree assigns, and guards the two instructions that can take any amount of memory:
// joining text, and an index far past a table's end.
func (p *Program) walk(v reflect.Value, depth int) error {
	switch v.Kind() {
	case reflect.Slice:
		for _, element := range v.Seq2() {
			if err := p.walk(element, depth); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if err := p.walk(v.Field(i), depth); err != nil {
				return err
			}
		}
	case reflect.Pointer:
		if !v.IsNil() {
			p.visit(v.Interface())
			return p.walk(v.Elem(), depth)
		}
	case reflect.Interface:
		if v.IsNil() {
			return nil
		}
		if depth > maxNesting {
			return p.errorAt(v.Interface().(ast.PositionHolder).Line(), fmt.Sprintf("it is nested more than %d deep", maxNesting))
		}
		err := p.walk(v.Elem(), depth+1)
		if joined, ok := v.Interface().(*ast.StringConcatOpExpr); ok {
			v.Set(reflect.ValueOf(guard(textGuard, joined)))
		}
		return err
	default:
	}
	return nil
}

func (p *Program) visit(node any) {
	switch n := node.(type) {
	case *ast.FuncDefStmt:
		if ident, ok := n.Name.Func.(*ast.IdentExpr); ok {
			p.globals[ident.Value] = true
		}
	case *ast.Field:
		n.Key = guardIndex(n.Key)
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			p.assigns(target)
		}
	}
}

func (p *Program) assigns(target ast.Expr) {
	switch t := target.(type) {
	case *ast.IdentExpr:
		p.globals[t.Value] = true
	case *ast.AttrGetExpr:
		if name, _ := literal(t.Key); isName(t.Object, "vars") && name.Kind() == variable.Text {
			p.sets[name.String()] = true
		} else if isName(t.Object, "vars") {
			p.sets[""] = true
		}
		t.Key = guardIndex(t.Key)
	}
}

func guardIndex(key ast.Expr) ast.Expr {
	if _, isText := key.(*ast.StringExpr); isText || key == nil {
		return key
	}
	return guard(indexGuard, key)
}

func guard(name string, e ast.Expr) ast.Expr {
	function := &ast.IdentExpr{Value: name}
	call := &ast.FuncCallExpr{Func: function, Args: []ast.Expr{e}, AdjustRet: true}
	for _, node := range [2]ast.PositionHolder{function, call} {
		node.SetLine(e.Line())
		node.SetLastLine(e.Line())
	}
	return call
}
