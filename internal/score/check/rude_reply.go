package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/tagger"
)

var rudeReply = &check{fault.RudeReply, knownLanguage, eachReply(func(r reply) suspicion {
	return suspicion{r.Tags[tagger.Rude], none, "The reply insults, mocks or blames the user."}
})}
