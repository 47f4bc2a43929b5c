package fight

import (
	"slices"

	"sunaba/core/dice"
)

// inputs is what a step has received, over all the times that it has been run.
//
// The fight or the rules may have changed while it was paused, so that it now asks for more dice or
// fewer, or in another order. Faces are therefore matched by label and sides, and answers by
// question, and none is forgotten until the step ends: no change can buy a new roll.
type inputs struct {
	// unused is what earlier runs of the step received and this run has not yet taken. fresh is new in this run.
	unused, fresh []Entry
}

// recallFaces takes faces that earlier runs drew with the request's label and sides, up to its count.
func (in *inputs) recallFaces(request dice.Request) (faces []int) {
	for i, entry := range in.unused {
		if earlier := entry.Roll; earlier != nil && earlier.Label == request.Label && earlier.Sides == request.Sides {
			rest, n := *earlier, min(len(earlier.Faces), request.Count-len(faces))
			faces = append(faces, earlier.Faces[:n]...)
			rest.Faces = earlier.Faces[n:]
			in.unused[i].Roll = &rest
		}
	}
	return faces
}

// recallAnswer takes the first earlier answer to the same question that is still on offer, or returns nil.
func (in *inputs) recallAnswer(q *Question) *Answer {
	for i, entry := range in.unused {
		if earlier := entry.Answer; earlier != nil && earlier.ID == q.ID && earlier.Chooser == q.Chooser && q.Allows(earlier.Value) {
			in.unused = slices.Delete(in.unused, i, i+1)
			return earlier
		}
	}
	return nil
}

// draw answers a request with recalled faces, and asks the source only for the rest.
func (tx *Tx) draw(request dice.Request) (dice.Result, error) {
	recalled, rest := request, request
	faces := tx.recallFaces(request)
	recalled.Count, rest.Count = len(faces), request.Count-len(faces)
	result, err := recalled.Resolve(faces)
	if err != nil || rest.Count == 0 {
		return result, err
	}
	tx.reachPresent()
	drawn, err := tx.source.Roll(rest)
	if err != nil {
		tx.stopped, tx.pending = err, &Pending{Roll: &rest}
		return dice.Result{}, err
	}
	tx.fresh = append(tx.fresh, Entry{Roll: &Roll{rest, drawn}})
	if faces == nil {
		return drawn, nil
	}
	return dice.Result{Faces: append(faces, drawn.Faces...), Score: result.Score + drawn.Score}, nil
}
