package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
)

var rudeReply = &check{fault.RudeReply, knownLanguage, eachReply(func(r reply) suspicion {
	return suspicion{r.Tags[reader.Rude], none, "The reply insults, mocks or blames the user."}
})}
