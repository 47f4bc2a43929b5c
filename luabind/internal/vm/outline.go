package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Use is the way in which code mentions a name.
type Use int

// The uses. A key is a name after a dot or a colon.
const (
	ReadsGlobal Use = iota
	SetsGlobal
	ReadsKey
	SetsKey
	// Spells is a string, or a key in a table constructor.
	Spells
	// Passes is a key in a table that is written out as an argument of Mention.Of.
	Passes
	// Names is a string that is the first argument of Mention.Of. It Spells too.
	Names
	// Compares is a string on one side of == or ~=, with Mention.Of on the other.
	Compares
)

// Mention is one use of a name.
type Mention struct {
	Use
	Name string
	Line int
	// Of is the dotted path to the key's holder, or to the function called, if there is one.
	Of string
	// Param is the parameter with which Of begins. It is zero if that is another variable.
	Param Param
	// Global reports that Of begins with a global.
	Global bool
	// Argument is the string that Of is called with, if a string is compared with such a call.
	Argument string
}

// Param is a parameter, by the lines of its function and its position from 1.
type Param struct {
	First, Last, Position int
}

// ParamOf returns a function's parameter at position.
func ParamOf(fn *lua.LFunction, position int) Param {
	return Param{fn.Proto.LineDefined, fn.Proto.LastLineDefined, position}
}

// Outline is what can be told of a file without running it.
type Outline struct {
	// Mentions are in the order of the source, and Locals names every local variable.
	Mentions []Mention
	Locals   []string
	// starts holds the first line of each statement at the top level.
	starts []int
	lines  []string
}

// Outline returns that of a file that has loaded.
func (vm *VM) Outline(name string) *Outline { return vm.files[name].outline() }

// outlineOf takes source that compiles.
func outlineOf(source string) *Outline {
	chunk, _ := parse.Parse(strings.NewReader(source), "")
	o := &outliner{Outline: Outline{lines: strings.Split(source, "\n")}}
	for _, stmt := range chunk {
		o.starts = append(o.starts, stmt.Line())
	}
	o.statements(chunk)
	return &o.Outline
}

// Statement returns the lines of the top-level statement around a line, with the comment just above it.
func (o *Outline) Statement(line int) (first, last int) {
	next, _ := slices.BinarySearch(o.starts, line+1)
	first, last = o.starts[max(0, next-1)], len(o.lines)
	if next < len(o.starts) {
		last = o.starts[next] - 1
	}
	isComment := func(n int) bool { return strings.HasPrefix(strings.TrimSpace(o.lines[n-1]), "--") }
	for last > line && (isComment(last) || strings.TrimSpace(o.lines[last-1]) == "") {
		last--
	}
	for first > 1 && isComment(first-1) {
		first--
	}
	return first, last
}

// Lines returns the text from line first to line last.
func (o *Outline) Lines(first, last int) string { return strings.Join(o.lines[first-1:last], "\n") }

type variable struct {
	name  string
	param Param
}

type outliner struct {
	Outline
	scope []variable
}

func (o *outliner) declare(names ...string) {
	for _, name := range names {
		o.scope, o.Locals = append(o.scope, variable{name: name}), append(o.Locals, name)
	}
}

func (o *outliner) find(name string) (variable, bool) {
	for _, v := range slices.Backward(o.scope) {
		if v.name == name {
			return v, true
		}
	}
	return variable{}, false
}

// mention notes a name. of is its holder or the function called, and may be nil.
func (o *outliner) mention(use Use, name string, at ast.PositionHolder, of ast.Expr) {
	m := Mention{Use: use, Name: name, Line: at.Line(), Of: dotted(of)}
	if root, _, _ := strings.Cut(m.Of, "."); root != "" {
		v, local := o.find(root)
		m.Param, m.Global = v.param, !local
	}
	o.Mentions = append(o.Mentions, m)
}

// dotted writes a.b.c, and gives "" for any other expression.
func dotted(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			if holder := dotted(e.Object); holder != "" {
				return holder + "." + key.Value
			}
		}
	}
	return ""
}

// block visits a body in which names are declared, and then expressions that can see its locals.
func (o *outliner) block(body []ast.Stmt, names []string, after ...ast.Expr) {
	outer := len(o.scope)
	o.declare(names...)
	o.statements(body)
	o.exprs(after...)
	o.scope = o.scope[:outer]
}

func (o *outliner) statements(body []ast.Stmt) {
	for _, stmt := range body {
		o.statement(stmt)
	}
}

func (o *outliner) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			o.access(target, SetsGlobal, SetsKey)
		}
		o.exprs(s.Rhs...)
	case *ast.LocalAssignStmt:
		// The parser gives a last line only to `local function f`, which can call itself.
		if s.LastLine() != 0 {
			o.declare(s.Names...)
		}
		o.exprs(s.Exprs...)
		o.declare(s.Names...)
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			o.access(s.Name.Func, SetsGlobal, SetsKey)
		} else {
			o.exprs(s.Name.Receiver)
			o.mention(SetsKey, s.Name.Method, s, nil)
			s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
		}
		o.exprs(s.Func)
	case *ast.FuncCallStmt:
		o.exprs(s.Expr)
	case *ast.ReturnStmt:
		o.exprs(s.Exprs...)
	case *ast.DoBlockStmt:
		o.block(s.Stmts, nil)
	case *ast.IfStmt:
		o.exprs(s.Condition)
		o.block(s.Then, nil)
		o.block(s.Else, nil)
	case *ast.WhileStmt:
		o.exprs(s.Condition)
		o.block(s.Stmts, nil)
	case *ast.RepeatStmt:
		o.block(s.Stmts, nil, s.Condition)
	case *ast.NumberForStmt:
		o.exprs(s.Init, s.Limit, s.Step)
		o.block(s.Stmts, []string{s.Name})
	case *ast.GenericForStmt:
		o.exprs(s.Exprs...)
		o.block(s.Stmts, s.Names)
	}
}

// access visits a variable or an indexing, which is read or set.
func (o *outliner) access(expr ast.Expr, global, key Use) {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		if _, local := o.find(e.Value); !local {
			o.mention(global, e.Value, e, nil)
		}
	case *ast.AttrGetExpr:
		o.exprs(e.Object)
		if name, ok := e.Key.(*ast.StringExpr); ok {
			o.mention(key, name.Value, name, e.Object)
		} else {
			o.exprs(e.Key)
		}
	}
}

func (o *outliner) exprs(list ...ast.Expr) {
	for _, expr := range list {
		switch e := expr.(type) {
		case *ast.IdentExpr, *ast.AttrGetExpr:
			o.access(e, ReadsGlobal, ReadsKey)
		case *ast.StringExpr:
			o.mention(Spells, e.Value, e, nil)
		case *ast.TableExpr:
			for _, field := range e.Fields {
				o.exprs(field.Key, field.Value)
			}
		case *ast.FuncCallExpr:
			o.call(e)
		case *ast.LogicalOpExpr:
			o.exprs(e.Lhs, e.Rhs)
		case *ast.RelationalOpExpr:
			o.comparison(e)
		case *ast.ArithmeticOpExpr:
			o.exprs(e.Lhs, e.Rhs)
		case *ast.StringConcatOpExpr:
			o.exprs(e.Lhs, e.Rhs)
		case *ast.UnaryMinusOpExpr:
			o.exprs(e.Expr)
		case *ast.UnaryNotOpExpr:
			o.exprs(e.Expr)
		case *ast.UnaryLenOpExpr:
			o.exprs(e.Expr)
		case *ast.FunctionExpr:
			o.function(e)
		}
	}
}

func (o *outliner) comparison(e *ast.RelationalOpExpr) {
	for _, pair := range [][2]ast.Expr{{e.Lhs, e.Rhs}, {e.Rhs, e.Lhs}} {
		word, ok := pair[0].(*ast.StringExpr)
		if !ok || e.Operator != "==" && e.Operator != "~=" {
			o.exprs(pair[0])
			continue
		}
		other, argument := pair[1], ""
		if call, ok := other.(*ast.FuncCallExpr); ok && len(call.Args) > 0 {
			if name, ok := call.Args[0].(*ast.StringExpr); ok {
				other, argument = call.Func, name.Value
			}
		}
		o.mention(Compares, word.Value, word, other)
		o.Mentions[len(o.Mentions)-1].Argument = argument
	}
}

func (o *outliner) call(e *ast.FuncCallExpr) {
	if o.exprs(e.Func, e.Receiver); e.Func == nil {
		o.mention(ReadsKey, e.Method, e, nil)
	}
	for position, arg := range e.Args {
		if name, ok := arg.(*ast.StringExpr); ok && position == 0 {
			o.mention(Names, name.Value, name, e.Func)
		}
		table, ok := arg.(*ast.TableExpr)
		if !ok {
			o.exprs(arg)
			continue
		}
		for _, field := range table.Fields {
			if key, ok := field.Key.(*ast.StringExpr); ok {
				o.mention(Passes, key.Value, field.Value, e.Func)
			} else {
				o.exprs(field.Key)
			}
			o.exprs(field.Value)
		}
	}
}

func (o *outliner) function(e *ast.FunctionExpr) {
	outer := len(o.scope)
	for i, name := range e.ParList.Names {
		o.declare(name)
		o.scope[len(o.scope)-1].param = Param{e.Line(), e.LastLine(), i + 1}
	}
	if e.ParList.HasVargs {
		o.declare("arg")
	}
	o.statements(e.Stmts)
	o.scope = o.scope[:outer]
}
