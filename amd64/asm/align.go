// This file aligns loops. Processors fetch decoded instructions a 64-byte line at a time, so a
// small loop that straddles one line more than it must can take a cycle more each trip.

package asm

const (
	lineSize     = 64
	fetchSize    = 16
	maxFetchSkip = 10 // more padding than this does not pay for a fetchSize boundary
	smallLoop    = 3 * lineSize
)

// Boundary asks for a multiple of Size, unless that takes more than MaxSkip bytes of padding.
type Boundary struct{ Size, MaxSkip int32 }

// Boundaries returns how a LoopLabel is aligned: to the first, and from there to the second.
func (in *Inst) Boundaries() [2]Boundary {
	fetch := Boundary{fetchSize, maxFetchSkip}
	if in.loopSize == 0 {
		return [2]Boundary{fetch}
	}
	// If fewer bytes are left in this line than the loop's last line holds, it spills into another.
	return [2]Boundary{fetch, {lineSize, (in.loopSize - 1) % lineSize}}
}

func (in *Inst) padding(offset int32) int32 {
	end := offset
	for _, b := range in.Boundaries() {
		if skip := -end & (b.Size - 1); b.Size > 0 && skip <= b.MaxSkip {
			end += skip
		}
	}
	return end - offset
}

// measureLoops notes in each LoopLabel of a small loop the distance to the last jump back to
// it, and reports whether there is such a loop.
func (a *Assembler) measureLoops(list []Inst) (found bool) {
	for _, i := range a.jumps {
		label, size := a.target(list, &list[i]), -a.distance(list, &list[i])
		if label.Op == LoopLabel && size > 0 && size <= smallLoop {
			label.loopSize, found = size, true
		}
	}
	return found
}

// Alignment returns what the address of an assembled list must be a multiple of.
func Alignment(list []Inst) int64 {
	for i := range list {
		if list[i].loopSize > 0 {
			return lineSize
		}
	}
	return fetchSize
}
