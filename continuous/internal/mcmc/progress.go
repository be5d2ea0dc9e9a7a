package mcmc

import "sync"

// A progress counts the sweeps of all chains for the user's callback.
type progress struct {
	mu            sync.Mutex            // held while report runs
	report        func(done, total int) // may be nil
	sweeps, total int
	told          int // the last count that report got
}

// A chain reports after reportSweeps, and anything that calls the target after reportCalls.
const reportSweeps, reportCalls = 100, 4096

// advance counts so many sweeps, and reports. The search and the fits make no sweeps,
// and may take long. So they call tick, and the count that is told runs ahead by one
// each time, until the sweeps catch up.
func (p *progress) advance(sweeps int) {
	if p.report == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sweeps += sweeps
	p.told = max(p.sweeps, min(p.told+1, p.total-1))
	p.report(p.told, p.total)
}

func (p *progress) tick() { p.advance(0) }
