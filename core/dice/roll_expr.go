package dice

// Roll evaluates e, asking roller for each term's dice under label, from left to right.
func (e *Expr) Roll(label string, roller Roller) (int, error) {
	return (&evaluation{label: label, roller: roller}).eval(e, nil)
}

// evaluation rolls the dice of one command and remembers them.
type evaluation struct {
	label  string
	roller Roller
	dice   []Die
	drawn  int
}

// eval returns the value of e. Unless working is nil, it adds to it a text such as "7[3,4]+1".
func (v *evaluation) eval(e *Expr, working *line) (int, error) {
	switch e.op {
	case literal:
		working.number(e.number, Plain)
		return e.number, nil
	case rolled:
		return v.rollGroup(e.dice, working)
	case brackets:
		working.add(e.function + "(")
		defer working.add(")")
		return v.eval(e.left, working)
	case negation:
		working.add("-")
		value, err := v.eval(e.left, working)
		if err != nil {
			return 0, err
		}
		return minus.apply(0, value)
	case greater, lesser:
		return v.pick(e, working)
	}
	left, err := v.eval(e.left, working)
	if err != nil {
		return 0, err
	}
	working.add(string(e.op))
	right, err := v.eval(e.right, working)
	if err != nil {
		return 0, err
	}
	working.add(e.rounding)
	return e.apply(left, right)
}

// Roll implements Roller. It holds the whole command to the limit on dice.
func (v *evaluation) Roll(request Request) (Result, error) {
	if err := request.Check(); err != nil {
		return Result{}, err
	}
	v.drawn += request.Count
	if v.drawn > maxDice {
		return Result{}, errTooManyDice
	}
	if request.Count == 0 {
		return Result{}, nil
	}
	result, err := v.roller.Roll(request)
	for _, face := range result.Faces {
		v.dice = append(v.dice, Die{Sides: request.Sides, Value: face})
	}
	return result, err
}

// Enumerator lets a Form that is a part of some rules find out that its exact odds are being worked out.
func (v *evaluation) Enumerator() Enumerator {
	enumerator, _ := v.roller.(Enumerator)
	return enumerator
}

func (v *evaluation) faces(count, sides int) ([]int, error) {
	result, err := v.Roll(Request{Label: v.label, Count: count, Sides: sides, Read: Faces})
	return result.Faces, err
}

// progress is how far an evaluation has got, in dice and in pieces of its working.
type progress struct {
	dice, pieces int
}

// pick evaluates both operands of greater or lesser, and drops the dice of the one that is not taken.
func (v *evaluation) pick(e *Expr, working *line) (int, error) {
	here := func() progress { return progress{len(v.dice), working.length()} }
	start := here()
	left, err := v.eval(e.left, working)
	if err != nil {
		return 0, err
	}
	working.add(",")
	middle := here()
	right, err := v.eval(e.right, working)
	if err != nil {
		return 0, err
	}
	picked, err := e.apply(left, right)
	if picked == left {
		v.drop(middle, here(), working)
	} else {
		v.drop(start, middle, working)
	}
	return picked, err
}

func (v *evaluation) drop(from, to progress, working *line) {
	for at := from.dice; at < to.dice; at++ {
		v.dice[at].Dropped = true
	}
	for at := from.pieces; at < to.pieces; at++ {
		(*working)[at].mark = Dropped
	}
}
