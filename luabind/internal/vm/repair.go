package vm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"sunaba/core/problem"
)

// The repair rewrites a syntax tree into forms that gopher-lua compiles correctly, and routes every
// write through a check for frozen state. Names in brackets cannot clash with a script's own.
const (
	setHelper        = "(set)"
	globalHelper     = "(global)"
	upvalueHelper    = "(upvalue)"
	concatHelper     = "(concat)"
	appendHelper     = "(append)"
	recordHelper     = "(record)"
	keyHelper        = "(key)"
	moduloHelper     = "(modulo)"
	powerHelper      = "(power)"
	lengthHelper     = "(length)"
	loopNumberHelper = "(loop number)"
)

// isRepairName reports whether the repair or the compiler made a name, and not the script.
func isRepairName(name string) bool { return strings.HasPrefix(name, "(") }

const (
	maxDepth = 200
	// A link of a flat chain, such as a+b+c or elseif, is nested in the tree but not to the reader.
	// It costs 1, and real nesting costs levelCost.
	levelCost = 10
)

type repairer struct {
	file  string
	fault *problem.Error
	depth int
	// locals lists the names in scope. The names from functionStart on belong to the current function.
	locals        []string
	functionStart int
	inFunction    bool
	closures      int
	// held counts the values that the enclosing records keep in registers.
	held int
}

func repair(file string, chunk []ast.Stmt) ([]ast.Stmt, *problem.Error) {
	r := &repairer{file: file}
	return r.statements(chunk), r.fault
}

func (r *repairer) fail(node ast.PositionHolder, err error) {
	if r.fault == nil {
		r.fault = &problem.Error{Place: problem.Place{File: r.file, Line: max(1, node.Line())}, Err: err}
	}
}

// enter reports whether to descend into node. The caller subtracts cost from r.depth afterwards.
func (r *repairer) enter(node ast.PositionHolder, cost int) bool {
	r.depth += cost
	if r.depth > maxDepth*levelCost {
		r.fail(node, problem.Limitf("the code nests deeper than the limit of %d levels; split it up", maxDepth))
	}
	return r.fault == nil
}

// scoped repairs a block in which names are declared.
func (r *repairer) scoped(body []ast.Stmt, names ...string) []ast.Stmt {
	outer := len(r.locals)
	r.locals = append(r.locals, names...)
	body = r.statements(body)
	r.locals = r.locals[:outer]
	return body
}

func (r *repairer) statements(body []ast.Stmt) []ast.Stmt {
	repaired := make([]ast.Stmt, len(body))
	for i, stmt := range body {
		repaired[i] = stmt
		if r.enter(stmt, levelCost) {
			repaired[i] = r.statement(stmt)
		}
		r.depth -= levelCost
	}
	return repaired
}

func (r *repairer) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		return r.assignment(s, s.Lhs, s.Rhs)
	case *ast.LocalAssignStmt:
		r.localAssignment(s)
	case *ast.FuncDefStmt:
		return r.functionDefinition(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expr(s.Expr)
	case *ast.ReturnStmt:
		r.exprs(s.Exprs)
	case *ast.DoBlockStmt:
		s.Stmts = r.scoped(s.Stmts)
	case *ast.IfStmt:
		s.Condition = r.expr(s.Condition)
		s.Then = r.scoped(s.Then)
		// An elseif is a link of a chain, so it gets back most of the cost of nesting.
		refund := 0
		if len(s.Else) == 1 {
			if _, chained := s.Else[0].(*ast.IfStmt); chained {
				refund = levelCost - 1
			}
		}
		r.depth -= refund
		s.Else = r.scoped(s.Else)
		r.depth += refund
	case *ast.WhileStmt:
		return r.whileLoop(s)
	case *ast.RepeatStmt:
		// The condition sees the body's locals.
		outer := len(r.locals)
		s.Stmts = r.loopBody(s, func() []ast.Stmt { return r.statements(s.Stmts) })
		s.Condition = r.expr(s.Condition)
		r.locals = r.locals[:outer]
	case *ast.NumberForStmt:
		s.Init, s.Limit = r.loopNumber(s.Init), r.loopNumber(s.Limit)
		if s.Step != nil {
			s.Step = r.loopNumber(s.Step)
		}
		s.Stmts = r.loopBody(s, func() []ast.Stmt { return r.scoped(s.Stmts, s.Name) })
	case *ast.GenericForStmt:
		return r.genericLoop(s)
	case *ast.LabelStmt, *ast.GotoStmt:
		r.fail(s, errNoGoto)
	}
	return stmt
}

// localAssignment keeps `local f = function() ... end` from seeing its own name, which the compiler
// would treat as `local function f`. The parser gives only the latter a last line.
func (r *repairer) localAssignment(s *ast.LocalAssignStmt) {
	if len(s.Names) == 1 && len(s.Exprs) == 1 {
		if _, isFunction := s.Exprs[0].(*ast.FunctionExpr); isFunction && s.LastLine() != 0 {
			r.locals = append(r.locals, s.Names[0])
		} else if isFunction {
			s.Exprs = append(s.Exprs, at(s, &ast.NilExpr{}))
		}
	}
	r.exprs(s.Exprs)
	r.locals = append(r.locals, s.Names...)
}

func (r *repairer) functionDefinition(s *ast.FuncDefStmt) ast.Stmt {
	target := s.Name.Func
	if target == nil {
		target = at(s, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: literal(s, s.Name.Method)})
		s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
	}
	return r.assignment(s, []ast.Expr{target}, []ast.Expr{s.Func})
}

// assignment evaluates tables, keys and values into fresh locals, and only then stores, from right
// to left as Lua 5.1 does. The compiler writes into the targets while it is still evaluating.
func (r *repairer) assignment(s ast.Stmt, targets, values []ast.Expr) ast.Stmt {
	if index, ok := targets[0].(*ast.AttrGetExpr); ok && len(targets) == 1 && len(values) == 1 {
		return callStatement(s, setHelper, r.expr(index.Object), r.expr(index.Key), r.expr(values[0]))
	}
	var steps, stores []ast.Stmt
	temporaries := make([]string, len(targets))
	for i, target := range targets {
		suffix := strconv.Itoa(i) + ")"
		temporaries[i] = "(value" + suffix
		value := name(s, temporaries[i])
		switch t := target.(type) {
		case *ast.AttrGetExpr:
			table, key := "(table"+suffix, "(key"+suffix
			steps = append(steps, local(s, []string{table, key}, r.expr(t.Object), r.expr(t.Key)))
			stores = append(stores, callStatement(s, setHelper, name(s, table), name(s, key), value))
		case *ast.IdentExpr:
			stores = append(stores, r.storeVariable(s, t.Value, value))
		}
	}
	r.exprs(values)
	slices.Reverse(stores)
	steps = append(steps, local(s, temporaries, values...))
	return block(s, append(steps, stores...)...)
}

func (r *repairer) storeVariable(s ast.Stmt, variable string, value ast.Expr) ast.Stmt {
	store := at(s, &ast.AssignStmt{Lhs: []ast.Expr{name(s, variable)}, Rhs: []ast.Expr{value}})
	switch {
	case slices.Contains(r.locals[r.functionStart:], variable):
		return store
	case slices.Contains(r.locals, variable):
		return block(s, callStatement(s, upvalueHelper, literal(s, variable)), store)
	}
	return callStatement(s, globalHelper, literal(s, variable), value)
}

// loopBody starts the body with a harmless instruction, because the compiler misroutes a jump back
// to a jump. If the body makes closures, it also captures a local in dead code: only then does
// `break` close the variables of inner blocks.
func (r *repairer) loopBody(s ast.Stmt, repairBody func() []ast.Stmt) []ast.Stmt {
	closures := r.closures
	body := repairBody()
	start := []ast.Stmt{local(s, []string{"(loop)"})}
	if r.closures > closures {
		capture := at(s, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{
			at(s, &ast.ReturnStmt{Exprs: []ast.Expr{name(s, "(loop)")}}),
		}})
		start = append(start, at(s, &ast.IfStmt{
			Condition: name(s, "(loop)"), Then: []ast.Stmt{local(s, []string{"(capture)"}, capture)},
		}))
	}
	return append(start, body...)
}

// loopNumber lets a numeric for take a number as text. A numeral or a length needs no help.
func (r *repairer) loopNumber(expr ast.Expr) ast.Expr {
	switch expr.(type) {
	case *ast.NumberExpr, *ast.UnaryLenOpExpr:
		return r.expr(expr)
	}
	return single(call(expr, loopNumberHelper, single(r.expr(expr))))
}

// whileLoop moves the condition into the body, since it too may begin with a jump.
func (r *repairer) whileLoop(s *ast.WhileStmt) ast.Stmt {
	leave := at(s, &ast.IfStmt{
		Condition: at(s, &ast.UnaryNotOpExpr{Expr: s.Condition}), Then: []ast.Stmt{at(s, &ast.BreakStmt{})},
	})
	s.Stmts = r.loopBody(s, func() []ast.Stmt { return r.scoped(append([]ast.Stmt{leave}, s.Stmts...)) })
	s.Condition = at(s, &ast.TrueExpr{})
	return s
}

// genericLoop spells out the three control values; the compiler leaves missing ones as garbage.
func (r *repairer) genericLoop(s *ast.GenericForStmt) ast.Stmt {
	controls := []string{"(iterator)", "(state)", "(control)"}
	r.exprs(s.Exprs)
	setup := local(s, controls, s.Exprs...)
	s.Exprs = []ast.Expr{name(s, controls[0]), name(s, controls[1]), name(s, controls[2])}
	s.Stmts = r.loopBody(s, func() []ast.Stmt { return r.scoped(s.Stmts, s.Names...) })
	return block(s, setup, s)
}
