package odds

// sums holds the moments of each column. Columns past its end have been 0 in every trial.
type sums []moments

func (s *sums) growTo(n int) {
	if n > len(*s) {
		*s = append(*s, make(sums, n-len(*s))...)
	}
}

func (s *sums) add(trial int, row []int64) {
	s.growTo(len(row))
	for i, value := range row {
		if value != 0 {
			(*s)[i].add(trial, value)
		}
	}
}

func (s *sums) merge(later sums) {
	s.growTo(len(later))
	for i, m := range later {
		(*s)[i].merge(m)
	}
}

// record is what some trials of one variant came to.
type record struct {
	trials int
	own    sums
	// differences sums up the differences from the base's same trials.
	differences sums
	// lengths counts the trials by their rounds.
	lengths []int
	// fights has a record for each fight of a day, or none for a single fight.
	fights []record
}

func (r *record) add(trial int, row []int64, rounds int) {
	r.trials++
	r.own.add(trial, row)
	r.countLength(rounds, 1)
}

func (r *record) fight(place int) *record {
	for place >= len(r.fights) {
		r.fights = append(r.fights, record{})
	}
	return &r.fights[place]
}

func (r *record) countLength(rounds, trials int) {
	for rounds >= len(r.lengths) {
		r.lengths = append(r.lengths, 0)
	}
	r.lengths[rounds] += trials
}

func (r *record) merge(later record) {
	r.trials += later.trials
	for place, fight := range later.fights {
		r.fight(place).merge(fight)
	}
	r.own.merge(later.own)
	r.differences.merge(later.differences)
	for rounds, trials := range later.lengths {
		r.countLength(rounds, trials)
	}
}
