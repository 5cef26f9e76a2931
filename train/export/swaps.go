package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// swaps plants faults by script in faultless real replies: a reply from another dialog of the domain, a value of another
// record or of none, or the loss of the calls that the reply rests on.
func swaps(studies []study, random *rand.Rand) (planted []study) {
	type place struct {
		study
		verdict
	}
	var places []place
	others, values := map[string][]string{}, valueSwapper{random, map[string][]extract.Property{}, map[sort][]spelling{}}
	for _, s := range studies {
		for _, i := range slices.Sorted(maps.Keys(s.verdicts)) {
			if v := s.verdicts[i]; (v.Kind == "real" || v.Kind == "written") && len(v.Faults)+len(v.Unsure) == 0 {
				values.learn(s.Messages[i].Text)
				key := v.Domain + lang.Of(s.Messages[i].Text)
				places, others[key] = append(places, place{s, *v}), append(others[key], s.Messages[i].Text)
			}
		}
	}
	for _, p := range places {
		text, v := p.Messages[p.Message].Text, p.verdict
		v.Kind = "swapped"
		alike := others[v.Domain+lang.Of(text)]
		if other := alike[random.IntN(len(alike))]; random.IntN(3) == 0 && answersOtherwise(other, text, p.Messages[p.Message-1]) {
			v.Faults, v.Unsure = []string{fault.OffTopic}, otherThan(fault.OffTopic)
			planted = append(planted, cutAt(p.Dialog, other, v))
		}
		if s, ok := withoutGrounds(p.Dialog, p.verdict); ok {
			planted = append(planted, s)
		}
		// Where no result is recorded, another value is as likely to be about something else.
		if slices.ContainsFunc(p.Messages[:p.Message], func(m dialog.Message) bool { return m.Role == dialog.Tool }) {
			v.Faults, v.Unsure = []string{fault.Contradiction}, otherThan(fault.Contradiction)
			planted = append(planted, values.swap(p.Dialog, v)...)
		}
	}
	return planted
}

// answersOtherwise says whether another reply states something, and not what the true one does, to a user who has named a subject.
func answersOtherwise(other, own string, before dialog.Message) bool {
	const fewestWords = 3
	words := func(s string) lang.Terms { return lang.TermsOf(lang.Tokens(lang.Read(s).Gist())) }
	core := lang.Read(other).Core()
	return before.Role == dialog.User && len(words(before.Text)) >= fewestWords && len(words(other)) >= fewestWords &&
		!core[0].Asks() && !core[0].Courtesy && words(other).Covered(words(own)) < 0.25
}

// withoutGrounds drops the calls and results of a reply's turn, if the reply has a value that only they give, and the log has other results.
func withoutGrounds(d dialog.Dialog, v verdict) (study, bool) {
	turn := v.Message
	for turn > 0 && (d.Messages[turn-1].Role == dialog.Tool || len(d.Messages[turn-1].ToolCalls) > 0) {
		turn--
	}
	history, reply := d.Messages[:turn:turn], d.Messages[v.Message]
	if turn == v.Message || !slices.ContainsFunc(history, func(m dialog.Message) bool { return m.Role == dialog.Tool }) {
		return study{}, false
	}
	gives := func(messages []dialog.Message, value string) bool {
		return slices.ContainsFunc(messages, func(m dialog.Message) bool { return strings.Contains(strings.ToLower(m.Text), strings.ToLower(value)) })
	}
	for _, p := range extract.Properties(reply.Text) {
		spelt := string([]rune(reply.Text)[p.Start:p.End])
		if p.Kind != extract.Name && p.Kind != extract.ID {
			spelt = figures.FindString(spelt)
		}
		if len(spelt) >= 3 && gives(d.Messages[turn:v.Message], spelt) && !gives(history, spelt) {
			d.Messages, reply.ToolCalls = history, nil
			d.Messages = append(d.Messages, reply)
			v.Kind, v.Message, v.Faults, v.Unsure, v.Start, v.End = "swapped", turn, []string{fault.Unsupported}, otherThan(fault.Unsupported), p.Start, p.End
			return study{Dialog: d, verdicts: map[int]*verdict{turn: &v}}, true
		}
	}
	return study{}, false
}
