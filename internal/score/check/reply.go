package check

import (
	"slices"
	"unicode/utf8"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// reply is one reply with its dialog.
type reply struct {
	*Facts
	*tagger.Reading
	linked link.Reply
}

// none stands for no message.
const none = -1

func (f *Facts) whole(message int) dialog.Span {
	return dialog.Span{Message: message, End: utf8.RuneCountInString(f.Dialog.Messages[message].Text)}
}

// candidate is about the whole reply, with a whole message or none as its evidence.
func (r reply) candidate(f link.Features, evidence int) Candidate {
	c := Candidate{Input: fitted.Input{Features: f}, Claim: r.whole(r.linked.Index)}
	if evidence != none {
		c.Evidence = []dialog.Span{r.whole(evidence)}
	}
	return c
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

func (r reply) onlyCourtesy() bool { return r.Texts[r.linked.Index].Core()[0].Courtesy }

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

// addActs gives what the tagger makes of the reply and of the user's turn.
func (r reply) addActs(f link.Features) link.Features {
	for _, tag := range []tagger.Tag{tagger.Thanks, tagger.Again, tagger.Sorry, tagger.Empty, tagger.Ask, tagger.Transfer, tagger.Done, tagger.Update} {
		if f["act_"+tagger.TagNames[tag]] = r.Tags[tag]; tag.Speaker() == dialog.User {
			f["act_"+tagger.TagNames[tag]] = r.userDid(tag)
		}
	}
	f["user_annoyed"], _ = r.annoyed()
	f["tagger_off_topic"], f["tagger_relevant"] = tensor.Logit(r.Judgements[tagger.OffTopic]), tensor.Logit(r.Judgements[tagger.Relevant])
	f["fit"], f["similarity"] = r.Fit, r.Similarity
	f.Flag("multilingual", r.encoder() != "english")
	f.Flag("opens_turn", r.opensTurn())
	f.Flag("first_reply", r.LastBot == none)
	return f
}

// strongest finds the earlier message with the strongest tie, among those of some roles.
func (r reply) strongest(tie tagger.Tie, roles ...dialog.Role) tagger.Link {
	best := tagger.Link{Message: none}
	for _, l := range r.Links {
		if slices.Contains(roles, r.Dialog.Messages[l.Message].Role) && l.Ties[tie] > best.Ties[tie] {
			best = l
		}
	}
	return best
}

// linkTo is empty for a message that the tagger skipped, or that has left its window.
func (r reply) linkTo(message int) tagger.Link {
	if at := slices.IndexFunc(r.Links, func(l tagger.Link) bool { return l.Message == message }); at >= 0 {
		return r.Links[at]
	}
	return tagger.Link{}
}

func cosine(a, b []float32) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return float64(tensor.Dot(a, b))
}

// addReaction tells how the user took the reply. Only a model's last stage sees a feature named "next_",
// and each rises with doubt. With no answer all are 0, which counts as an average one.
func (r reply) addReaction(f link.Features, shift float64) link.Features {
	for i := r.linked.Index + 1; i < min(len(r.Dialog.Messages), r.linked.Index+tagger.Window); i++ {
		if next, before := r.Read.Messages[i], r.Read.Messages[r.Turn[0]]; r.Dialog.Messages[i].Role == dialog.User && next != nil {
			f["next_shift"], f["next_angrier"], f["next_unthankful"] = shift, max(0, next.Anger()-before.Anger()), -next.Tags[tagger.Thanks]
			f["next_insists"] = max(0, cosine(next.Meaning, before.Meaning)-cosine(next.Meaning, r.Meaning))
			f["next_seen"] = 1
			f.Flag("next_denies", next.Denies && next.Tags[tagger.Thanks] < 0.5)
			break
		}
	}
	return f
}
