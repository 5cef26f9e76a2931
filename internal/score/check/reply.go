package check

import (
	"iter"
	"math"
	"slices"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/text"
	"dialogeval/pipeline/dialog"
)

// negligible is a confidence that no threshold would report, so its finding need not be written out.
const negligible = 0.02

// doubtful brings any confidence below the default threshold, and leaves it to a team that lowers that.
const doubtful = 0.45

func anyDialog(*Facts) bool { return true }

func knownLanguage(f *Facts) bool { return f.Result.Lang != text.Other }

func hasToolCalls(f *Facts) bool {
	return slices.ContainsFunc(f.Dialog.Messages, func(m dialog.Message) bool { return len(m.ToolCalls) > 0 })
}

// reply is one reply with its dialog.
type reply struct {
	*Facts
	*tagger.Reading
	index int
	text  string
}

func (f *Facts) replies() iter.Seq[reply] {
	return func(yield func(reply) bool) {
		for i, reading := range f.Read.Messages {
			if reading != nil && reading.IsReply && !yield(reply{f, reading, i, f.Dialog.Messages[i].Text}) {
				return
			}
		}
	}
}

// suspicion is a check's view of one reply. Its evidence is a message's index, or none.
type suspicion struct {
	confidence  float64
	evidence    int
	explanation string
}

const none = -1

// eachReply makes a check's run from its view of one reply.
func eachReply(view func(reply) suspicion) func(*Facts) []dialog.Finding {
	return func(f *Facts) (found []dialog.Finding) {
		for r := range f.replies() {
			s := view(r)
			if s.confidence < negligible {
				continue
			}
			finding := dialog.Finding{Message: r.index, Confidence: s.confidence, Explanation: s.explanation, Claim: text.Whole(r.text).Span(r.index, r.text)}
			if s.evidence != none {
				said := f.Dialog.Messages[s.evidence].Text
				finding.Evidence = []dialog.Span{text.Whole(said).Span(s.evidence, said)}
			}
			found = append(found, finding)
		}
		return found
	}
}

// highest finds the message of the user's latest turn with the highest value.
func (r reply) highest(value func(*dialog.UserLabels, *tagger.Reading) float64) (best float64, message int) {
	message = r.Turn[0]
	for _, i := range r.Turn {
		if v := value(r.Result.Messages[i].User, r.Read.Messages[i]); v > best {
			best, message = v, i
		}
	}
	return best, message
}

func (r reply) userDid(tag tagger.Tag) float64 {
	p, _ := r.highest(func(_ *dialog.UserLabels, m *tagger.Reading) float64 { return m.Tags[tag] })
	return p
}

// annoyed is the probability that the user's latest turn is at level 2 or above.
func (r reply) annoyed() (float64, int) {
	return r.highest(func(_ *dialog.UserLabels, m *tagger.Reading) float64 { return 1 - m.Levels[0] - m.Levels[1] })
}

// opensTurn is true for the bot's first message after the user's.
func (r reply) opensTurn() bool { return r.LastBot < r.Turn[0] }

// unanswered is the confidence that no message of the bot's turn has one of the tags or a transfer.
// Any reply has a trace of each tag, which must not count against a finding.
func (r reply) unanswered(tags ...tagger.Tag) float64 {
	const trace = 0.15
	return min(1, (1-r.Answered(r.Turn[0], tags...))/(1-trace))
}

// Answered is the probability that what follows a user's message, up to the user's next turn, has one of the tags or a transfer.
func (f *Facts) Answered(message int, tags ...tagger.Tag) float64 {
	p, botSpoke := 0.0, false
	for i := message + 1; i < min(len(f.Dialog.Messages), message+2*tagger.Window); i++ {
		role, reading := f.Dialog.Messages[i].Role, f.Read.Messages[i]
		switch {
		case role == dialog.User && botSpoke:
			return p
		case f.Result.Messages[i].Transfer:
			return 1
		case role == dialog.Bot && reading != nil:
			botSpoke = true
			neither := 1.0
			for _, tag := range tags {
				neither *= 1 - reading.Tags[tag]
			}
			p = max(p, 1-neither)
		}
	}
	return p
}

// strongest finds the earlier message of a role that gives the highest confidence.
func (r reply) strongest(role dialog.Role, confidence func(tagger.Link) float64) suspicion {
	best := suspicion{evidence: none}
	for _, link := range r.Links {
		if r.Dialog.Messages[link.Message].Role != role {
			continue
		}
		if c := confidence(link); c > best.confidence {
			best.confidence, best.evidence = c, link.Message
		}
	}
	return best
}

// allows is 1 unless the reply head firmly denies the fault.
func (r reply) allows(fault tagger.Judgement) float64 { return min(1, r.Judgements[fault]/0.2) }

// shifted adds to the log-odds of a confidence.
func shifted(confidence, by float64) float64 { return tensor.Sigmoid(tensor.Logit(confidence) + by) }

// agree pools two estimates of one fault, such that a firm no from either wins.
func agree(a, b float64) float64 { return math.Sqrt(a * b) }

// flagged rescales a flag's score so that its threshold lies at a half. A doubtful flag then gives a doubtful finding.
func flagged(score, threshold float64) float64 {
	if score >= threshold {
		return 1 - (1-score)/max(1-threshold, 1e-9)/2
	}
	return score / threshold / 2
}
