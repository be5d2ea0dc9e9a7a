package pmf

// A table of coldEntries is past the processor's nearer caches, where a probe spends
// most of its time waiting for memory. Reading the entries of a batch of outcomes
// with no branch between them lets those waits overlap.
const coldEntries, batch = 1 << 17, 64

// A lookahead is the hashes of the outcomes that come next.
type lookahead struct {
	hashes [batch]uint32
	read   int32 // so that the compiler keeps the reads
}

func (x *numbering) isCold() bool { return len(x.entries) >= coldEntries }

// lookAhead hashes the first batch of vs, and returns how many that is.
func lookAhead[T comparable](x *numbering, vs []T) int {
	if x.ahead == nil {
		x.ahead = new(lookahead)
	}
	hashes := x.ahead.hashes[:min(len(vs), batch)]
	for i := range hashes {
		hashes[i] = Hash(vs[i])
	}
	x.prefetch(hashes)
	return len(hashes)
}

func (x *numbering) prefetch(hashes []uint32) {
	if !x.isCold() {
		return
	}
	var read int32
	for _, hash := range hashes {
		read += x.entries[x.home(hash)].next
	}
	x.ahead.read = read
}
