package link

import (
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// Question is a sentence that asks the user for something, beside the message that most nearly gave it.
type Question struct {
	Span dialog.Span
	// Text is the sentence in plain words.
	Text     string
	Features Features
	Words    []string
	// Given is the place of the user's answer.
	Given dialog.Span
}

// askingWords frame a question, and name no slot.
var askingWords = lang.Words("links", "asking-words")

// slotKinds name the kind of value that answers a question.
var slotKinds = lang.Words("links", "slot-kinds")

// choiceSets name the set of alternatives that a question is about.
var choiceSets = lang.Words("links", "choice-sets")

// Questions gives each question and request of the reply.
func (r Reply) Questions() (questions []Question) {
	asks := func(s *statement) bool {
		return s != nil && !s.Courtesy && (s.Asks() || s.cues["requests"] || s.leavesOpen())
	}
	for i, s := range r.said.statements {
		if !asks(s) && (!s.Item || !asks(s.parent)) || len(questions) == mostParts {
			continue
		}
		q := Question{Span: s.span, Text: s.spell(s, nil), Features: r.sourceFeatures(), Given: r.whole(r.turn[len(r.turn)-1])}
		r.describe(q.Features, i)
		slot := r.describeQuestion(&q, s)
		r.findAnswer(&q, s, slot)
		r.findArgument(&q, slot)
		r.findEarlierQuestion(&q, s, slot)
		// The plainest case: the user has given a code under the very name that is asked for, and nothing was wrong with it.
		f := q.Features
		f.Flag("code_was_given", f["answer_id"]*f["answer_bound_of_kind"] > 0 && f["slot_named"] >= 0.5 && len(slot) <= 3 &&
			f["asks_anew"]+f["asks_confirms"]+f["recent_failure"]+f["reply_refuses"]+f["question_values"]+f["slot_lacking"] == 0)
		questions = append(questions, q)
	}
	return questions
}

// leavesOpen finds a question that has no question mark, as chat often has not.
func (s *statement) leavesOpen() bool {
	return s.Tokens[len(s.Tokens)-1].Class != lang.Mark && askingWords().In(s.Tokens, "open") || askingWords().In(s.Tokens, "choice") && !s.Item && s.Tokens[0].Class == lang.Han || s.cues["foresees"] && askingWords().In(s.Tokens, "seeks")
}

func (d *Dialog) whole(m *message) dialog.Span { return dialog.Span{Message: m.index, End: m.length} }

// describeQuestion gives the words that name what is asked for: those after the asking word, up to the reason for it.
func (r Reply) describeQuestion(q *Question, s *statement) lang.Terms {
	f, from, to := q.Features, -1, len(s.Tokens)
	frame := make([]bool, len(s.Tokens))
	askingWords().Each(s.Tokens, func(group string, start, end int) {
		if f["asks_"+group] = 1; from < 0 && (group == "open" || group == "seeks" || group == "confirms") {
			from = start
		}
		for i := start; i < end; i++ {
			frame[i] = true
		}
	})
	if from < 0 || s.Tokens[from].Class == lang.Han {
		from = 0
	}
	if at := slices.IndexFunc(s.Tokens[from:], func(t lang.Token) bool { return purposeWords().Has(t.Text) }); at > 2 {
		to = from + at
	}
	var slot []string
	lang.EachTerm(s.Tokens, func(term string, start, _ int) {
		if q.Words = append(q.Words, "asks "+term); start >= from && start < to && !frame[start] {
			slot = append(slot, term)
		}
	})
	for _, t := range s.Tokens[:min(len(s.Tokens), 3)] {
		q.Words = append(q.Words, "opens "+t.Text)
	}
	for _, v := range s.values {
		f["question_values"]++
		f["question_values_given"] += float64(count(r.gives(FromUser, v) > 0))
	}
	f.Count("slot_words", len(slot))
	f.Count("user_turns", min(len(r.users), 8))
	f.Flag("reply_refuses", r.says("refuses"))
	for _, m := range recent(r.results, 3) {
		f.Flag("recent_failure", m.call != nil && m.call.Failed && r.turnsSince(m.index) <= 1)
	}
	return lang.NewTerms(slot)
}

var purposeWords = lang.Words("links", "purpose-words")

// findAnswer looks through the user's messages for the slot's name, and for a value of its kind.
func (r Reply) findAnswer(q *Question, s *statement, slot lang.Terms) {
	f, kinds, sets := q.Features, slotKinds().Groups(s.Tokens), choiceSets().Groups(s.Tokens)
	for kind := range kinds {
		f["wants_"+kind] = 1
	}
	best := 0.0
	for _, m := range recent(r.users, mostParts+2) {
		for _, said := range recent(m.statements, mostParts) {
			named := slot.Covered(said.words)
			f.Raise("slot_named", named)
			f.Raise("slot_lacking", named*float64(count(lang.Denies(said.Tokens))))
			f.Raise("slot_asked_back", named*float64(count(said.Asks())))
			fit := named
			for _, v := range recent(said.values, mostParts) {
				ofKind := kinds[string(v.Kind)] || v.Kind == extract.Choice && (sets[v.Unit] || slices.ContainsFunc(s.values, v.isLike))
				bound := slot.Shared(v.Attribute) + count(slot.Has(v.Unit))
				if r.said.keys.Has(v.key) {
					f.Flag("answer_repeated", ofKind)
					continue
				}
				f.Flag("answer_of_kind", ofKind)
				f.Flag("answer_"+string(v.Kind), ofKind)
				f.Flag("answer_in_turn", ofKind && m.index >= r.turnStart())
				f.Raise("answer_bound", float64(bound))
				f.Raise("answer_bound_of_kind", float64(bound*count(ofKind)))
				f.Raise("answer_named_of_kind", named*float64(count(ofKind)))
				fit = max(fit, named+float64(bound+count(ofKind)))
				for _, term := range slot {
					q.Words = append(q.Words, term+" given "+string(v.Kind)+v.Unit)
				}
			}
			masked := said.hasMask()
			f.Flag("answer_masked", masked)
			for _, t := range said.Tokens {
				if t.Class == lang.Mask || t.Class == lang.Code && slices.Contains([]rune(t.Text), '@') {
					for _, term := range slot {
						q.Words = append(q.Words, term+" given "+map[bool]string{true: t.Text, false: "@"}[t.Class == lang.Mask])
					}
				}
			}
			if fit += float64(count(masked)) / 2; fit > 0 && fit >= best {
				best, q.Given = fit, said.span
			}
		}
	}
	f["answer_fit"] = best
	f.Count("answer_age", r.turnsSince(q.Given.Message))
	f["slot_unseen"] = share(len(r.unseen(slot, []Source{FromUser, FromCall})), len(slot))
	q.Words = slices.Compact(slices.Sorted(slices.Values(q.Words)))
}

// findArgument looks for a field under the slot's name whose value the user gave.
func (r Reply) findArgument(q *Question, slot lang.Terms) {
	best := 0.0
	for _, source := range []Source{FromTool, FromCall} {
		for _, v := range recent(r.values[source], 2*mostPostings) {
			shared := slot.Shared(v.Attribute)
			if shared == 0 || v.Kind == extract.Flag || !v.in.isRecord() {
				continue
			}
			fit, name := share(shared, len(v.Attribute)), "slot_in_"+source.String()
			q.Features.Raise(name, fit)
			if at := r.gives(FromUser, v); at > 0 && !r.said.keys.Has(v.key) {
				q.Features.Raise(name+"_from_user", fit)
				q.Features.Raise(name+"_covered", share(shared, len(slot)))
				if fit > 0.5 && fit >= best && q.Features["answer_bound_of_kind"] == 0 {
					best, q.Given = fit, r.whole(r.messages[at-1])
				}
			}
		}
	}
}

// findEarlierQuestion looks for the same question in an earlier reply, and at what the user made of it.
func (r Reply) findEarlierQuestion(q *Question, s *statement, slot lang.Terms) {
	f := q.Features
	for _, m := range recent(r.replies, mostParts) {
		at, _ := slices.BinarySearchFunc(r.users, m.index, func(user *message, index int) int { return user.index - index })
		for _, asked := range recent(m.statements, mostParts) {
			alike := slot.Covered(asked.words)
			if at == len(r.users) || alike == 0 || alike < f["asked_before"] || !asked.Asks() && !asked.cues["requests"] && !asked.Item {
				continue
			}
			answer := r.users[at]
			f["asked_before"], f["asked_before_covers"] = alike, asked.words.Covered(s.words)
			f["asked_before_values"], f["asked_before_denied"] = float64(min(len(answer.values), 3)), float64(count(lang.Denies(answer.statements[0].Tokens)))
			f["asked_before_dodged"] = float64(count(answer.statements[len(answer.statements)-1].Asks()))
			f.Count("asked_before_age", r.turnsSince(m.index))
			f.Count("asked_before_answer_words", len(answer.words))
			if f["answer_fit"] < 1 && alike > 0.5 {
				q.Given = r.whole(answer)
			}
		}
	}
}
