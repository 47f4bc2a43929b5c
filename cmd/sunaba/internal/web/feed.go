package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"sync"
)

// feed keeps the latest value of each topic, and sends each change to the open pages. A slow page misses only
// values that later ones have replaced.
type feed struct {
	mutex     sync.Mutex
	latest    map[string][]byte
	listeners map[*listener]bool
}

type listener struct {
	// unsent holds messages by topic, and wake says that there are some.
	unsent map[string][]byte
	wake   chan struct{}
}

func newFeed() *feed { return &feed{latest: map[string][]byte{}, listeners: map[*listener]bool{}} }

// publish ends a topic if value is nil.
func (f *feed) publish(topic string, value any) error {
	message, err := json.Marshal(struct {
		Topic string
		Value any
	}{topic, value})
	if err != nil {
		return err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if bytes.Equal(f.latest[topic], message) {
		return nil
	}
	f.latest[topic] = message
	if value == nil {
		delete(f.latest, topic)
	}
	for l := range f.listeners {
		l.unsent[topic] = message
		select {
		case l.wake <- struct{}{}:
		default:
		}
	}
	return nil
}

func (f *feed) listen() (l *listener, stop func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	l = &listener{maps.Clone(f.latest), make(chan struct{}, 1)}
	f.listeners[l] = true
	return l, func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		delete(f.listeners, l)
	}
}

func (f *feed) take(l *listener) (messages map[string][]byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	messages, l.unsent = l.unsent, map[string][]byte{}
	return messages
}

// ServeHTTP sends server-sent events, beginning with the latest of every topic.
func (f *feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l, stop := f.listen()
	defer stop()
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		for _, message := range f.take(l) {
			// A failure shows in Flush.
			_, _ = fmt.Fprintf(w, "data: %s\n\n", message)
		}
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-l.wake:
		case <-r.Context().Done():
			return
		}
	}
}
