package vm

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"sunaba/core/problem"
)

type variable struct {
	name  string
	param Param
	// nesting is the outliner's nesting at the place where a parameter is declared.
	nesting int
}

// outliner walks a syntax tree, and fills in its Outline.
type outliner struct {
	Outline
	file  string
	scope []variable
	// nesting counts the loops and functions around the code that is being visited.
	nesting int
	// updating is the path that the current assignment sets, such as "hit.dealt".
	updating string
}

func (o *outliner) declare(names ...string) {
	for _, name := range names {
		o.scope = append(o.scope, variable{name: name})
		o.Locals = append(o.Locals, name)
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

// mention notes a name, and returns the note. of is the name's holder or the function called, and may be nil.
func (o *outliner) mention(use Use, name string, at ast.PositionHolder, of ast.Expr) *Mention {
	m := Mention{Use: use, Name: name, Place: problem.Place{File: o.file, Line: at.Line()}, Of: dotted(of)}
	if root, _, _ := strings.Cut(m.Of, "."); root != "" {
		v, local := o.find(root)
		m.Param, m.Global = v.param, !local
		m.Repeats = o.nesting > v.nesting
	}
	o.Mentions = append(o.Mentions, m)
	return &o.Mentions[len(o.Mentions)-1]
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
		o.assignment(s)
	case *ast.LocalAssignStmt:
		// The parser gives a last line only to `local function f`, which can call itself.
		if s.LastLine() != 0 {
			o.declare(s.Names...)
		}
		o.exprs(s.Exprs...)
		o.declare(s.Names...)
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			o.access(s.Name.Func, SetsKey)
		} else {
			o.exprs(s.Name.Receiver)
			o.mention(SetsKey, s.Name.Method, s, nil)
			s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
		}
		o.exprs(s.Func)
	case *ast.FuncCallStmt:
		o.call(s.Expr.(*ast.FuncCallExpr), false)
	case *ast.ReturnStmt:
		o.exprs(s.Exprs...)
	case *ast.DoBlockStmt:
		o.block(s.Stmts, nil)
	case *ast.IfStmt:
		o.exprs(s.Condition)
		o.block(s.Then, nil)
		o.block(s.Else, nil)
	case *ast.WhileStmt:
		o.nested(func() {
			o.exprs(s.Condition)
			o.block(s.Stmts, nil)
		})
	case *ast.RepeatStmt:
		o.nested(func() { o.block(s.Stmts, nil, s.Condition) })
	case *ast.NumberForStmt:
		o.exprs(s.Init, s.Limit, s.Step)
		o.nested(func() { o.block(s.Stmts, []string{s.Name}) })
	case *ast.GenericForStmt:
		o.exprs(s.Exprs...)
		o.nested(func() { o.block(s.Stmts, s.Names) })
	}
}

func (o *outliner) nested(visit func()) {
	o.nesting++
	visit()
	o.nesting--
}

func (o *outliner) assignment(s *ast.AssignStmt) {
	outer := o.updating
	o.updating = dotted(s.Lhs[0])
	o.exprs(s.Rhs...)
	o.updating = outer
	for _, target := range s.Lhs {
		o.access(target, SetsKey)
	}
}

// access visits a variable or an indexing. use is ReadsKey or SetsKey. A global is noted only if it is read.
func (o *outliner) access(expr ast.Expr, use Use) {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		if v, local := o.find(e.Value); !local && use == ReadsKey {
			o.mention(ReadsGlobal, e.Value, e, nil)
		} else if v.param != (Param{}) {
			o.mention(Shares, e.Value, e, e)
		}
	case *ast.AttrGetExpr:
		name, isNamed := e.Key.(*ast.StringExpr)
		if !isNamed {
			o.exprs(e.Object, e.Key)
			return
		}
		if _, isLocal := o.find(dotted(e.Object)); !isLocal {
			o.exprs(e.Object)
		}
		m := o.mention(use, name.Value, name, e.Object)
		m.Updates = use == ReadsKey && o.updating != "" && dotted(e) == o.updating
	}
}

func (o *outliner) exprs(list ...ast.Expr) {
	for _, expr := range list {
		switch e := expr.(type) {
		case *ast.IdentExpr, *ast.AttrGetExpr:
			o.access(e, ReadsKey)
			if dotted(e) == callRule {
				// Under another name, it could call any rule.
				o.KeepsSubjectOf = append(o.KeepsSubjectOf, "")
			}
		case *ast.StringExpr:
			o.mention(Spells, e.Value, e, nil)
		case *ast.TableExpr:
			for _, field := range e.Fields {
				o.exprs(field.Key, field.Value)
			}
		case *ast.FuncCallExpr:
			o.call(e, true)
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
		testsEquality := e.Operator == "==" || e.Operator == "~="
		if !ok || !testsEquality {
			o.exprs(pair[0])
			continue
		}
		other, argument := pair[1], ""
		if call, ok := other.(*ast.FuncCallExpr); ok && len(call.Args) > 0 {
			if name, ok := call.Args[0].(*ast.StringExpr); ok {
				other, argument = call.Func, name.Value
			}
		}
		m := o.mention(Compares, word.Value, word, other)
		m.Argument = argument
	}
}

const callRule = "rule.call"

// noteKeptSubject adds to KeepsSubjectOf, unless the subject is a new table that the caller cannot get back as the result.
func (o *outliner) noteKeptSubject(e *ast.FuncCallExpr, usesResult bool) {
	if len(e.Args) < 2 {
		return
	}
	if _, isNew := e.Args[1].(*ast.TableExpr); isNew && !usesResult {
		return
	}
	o.KeepsSubjectOf = append(o.KeepsSubjectOf, textsIn(e.Args[0])...)
}

// textsIn returns some texts, at least one of which is in the value of expr. If nothing is known, the one text is "".
func textsIn(expr ast.Expr) []string {
	switch e := expr.(type) {
	case *ast.StringExpr:
		return []string{e.Value}
	case *ast.StringConcatOpExpr:
		if left := textsIn(e.Lhs); !slices.Contains(left, "") {
			return left
		}
		return textsIn(e.Rhs)
	case *ast.LogicalOpExpr:
		if e.Operator == "and" {
			return textsIn(e.Rhs)
		}
		return append(textsIn(e.Lhs), textsIn(e.Rhs)...)
	}
	return []string{""}
}

func (o *outliner) call(e *ast.FuncCallExpr, usesResult bool) {
	switch {
	case e.Func == nil:
		o.exprs(e.Receiver)
		o.mention(ReadsKey, e.Method, e, nil)
	case dotted(e.Func) == callRule:
		o.access(e.Func, ReadsKey)
		o.noteKeptSubject(e, usesResult)
	default:
		o.exprs(e.Func)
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
	o.nesting++
	for i, name := range e.ParList.Names {
		o.declare(name)
		o.scope[len(o.scope)-1] = variable{name, Param{e.Line(), e.LastLine(), i + 1}, o.nesting}
	}
	if e.ParList.HasVargs {
		o.declare("arg")
	}
	o.statements(e.Stmts)
	o.nesting--
	o.scope = o.scope[:outer]
}
