package vm

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

var errNoGoto = errors.New("goto and labels are not part of Lua 5.1; use if, break or a function")

// operatorHelpers stand in for the operators whose results differ between gopher-lua and Lua 5.1.
var operatorHelpers = map[string]string{"%": moduloHelper, "^": powerHelper}

func (r *repairer) exprs(list []ast.Expr) {
	for i, expr := range list {
		list[i] = r.expr(expr)
	}
}

func (r *repairer) expr(expr ast.Expr) ast.Expr { return r.descend(expr, levelCost) }

// link repairs the operand that continues a flat chain.
func (r *repairer) link(expr ast.Expr) ast.Expr { return r.descend(expr, 1) }

func (r *repairer) descend(expr ast.Expr, cost int) ast.Expr {
	defer func() { r.depth -= cost }()
	if !r.enter(expr, cost) {
		return expr
	}
	switch e := expr.(type) {
	case *ast.NumberExpr:
		return r.numeral(e)
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.link(e.Object), r.expr(e.Key)
	case *ast.TableExpr:
		// A table at the top level of a file is made once, so it needs no shape.
		if keys, ok := r.recordKeys(e); ok && r.inFunction {
			return r.record(e, keys)
		}
		return r.constructor(e)
	case *ast.FuncCallExpr:
		if e.Func != nil {
			e.Func = r.link(e.Func)
		} else {
			e.Receiver = r.link(e.Receiver)
		}
		r.exprs(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.link(e.Lhs), r.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.link(e.Lhs), r.expr(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.link(e.Lhs), r.expr(e.Rhs)
		if helper, ok := operatorHelpers[e.Operator]; ok {
			return single(call(e, helper, single(e.Lhs), single(e.Rhs)))
		}
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.UnaryLenOpExpr:
		return single(call(e, lengthHelper, single(r.expr(e.Expr))))
	case *ast.FunctionExpr:
		r.function(e)
	}
	return expr
}

func (r *repairer) function(e *ast.FunctionExpr) {
	outer, wasInFunction := r.functionStart, r.inFunction
	r.functionStart, r.inFunction = len(r.locals), true
	r.closures++
	names := e.ParList.Names
	if e.ParList.HasVargs {
		names = append([]string{"arg"}, names...)
	}
	e.Stmts = r.scoped(e.Stmts, names...)
	r.functionStart, r.inFunction = outer, wasInFunction
}

// numeral respells a number, which the compiler would read as octal after a 0, or as NaN if too large.
func (r *repairer) numeral(e *ast.NumberExpr) ast.Expr {
	n, ok := parseNumber(e.Value)
	if !ok {
		r.fail(e, fmt.Errorf("%q is not a number; check its digits", e.Value))
	}
	if math.IsInf(n, 1) {
		e.Value = "inf"
	} else {
		e.Value = strconv.FormatFloat(n, 'e', -1, 64)
	}
	return e
}

// concatenation turns a..b..c into one checked call, which also writes numbers as Lua 5.1 does.
func (r *repairer) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	const widestCall = 32
	var operands []ast.Expr
	var rest ast.Expr = e
	for len(operands) < widestCall {
		pair, ok := rest.(*ast.StringConcatOpExpr)
		if !ok {
			break
		}
		operands = append(operands, r.expr(pair.Lhs))
		rest = pair.Rhs
	}
	return single(call(e, concatHelper, append(operands, single(r.expr(rest)))...))
}

// keySeparator joins the keys of a record.
const keySeparator = ","

// recordKeys returns the keys of a constructor such as { unit = unit, amount = 3 }. It fails for any other
// kind, and if the values might take more registers than a function has.
func (r *repairer) recordKeys(e *ast.TableExpr) (keys []string, isRecord bool) {
	const mostRegisters = 80
	if len(e.Fields) > widestShape || len(r.locals)-r.functionStart+r.held+len(e.Fields) > mostRegisters {
		return nil, false
	}
	for _, field := range e.Fields {
		key, ok := field.Key.(*ast.StringExpr)
		if !ok || strings.Contains(key.Value, keySeparator) {
			return nil, false
		}
		keys = append(keys, key.Value)
	}
	return keys, true
}

// record turns a constructor into a call that gives the table a shape.
func (r *repairer) record(e *ast.TableExpr, keys []string) ast.Expr {
	r.held += len(keys)
	defer func() { r.held -= len(keys) }()
	var args []ast.Expr
	if keys != nil {
		args = append(args, literal(e, strings.Join(keys, keySeparator)))
	}
	for _, field := range e.Fields {
		args = append(args, single(r.expr(field.Value)))
	}
	return single(call(e, recordHelper, args...))
}

// constructor works round the compiler's list stores, which go wrong after a keyed call and at every
// fiftieth element.
func (r *repairer) constructor(e *ast.TableExpr) ast.Expr {
	var positional []*ast.Field
	for _, field := range e.Fields {
		field.Value = r.expr(field.Value)
		if field.Key == nil {
			positional = append(positional, field)
		} else {
			field.Key, field.Value = r.key(field.Key), single(field.Value)
		}
	}
	if len(positional) < lua.FieldsPerFlush {
		return e
	}
	for i, field := range positional {
		index := at(e, &ast.NumberExpr{Value: strconv.Itoa(i + 1)})
		if last := len(e.Fields) - 1; field == e.Fields[last] {
			e.Fields = e.Fields[:last]
			return single(call(e, appendHelper, e, index, field.Value))
		}
		field.Key, field.Value = index, single(field.Value)
	}
	return e
}

// key sends a constructor's key through a helper, unless it is plainly text.
func (r *repairer) key(key ast.Expr) ast.Expr {
	if _, isText := key.(*ast.StringExpr); isText {
		return key
	}
	return single(call(key, keyHelper, single(r.expr(key))))
}

// single cuts a call or "..." down to one value.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

// at gives a new node the line of the code that it stands for.
func at[Node ast.PositionHolder](origin ast.PositionHolder, node Node) Node {
	node.SetLine(origin.Line())
	node.SetLastLine(origin.Line())
	return node
}

func name(origin ast.PositionHolder, variable string) ast.Expr {
	return at(origin, &ast.IdentExpr{Value: variable})
}

func literal(origin ast.PositionHolder, value string) ast.Expr {
	return at(origin, &ast.StringExpr{Value: value})
}

func call(origin ast.PositionHolder, helper string, args ...ast.Expr) ast.Expr {
	return at(origin, &ast.FuncCallExpr{Func: name(origin, helper), Args: args})
}

func callStatement(origin ast.PositionHolder, helper string, args ...ast.Expr) ast.Stmt {
	single(args[len(args)-1])
	return at(origin, &ast.FuncCallStmt{Expr: call(origin, helper, args...)})
}

func local(origin ast.PositionHolder, names []string, values ...ast.Expr) ast.Stmt {
	return at(origin, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func block(origin ast.PositionHolder, body ...ast.Stmt) ast.Stmt {
	return at(origin, &ast.DoBlockStmt{Stmts: body})
}
