package report

import (
	"math"
	"time"

	"sunaba/luabind/study"
)

// forecast tells how long the rest of a run will take. Trials get cheaper as the cache fills, so the time grows
// as a power of their count. It measures that power over the latest part of the run.
type forecast struct {
	// began and now are the times of the first observation and the last.
	began, now time.Duration
	hasBegun   bool
	// recent has an entry for each time that the count grew, back to the one that the power is measured from.
	recent []observation
}

// observation is a count of trials, and the seconds that they took.
type observation struct {
	trials, seconds float64
}

// observe must first be called as play begins. now may count from any moment.
func (f *forecast) observe(played int, now time.Duration) {
	// The power is measured since the run was this many times younger. Less is noisy, and more lags behind.
	const span = 3
	if !f.hasBegun {
		f.began, f.hasBegun = now, true
	}
	f.now = now
	latest := observation{float64(played), f.spent().Seconds()}
	isNew := len(f.recent) == 0 || latest.trials > f.recent[len(f.recent)-1].trials
	if played == 0 || latest.seconds == 0 || !isNew {
		return
	}
	f.recent = append(f.recent, latest)
	for len(f.recent) > 2 && f.recent[1].seconds <= latest.seconds/span {
		f.recent = f.recent[1:]
	}
}

func (f *forecast) spent() time.Duration { return f.now - f.began }

// left gives 0 if it is too soon to tell, or if the planned trials have been played.
func (f *forecast) left(planned int) time.Duration {
	// A few trials differ too much in length to tell anything, and in the first moments the power changes too fast.
	const fewestTrials, shortest = 5, time.Second
	// A lower power comes only from a slow start, and one above 1 from a machine that is busy for a while.
	const leastPower = 1.0 / 3
	if len(f.recent) < 2 || f.spent() < shortest {
		return 0
	}
	first, last := f.recent[0], f.recent[len(f.recent)-1]
	if last.trials < fewestTrials || last.trials >= float64(planned) {
		return 0
	}
	power := math.Log(last.seconds/first.seconds) / math.Log(last.trials/first.trials)
	total := last.seconds * math.Pow(float64(planned)/last.trials, min(1, max(leastPower, power)))
	return timeOf(total - f.spent().Seconds())
}

// timeOf keeps a forecast above 0, and within what a Duration holds.
func timeOf(seconds float64) time.Duration {
	const longest = 1e9
	return max(1, time.Duration(min(longest, max(0, seconds))*float64(time.Second)))
}

// sweepForecast is the forecast of a sweep, where each point may have a cache of its own to fill.
type sweepForecast struct {
	// current is for the points that are being played, and done counts those before them.
	current forecast
	done    int
	// runs counts the times that play has moved on to other points.
	runs int
	// timed counts some of the points that are done, and taken is their time.
	timed int
	taken time.Duration
}

func (f *sweepForecast) observe(interim study.SweepInterim, now time.Duration) {
	if interim.Done > f.done {
		// The first points may have filled a cache for the rest, so their time counts only until there are others.
		f.runs++
		if f.runs == 2 {
			f.timed, f.taken = 0, 0
		}
		f.timed += interim.Done - f.done
		f.taken += now - f.current.began
		f.current, f.done = forecast{}, interim.Done
	}
	f.current.observe(interim.Played, now)
}

func (f *sweepForecast) left(interim study.SweepInterim) time.Duration {
	playing, spent := float64(len(interim.Values)), f.current.spent().Seconds()
	waiting := float64(interim.Points-interim.Done) - playing
	left, isPlayed := f.current.left(interim.Planned).Seconds(), interim.Played == interim.Planned
	if isPlayed && waiting == 0 || f.timed == 0 && left == 0 && !isPlayed {
		return 0
	}
	if f.timed == 0 {
		return timeOf(left + waiting*(spent+left)/playing)
	}
	usual := f.taken.Seconds() / float64(f.timed)
	// Early in a point, the others say more about it than its own trials do.
	if (spent < usual/2 || left == 0) && !isPlayed {
		left = max(0, usual-spent)
	}
	return timeOf(left + waiting*usual)
}
