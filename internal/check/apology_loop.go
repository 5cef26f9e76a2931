package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
)

var apologyLoop = &check{fault.ApologyLoop, knownLanguage, eachReply(func(r reply) suspicion {
	if r.LastBot == none || !r.opensTurn() {
		return suspicion{}
	}
	bare := func(m *reader.Reading) float64 { return min(m.Tags[reader.Sorry], m.Tags[reader.Empty]) }
	return suspicion{agree(bare(r.Reading)*bare(r.Read.Messages[r.LastBot]), r.Judgements[reader.ApologyLoop]), r.LastBot,
		"The reply apologises with no progress, and so did the one before."}
})}
