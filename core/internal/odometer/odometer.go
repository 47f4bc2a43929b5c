// Package odometer runs pure code once for each path of the choices that it makes.
package odometer

// Odometer gives each path in turn. The code must make the same choices again, given the same answers.
// The zero value is at the first path.
type Odometer struct {
	wheels []wheel
	used   int
}

type wheel struct{ at, size int }

// Choose returns the current path's next answer, from 0 to size-1.
func (o *Odometer) Choose(size int) int {
	if o.used == len(o.wheels) {
		o.wheels = append(o.wheels, wheel{size: size})
	}
	o.used++
	return o.wheels[o.used-1].at
}

// Rewind goes back to the start of the current path.
func (o *Odometer) Rewind() { o.used = 0 }

// Advance moves to the next path. After the last it returns false, and is at the first again.
func (o *Odometer) Advance() bool {
	o.used = 0
	for len(o.wheels) > 0 {
		last := &o.wheels[len(o.wheels)-1]
		last.at++
		if last.at < last.size {
			return true
		}
		o.wheels = o.wheels[:len(o.wheels)-1]
	}
	return false
}
