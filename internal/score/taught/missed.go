package taught

import (
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
)

// The cosines from which two exchanges are alike. They were chosen on train splits.
const sameReply, sameRequest = 0.9, 0.7

// exchange is a reply and the user's message before it.
type exchange struct{ reply, asked direction }

func exchangeOf(encoder string, r Reply) exchange {
	return exchange{direction{encoder, r.Vector}, direction{encoder, r.Asked}}
}

func unpackAll(stored []config.Exchange) (all []exchange) {
	for _, e := range stored {
		all = append(all, exchange{unpack(e.Encoder, e.Reply), unpack(e.Encoder, e.Asked)})
	}
	return all
}

// nearness is that of the nearest of the others, or 0 if none is alike. A rude or a malformed reply is so whatever was asked.
func (e exchange) nearness(family string, others []exchange) (nearest float64) {
	for _, other := range others {
		if reply := e.reply.cosine(other.reply); reply < sameReply {
			continue
		} else if family == fault.RudeReply || family == fault.MalformedReply {
			nearest = max(nearest, reply)
		} else if asked := e.asked.cosine(other.asked); asked >= sameRequest {
			nearest = max(nearest, reply+asked)
		}
	}
	return nearest
}

func (l lesson) recurs(e exchange) bool {
	nearness := e.nearness(l.family, l.missed)
	return nearness > 0 && nearness > e.nearness(l.family, l.fine)
}

func packExchange(encoder string, r Reply) config.Exchange {
	return config.Exchange{Encoder: encoder, Reply: pack(r.Vector), Asked: pack(r.Asked)}
}

func without(list []config.Exchange, e config.Exchange) []config.Exchange {
	return slices.DeleteFunc(slices.Clone(list), func(old config.Exchange) bool {
		return old.Encoder == e.Encoder && slices.Equal(old.Reply, e.Reply) && slices.Equal(old.Asked, e.Asked)
	})
}

// with keeps the latest maxExamples, each once.
func with(list []config.Exchange, e config.Exchange) []config.Exchange {
	list = append(without(list, e), e)
	return list[max(0, len(list)-maxExamples):]
}

// learnMissed adds the marked replies whose fault had no finding, and the faultless ones that could be taken for them.
// Of two equal exchanges the faultless one counts, unless only a model says so and a person marked the fault.
func learnMissed(stored *config.Lesson, marks []Mark, reports func(Suspicion) bool) (added int) {
	each := func(wanted func(Mark) bool, do func(Mark, Reply)) {
		for _, m := range marks {
			if fault.Family(m.Fault) != stored.Fault || !wanted(m) {
				continue
			}
			if at := slices.IndexFunc(m.Dialog.Replies, func(r Reply) bool { return r.Message == m.Message }); at >= 0 {
				do(m, m.Dialog.Replies[at])
			}
		}
	}
	isMissed := func(m Mark) bool {
		return m.Real && !slices.ContainsFunc(m.Dialog.suspected(m.Message, stored.Fault), reports)
	}
	each(isMissed, func(m Mark, r Reply) {
		stored.Missed, added = with(stored.Missed, packExchange(m.Dialog.Encoder, r)), added+1
	})
	missed := unpackAll(stored.Missed)
	addFine := func(m Mark, r Reply) {
		if exchangeOf(m.Dialog.Encoder, r).nearness(stored.Fault, missed) > 0 {
			stored.Fine = with(stored.Fine, packExchange(m.Dialog.Encoder, r))
		}
	}
	each(func(m Mark) bool { return !m.Real && m.ByModel }, addFine)
	each(func(m Mark) bool { return !m.ByModel && isMissed(m) }, func(m Mark, r Reply) { stored.Fine = without(stored.Fine, packExchange(m.Dialog.Encoder, r)) })
	each(func(m Mark) bool { return !m.Real && !m.ByModel }, addFine)
	return added
}
