package suite

import (
	"sync"

	"sunaba/cmd/sunaba/internal/report"
)

// Meter is a line that shows progress, as term.Meter is.
type Meter interface {
	Reporting(report.Progress)
	Clear()
}

// Progress counts the jobs that any number of goroutines finish, and shows the count. A nil Progress does nothing.
type Progress struct {
	// NewMeter is called for each count, since a meter forecasts from the time that it was made.
	NewMeter func() Meter

	mutex sync.Mutex
	// meter is nil between counts.
	meter         Meter
	done, planned int
}

// Begin starts a new count.
func (p *Progress) Begin(planned int) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.meter = p.NewMeter()
	p.done, p.planned = 0, planned
}

// Add counts jobs that are done, or that will not be done after all.
func (p *Progress) Add(jobs int) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done += jobs
	p.show()
}

// Above prints lines of output, and keeps the count below them.
func (p *Progress) Above(printLines func()) {
	if p == nil {
		printLines()
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.meter != nil {
		p.meter.Clear()
	}
	printLines()
	p.show()
}

// End wipes the count.
func (p *Progress) End() {
	if p != nil {
		p.Above(func() { p.meter = nil })
	}
}

func (p *Progress) show() {
	if p.meter != nil {
		p.meter.Reporting(report.Progress{Played: p.done, Planned: p.planned})
	}
}
