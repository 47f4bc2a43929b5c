package report

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/odds"
)

func TestFiguresNeverClaimTooMuch(t *testing.T) {
	for got, want := range map[string]string{
		percent(0, 1): "0%", percent(1e-9, 1): "<0.1%", percent(0.12345, 2): "12.35%", percent(1-1e-9, 2): ">99.99%", percent(1, 2): "100%",
		interval(odds.Estimate{Low: 0.12399, High: 0.12401}, 1): "12.3 – 12.5%", number(-1e-9, 2): "0", number(7.5, 4): "7.5",
		Grouped(1234567): "1,234,567", Grouped(123): "123",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBinsAreFewAndHoldEveryValueOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		count, gap, value := 1+random.IntN(300), 1+random.IntN([]int{1, 9, math.MaxInt64 / 300}[random.IntN(3)]), -random.IntN([]int{50, math.MaxInt64}[random.IntN(2)])
		chances := make([]dice.TotalChance, count)
		for i := range chances {
			chances[i], value = dice.TotalChance{Total: value, P: big.NewRat(1, int64(count))}, value+1+random.IntN(gap)
		}
		bins, next := binsOf(odds.SpreadOf(chances), 20), 0
		for _, b := range bins {
			if b.first == next {
				next = b.last + 1
			}
		}
		if next != count || len(bins) > 22 || count <= 20 && len(bins) != count {
			t.Fatalf("%d values gave %v", count, bins)
		}
	}
}
