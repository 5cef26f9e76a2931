package link

import (
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// turnTerms are the words of the user's latest turn, or only of its questions and requests.
func (r Reply) turnTerms(onlyAsked bool) lang.Terms {
	var terms []string
	for _, m := range r.turn {
		for _, s := range recent(m.statements, mostParts) {
			if !onlyAsked || s.Asks() || s.cues["requests"] {
				terms = append(terms, s.words...)
			}
		}
	}
	return lang.NewTerms(terms)
}

// weighedShare is the share of terms that other has too, with the rare ones counting most.
func (k *memory) weighedShare(terms, other lang.Terms) float64 {
	shared, whole := 0.0, 0.0
	for _, term := range terms {
		if whole += k.rarity(term); other.Has(term) {
			shared += k.rarity(term)
		}
	}
	return shared / max(whole, 1e-9)
}

// Topic says whether the reply is about the entity and the attribute that the user has just named.
func (r Reply) Topic() (f Features, words []string) {
	f = r.sourceFeatures()
	said, turn, asked := r.said.words, r.turnTerms(false), r.turnTerms(true)
	if len(r.said.statements) > 0 {
		r.describe(f, 0)
	}
	f.Count("reply_words", len(said))
	f.Count("turn_words", len(turn))
	f.Count("asked_words", len(asked))
	f.Count("turn_messages", len(r.turn))
	f.Count("user_turns_so_far", min(len(r.users), 8))
	f.Flag("makes_call", len(r.said.arguments) > 0)
	f.Count("turn_shared", turn.Shared(said))
	f["turn_answered"], f["asked_answered"], f["reply_from_turn"] = r.weighedShare(turn, said), r.weighedShare(asked, said), r.weighedShare(said, turn)
	f["reply_unheard"] = share(len(r.unseen(said, anySource)), len(said))

	// What the user brings up for the first time is what the turn is about.
	brought := slices.DeleteFunc(slices.Clone(turn), func(term string) bool { return r.postings[term][0].span.Message < r.turnStart() })
	f.Count("brought_words", len(brought))
	f["brought_answered"] = brought.Covered(said)
	for _, m := range recent(r.users[:len(r.users)-len(r.turn)], 6) {
		f.Raise("earlier_turn_answered", r.weighedShare(m.words.Without(turn), said))
	}
	for _, m := range recent(r.replies, 1) {
		f["reply_from_last_reply"], f["turn_from_last_reply"] = said.Covered(m.words), turn.Covered(m.words)
		f.Flag("last_reply_asks", slices.ContainsFunc(m.statements, (*statement).Asks))
		f.Flag("follows_own_reply", m.index > r.turnStart())
	}
	for _, m := range r.fresh {
		f.Raise("reply_from_fresh", said.Covered(m.words))
		for _, call := range recent(m.arguments, 4) {
			f.Raise("call_answered", call.words.Covered(said))
			f.Raise("call_from_turn", call.words.Covered(turn))
		}
	}
	for _, s := range recent(r.said.statements, mostRecent) {
		f["asking_share"] += share(count(s.Asks() || s.cues["requests"]), len(r.said.statements))
		f.Flag("reply_refuses", s.cues["refuses"])
		f.Flag("reply_completes", s.cues["completes"])
	}
	r.compareEntities(f)
	r.compareRecords(f, turn)
	return f, r.topicWords(turn)
}

// compareEntities looks at each value that the user named: the reply has it, or has another in its place.
func (r Reply) compareEntities(f Features) {
	own, wanted := recent(r.said.values, 2*mostFields), map[string]bool{}
	for _, m := range r.turn {
		for _, s := range recent(m.statements, mostParts) {
			if stance, _ := stances().At(s.Tokens, 0); stance != "" {
				f["user_opens_"+stance] = 1
			}
			f.Flag("user_requests", s.cues["requests"])
			for kind := range slotKinds().Groups(s.Tokens) {
				wanted[kind] = wanted[kind] || s.Asks()
			}
		}
		f.Flag("user_only_courtesy", m.onlyCourtesy)
		for _, v := range recent(m.values, mostParts) {
			if v.Kind == extract.Name {
				f.Raise("user_name_missed", 1-r.weighedShare(v.words, r.said.words))
			}
			switch kind := string(v.Kind); {
			case slices.ContainsFunc(own, v.equals) || v.Kind == extract.Name && v.words.Shared(r.said.words) > 0:
				f["user_values_taken_up"]++
			case slices.ContainsFunc(own, func(other *value) bool { return v.isLike(other) && !m.keys.Has(other.key) }):
				f["user_values_replaced"]++
				f["user_"+kind+"_replaced"] = 1
			default:
				f["user_values_passed_over"]++
			}
		}
	}
	for _, v := range own {
		f.Flag("wanted_kind_given", wanted[string(v.Kind)])
		f.Flag("reply_has_older_entity", (v.Kind == extract.ID || v.Kind == extract.Name) && r.gives(FromUser, v) > 0 && r.gives(FromUser, v) <= r.turnStart())
	}
	for _, isWanted := range wanted {
		f.Flag("wants_a_kind", isWanted)
	}
}

// compareRecords looks for a record that the user has just named, where the reply or its call names another under the same key.
func (r Reply) compareRecords(f Features, turn lang.Terms) {
	var called lang.Terms
	for _, m := range r.fresh {
		for _, call := range recent(m.arguments, 4) {
			called = lang.NewTerms(called, call.words)
		}
	}
	for name, answer := range map[string]lang.Terms{"reply": r.said.words, "call": called} {
		passedOver, putInstead := map[string]bool{}, map[string]bool{}
		for _, v := range slices.Concat(recent(r.values[FromTool], 2*mostPostings), recent(r.values[FromCall], mostRecent)) {
			if v.Kind != extract.Name || v.Key == "" || len(v.words) == 0 {
				continue
			}
			asked, answered := r.weighedShare(v.words, turn), r.weighedShare(v.words, answer)
			f.Raise(name+"_takes_record", asked*answered)
			passedOver[v.Key] = passedOver[v.Key] || asked > 0.5 && asked > answered
			putInstead[v.Key] = putInstead[v.Key] || answered > 0.5 && answered > asked
			f.Flag(name+"_passes_record", passedOver[v.Key] && len(answer) > 0)
			f.Flag(name+"_other_record", passedOver[v.Key] && putInstead[v.Key])
		}
	}
}

// topicWords name what each side says that the other does not.
func (r Reply) topicWords(turn lang.Terms) (words []string) {
	for _, term := range recent(turn, mostRecent) {
		words = append(words, map[bool]string{true: "answered ", false: "unanswered "}[r.said.words.Has(term)]+term)
	}
	for _, term := range recent(r.said.words.Without(turn), mostRecent) {
		words = append(words, "unasked "+term)
	}
	return words
}

// Echo is an earlier reply that the present one may repeat.
type Echo struct {
	Message  int
	Features Features
}

// Echoes says, for each recent reply that the user has had a chance to answer, what the present one adds to it.
func (r Reply) Echoes() (echoes []Echo) {
	turn := r.turnTerms(false)
	called := slices.ContainsFunc(r.fresh, func(later *message) bool { return later.role == dialog.Tool && !later.repeats(r.results) })
	for _, m := range recent(r.replies, mostParts+2) {
		addedValues, droppedValues := r.said.keys.Without(m.keys), m.keys.Without(r.said.keys)
		// A reply that takes up a value which the user has just changed repeats nothing.
		takesUp := slices.ContainsFunc(r.turn, func(asked *message) bool { return addedValues.Shared(asked.keys) > 0 })
		if m.index > r.turnStart() || takesUp && len(droppedValues) > 0 {
			continue
		}
		f, added := Features{}, r.said.words.Without(m.words)
		f["same_words"], f["earlier_covered"] = r.said.words.Covered(m.words), m.words.Covered(r.said.words)
		f["same_rare_words"] = r.weighedShare(r.said.words, m.words)
		f.Count("added_words", len(added))
		f.Count("added_from_turn", added.Shared(turn))
		f.Count("added_values", len(addedValues))
		f.Count("dropped_values", len(droppedValues))
		f.Count("same_values", r.said.keys.Shared(m.keys))
		f.Count("turns_between", r.turnsSince(m.index))
		f.Flag("called_since", called)
		for _, earlier := range recent(m.statements, freshStatements) {
			f.Flag("earlier_asks", earlier.Asks())
			f.Flag("earlier_completes", earlier.cues["completes"])
		}
		f.Flag("same_text", slices.Equal(r.said.words, m.words) && slices.Equal(r.said.keys, m.keys))
		for _, s := range recent(r.said.statements, freshStatements) {
			closest := 0.0
			for _, earlier := range recent(m.statements, freshStatements) {
				if alike := s.words.Covered(earlier.words); alike > closest {
					closest = alike
					f.Flag("other_sense", alike > 0.5 && lang.Denies(s.Tokens) != lang.Denies(earlier.Tokens))
				}
			}
			f["same_sentences"] += closest / float64(min(len(r.said.statements), freshStatements))
			f.Flag("new_question", s.Asks() && closest < 0.5)
			f.Flag("same_question", s.Asks() && closest >= 0.5)
		}
		if len(r.said.statements) == 1 && f["other_sense"] > 0 {
			continue // it says the opposite
		}
		at, _ := slices.BinarySearchFunc(r.users, m.index, func(user *message, index int) int { return user.index - index })
		for _, then := range recent(r.users[:at], 1) {
			f["turn_as_then"], f["then_answered"] = turn.Covered(then.words), r.weighedShare(then.words, r.said.words)
		}
		f["turn_from_earlier"] = turn.Covered(m.words)
		echoes = append(echoes, Echo{m.index, f})
	}
	return echoes
}

// repeats says whether a result has the words and values of an earlier one.
func (m *message) repeats(results []*message) bool {
	return slices.ContainsFunc(recent(results, mostParts), func(earlier *message) bool {
		return earlier.index < m.index && slices.Equal(earlier.words, m.words) && slices.Equal(earlier.keys, m.keys)
	})
}
