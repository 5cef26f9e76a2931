package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
	"dialogeval/pipeline/dialog"
)

var reAsk = &check{fault.ReAsk, knownLanguage, eachReply(func(r reply) suspicion {
	given := r.strongest(reader.ReAsk, dialog.User)
	return suspicion{r.Tags[reader.Ask] * given.Ties[reader.ReAsk], given.Message, "The reply asks for something that the user already gave."}
})}
