package report

import (
	"math"
	"testing"
	"time"

	"sunaba/core/odds"
	"sunaba/luabind/study"
)

const tick = 125 * time.Millisecond

// curve gives the seconds that the first so many trials take.
type curve func(trials float64) float64

func (c curve) playedBy(now time.Duration) (played int) {
	for step := 1 << 40; step > 0; step /= 2 {
		if c(float64(played+step)) <= now.Seconds() {
			played += step
		}
	}
	return played
}

func power(first, exponent float64) curve {
	return func(trials float64) float64 { return first * math.Pow(trials, exponent) }
}

func TestTheTimeLeftFollowsTheCurveOfTheRun(t *testing.T) {
	for name, c := range map[string]struct {
		curve
		planned   int
		at        time.Duration
		tolerance float64
	}{
		"a cache that fills fast":   {power(0.1, 0.5), 10_000, time.Second, 0.15},
		"a cache that fills slowly": {power(0.1, 0.8), 10_000, 3 * time.Second, 0.25},
		"no cache":                  {power(0.002, 1), 10_000, time.Second, 0.05},
		"a cache that is soon full": {func(n float64) float64 { return 0.02*math.Sqrt(min(n, 100)) + n/1e5 }, 1e6, 3 * time.Second, 0.2},
	} {
		// Loading takes a while before play begins.
		const loading = 2 * time.Second
		var f forecast
		for now := time.Duration(0); now <= c.at; now += tick {
			f.observe(c.playedBy(now), loading+now)
		}
		if got, want := f.left(c.planned).Seconds(), c.curve(float64(c.planned))-c.at.Seconds(); math.Abs(got/want-1) > c.tolerance {
			t.Errorf("%s: got %.1f s, want %.1f s", name, got, want)
		}
	}
}

func TestTheTimeLeftIsUnknownAtFirstAndStaysInBounds(t *testing.T) {
	var f forecast
	for i, c := range []struct {
		played, planned int
		seconds         time.Duration
		want            time.Duration
	}{
		{0, 10, 0, 0}, {1, 10, 1, 0}, {2, 10, 2, 0}, {5, 10, 5, 5 * time.Second},
		// It counts down during a long trial, but not to nothing.
		{5, 10, 7, 3 * time.Second}, {5, 10, 60, 1},
		{10, 10, 100, 0}, {10, 1e18, 100, 1e9 * time.Second},
	} {
		f.observe(c.played, c.seconds*time.Second)
		if got := f.left(c.planned); got != c.want {
			t.Errorf("observation %d: got %v, want %v", i, got, c.want)
		}
	}
}

func TestTheTimeLeftOfASweepCountsEveryPoint(t *testing.T) {
	const points, trials = 10, 10_000
	cold, warm := power(0.1, 0.5), power(0.0002, 1)
	for name, c := range map[string]struct {
		later curve
		// from is the first point at which the forecast must be good.
		from int
	}{"each point fills a cache": {cold, 0}, "the first point fills it for all": {warm, 2}} {
		var f sweepForecast
		var began time.Duration
		total := cold(trials) + (points-1)*c.later(trials)
		for point, pace := 0, cold; point < points; point, pace = point+1, c.later {
			for spent := time.Duration(0); spent.Seconds() < pace(trials); spent += tick {
				interim := study.SweepInterim{
					Interim: odds.Interim{Played: pace.playedBy(spent), Planned: trials}, Values: [][]study.Variant{nil}, Done: point, Points: points,
				}
				f.observe(interim, began+spent)
				got, want := f.left(interim).Seconds(), total-(began+spent).Seconds()
				if point >= c.from && began+spent >= time.Second && math.Abs(got/want-1) > 0.15 {
					t.Fatalf("%s: %v into point %d, got %.1f s, want %.1f s", name, spent, point, got, want)
				}
			}
			began += time.Duration(pace(trials) * float64(time.Second))
		}
	}
}

func TestALimitOnTimeCutsTheForecastShort(t *testing.T) {
	for _, c := range []struct {
		left, wantLeft time.Duration
		wantPlanned    int
	}{{0, 7, 0}, {20, 7, 0}, {4, 4, 100}} {
		p := Progress{Played: 10, Planned: 100, Left: c.left}
		if p.endAfter(10, 3); p.Left != c.wantLeft || p.Planned != c.wantPlanned {
			t.Errorf("%+v: got %+v", c, p)
		}
	}
}
