package repl

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// catchSignals sees to an unsaved fight before a signal ends the run, and first calls tidy. At a terminal,
// Ctrl-C and Ctrl-\ are real signals only while a command runs, and they cancel just that.
func (r *repl) catchSignals(tidy func()) (stop func()) {
	caught := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
	if r.session.Interactive {
		caught = append(caught, syscall.SIGQUIT)
	}
	signals, handled := make(chan os.Signal, len(caught)), make(chan struct{})
	for _, s := range caught {
		// What nohup or a shell has set to be ignored must not end the run.
		if !signal.Ignored(s) || r.cancels(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		defer close(handled)
		for received := range signals {
			if r.cancels(received) {
				if cancel := r.cancel.Load(); cancel != nil {
					(*cancel)()
				}
				continue
			}
			tidy()
			// The exit status will tell of the signal, whatever became of the fight.
			_ = r.session.Abandon()
			dieOf(received)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-handled
	}
}

func (r *repl) cancels(s os.Signal) bool {
	return r.session.Interactive && (s == os.Interrupt || s == syscall.SIGQUIT)
}

// dieOf ends the program as the signal would have, so that its parent can tell.
func dieOf(s os.Signal) {
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(128 + int(s.(syscall.Signal)))
}
