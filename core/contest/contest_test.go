package contest

import "testing"

func TestContests(t *testing.T) {
	for name, c := range map[string]struct{ got, want Result }{
		"opposed, first":            {Opposed(4, 1), Result{First, 3}},
		"opposed, second":           {Opposed(0, 2), Result{Second, 2}},
		"opposed, tie":              {Opposed(0, 0), Result{Tie, 0}},
		"quick, both succeed":       {Quick(Under(14, 10), Under(12, 11)), Result{First, 3}},
		"quick, both fail":          {Quick(Under(10, 15), Under(10, 12)), Result{Second, 3}},
		"quick, across the target":  {Quick(Under(10, 8), Under(10, 13)), Result{First, 5}},
		"quick, equal margins":      {Quick(Under(10, 8), Under(15, 13)), Result{Tie, 0}},
		"regular, both succeed":     {Regular(Under(14, 3), Under(12, 12)), Result{Tie, 0}},
		"regular, both fail":        {Regular(Under(10, 11), Under(10, 18)), Result{Tie, 0}},
		"regular, just one":         {Regular(Under(10, 11), Under(10, 8)), Result{Second, 2}},
		"regular, automatic result": {Regular(Check{Success: true, Margin: -1}, Under(10, 11)), Result{First, 0}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestUnderSucceedsOnTheTarget(t *testing.T) {
	if on, over := Under(12, 12), Under(12, 13); on != (Check{true, 0}) || over != (Check{false, -1}) {
		t.Errorf("got %v and %v", on, over)
	}
}
