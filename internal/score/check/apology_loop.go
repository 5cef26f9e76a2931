package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/tagger"
)

var apologyLoop = &check{fault.ApologyLoop, knownLanguage, eachReply(func(r reply) suspicion {
	if r.LastBot == none || !r.opensTurn() {
		return suspicion{}
	}
	bare := func(m *tagger.Reading) float64 { return min(m.Tags[tagger.Sorry], m.Tags[tagger.Empty]) }
	return suspicion{agree(bare(r.Reading)*bare(r.Read.Messages[r.LastBot]), r.Judgements[tagger.ApologyLoop]), r.LastBot,
		"The reply apologises with no progress, and so did the one before."}
})}
