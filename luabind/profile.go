package luabind

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// Profile finds where simulations run Lua, and why the cache could not spare them that. The zero value is ready.
type Profile struct {
	mutex     sync.Mutex
	profilers []*profiler
}

// Spent is the Lua that ran in one rule or function. It leaves out the rules and the named functions which that one calls.
type Spent struct {
	// Name is that of the rule or the function, or "". Verb is "before", "replace", "adjust" or "after" for a hook, and otherwise "".
	Name, Verb string
	Place      problem.Place
	// Instructions is estimated from a sample.
	Instructions int
	// Misses has the greatest first. It is empty if there was no cache.
	Misses []Miss
}

// Miss is a value for which the cache had no answer.
type Miss struct {
	// Kind is "field", "roll" or "result", with the Name of the field, the label of the roll or the name of what gave the result.
	// It is "order" for the turn order, and "first" for a step that had never run with its subject.
	Kind, Name string
	// ReadAt is the line that read a field. It is the zero Place for the other kinds.
	ReadAt       problem.Place
	Instructions int
}

// profiler counts for one Rules.
type profiler struct {
	rules *Rules
	state profiledState
	// owners gives the rule or the named function that each function in Lua is, or is written inside.
	owners map[*lua.FunctionProto]*Spent
	counts map[*Spent]map[Miss]int
	// fields names the slots of roster, by position.
	roster *fight.Roster
	fields map[int]string
	// For each slot whose value the cache had not seen, readAt holds the line at which the running step first read it, and
	// waiting the samples that were taken because of it.
	readAt  map[int]problem.Place
	waiting map[int][]sample
}

type sample struct {
	owner        *Spent
	instructions int
}

// ProfileTo has the rules add to a profile from now on. That changes no result.
func (r *Rules) ProfileTo(profile *Profile) {
	p := &profiler{rules: r, owners: map[*lua.FunctionProto]*Spent{}, counts: map[*Spent]map[Miss]int{}}
	p.readAt, p.waiting = map[int]problem.Place{}, map[int][]sample{}
	r.profiler = p
	for _, rule := range r.rules.all() {
		for _, h := range rule.AllHooks() {
			if h.InLua() && p.owners[h.Function.Proto] == nil {
				p.owners[h.Function.Proto] = &Spent{Name: rule.Name, Place: h.Place}
				if h.Verb != rulebook.Define {
					p.owners[h.Function.Proto].Verb = string(h.Verb)
				}
			}
		}
	}
	sources := r.Sources()
	for _, fn := range r.vm.FrozenFunctions() {
		if place := vm.PlaceOf(fn); p.owners[fn.Proto] == nil {
			p.owners[fn.Proto] = &Spent{Name: functionName(sources[place.File], place.Line), Place: place}
		}
	}
	for proto, owner := range maps.Clone(p.owners) {
		p.adoptInner(proto, owner)
	}
	r.vm.Sample(p.count)
	profile.mutex.Lock()
	defer profile.mutex.Unlock()
	profile.profilers = append(profile.profilers, p)
}

var namedFunction = regexp.MustCompile(`function\s+([\w.:]+)|(\w+)\s*=\s*function`)

func functionName(source string, line int) string {
	lines := strings.Split(source, "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	if match := namedFunction.FindStringSubmatch(lines[line-1]); match != nil {
		return match[1] + match[2]
	}
	return ""
}

func (p *profiler) adoptInner(proto *lua.FunctionProto, owner *Spent) {
	for _, inner := range proto.FunctionPrototypes {
		if p.owners[inner] == nil {
			p.owners[inner] = owner
			p.adoptInner(inner, owner)
		}
	}
}

func (p *profiler) count(running *lua.FunctionProto, instructions int) {
	taken, tx := sample{p.owners[running], instructions}, p.rules.tx
	if taken.owner == nil || tx == nil {
		return
	}
	if tx.Calls() == nil {
		p.add(taken, Miss{})
		return
	}
	switch unseen := tx.Calls().Unseen(); {
	case unseen.Roll != "":
		p.add(taken, Miss{Kind: "roll", Name: unseen.Roll})
	case unseen.Call != 0:
		p.add(taken, Miss{Kind: "result", Name: p.nameOfCall(unseen.Call)})
	case unseen.Slot < 0:
		p.add(taken, Miss{Kind: "first"})
	case p.field(unseen.Slot) == "":
		p.add(taken, Miss{Kind: "order"})
	default:
		p.waiting[unseen.Slot] = append(p.waiting[unseen.Slot], taken)
	}
}

func (p *profiler) add(taken sample, miss Miss) {
	if p.counts[taken.owner] == nil {
		p.counts[taken.owner] = map[Miss]int{}
	}
	p.counts[taken.owner][miss] += taken.instructions
}

// stepEnds counts the samples that waited to learn where a field is read. p may be nil.
func (p *profiler) stepEnds() {
	if p == nil {
		return
	}
	for slot, samples := range p.waiting {
		for _, taken := range samples {
			p.add(taken, Miss{Kind: "field", Name: p.fields[slot], ReadAt: p.readAt[slot]})
		}
	}
	clear(p.waiting)
	clear(p.readAt)
}

// profiledState is the handle.State of a step that is being profiled.
type profiledState struct {
	*fight.Tx
	profiler *profiler
}

func (s *profiledState) Word(position int) int32 {
	_, isKnown := s.profiler.readAt[position]
	if calls := s.Calls(); !isKnown && calls != nil && calls.Unseen() == (fight.Unseen{Slot: position}) {
		s.profiler.readAt[position] = s.profiler.rules.vm.Where()
	}
	return s.Tx.Word(position)
}

func (p *profiler) nameOfCall(call int32) string {
	called := p.rules.memos.Called(call)
	if owner := p.owners[called.Body.Proto]; owner != nil {
		return cmp.Or(owner.Name, owner.Place.String())
	}
	return called.Name
}

// field returns "" for a slot of the engine's own.
func (p *profiler) field(position int) string {
	if roster := p.rules.tx.Roster(); p.roster != roster {
		p.roster, p.fields = roster, map[int]string{}
		for _, ref := range roster.Refs() {
			p.fields[roster.Position(ref)] = ref.Field
		}
	}
	return p.fields[position]
}

// Spent lists the rules and functions that ran, the costliest first. Call it once the simulations are over.
func (profile *Profile) Spent() []Spent {
	owners := map[problem.Place]Spent{}
	counts := map[problem.Place]map[Miss]int{}
	for _, p := range profile.profilers {
		for owner, misses := range p.counts {
			if counts[owner.Place] == nil {
				owners[owner.Place], counts[owner.Place] = *owner, map[Miss]int{}
			}
			for miss, instructions := range misses {
				counts[owner.Place][miss] += instructions
			}
		}
	}
	var all []Spent
	for place, spent := range owners {
		for miss, instructions := range counts[place] {
			spent.Instructions += instructions
			if miss.Instructions = instructions; miss.Kind != "" {
				spent.Misses = append(spent.Misses, miss)
			}
		}
		slices.SortFunc(spent.Misses, func(a, b Miss) int {
			return cmp.Or(b.Instructions-a.Instructions, strings.Compare(a.Kind+a.Name, b.Kind+b.Name),
				strings.Compare(a.ReadAt.String(), b.ReadAt.String()))
		})
		all = append(all, spent)
	}
	slices.SortFunc(all, func(a, b Spent) int {
		return cmp.Or(b.Instructions-a.Instructions, strings.Compare(a.Place.String(), b.Place.String()))
	})
	return all
}
