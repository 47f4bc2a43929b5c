//go:build !linux

package memory

import "math"

func addressRoom() int64 { return math.MaxInt64 }
