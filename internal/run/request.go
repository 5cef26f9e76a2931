package run

import (
	"context"
	"slices"
	"strings"

	"dialogeval/internal/lang"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

const (
	// A request takes in further messages until it has requestTerms content words, from the user's first openingMessages.
	requestTerms, openingMessages = 3, 4
	// requestRunes bounds a request, and so the time to encode it. openingRunes bounds what is read of a message to find it.
	requestRunes, openingRunes = 200, 2000
	// bareHandoffTerms are the most content words of a call for a person that says nothing else.
	bareHandoffTerms = 3
)

// addRequests works on rows that are masked already, since a vector gives away much of its text.
func addRequests(ctx context.Context, scorer Scorer, rows []store.Dialog) error {
	for _, multilingual := range []bool{false, true} {
		var sessions []*store.Session
		var texts []string
		for i := range rows {
			if s := &rows[i].Session; store.Multilingual(s.Lang) == multilingual {
				if s.Request = requestOf(rows[i].Messages); s.Request != "" {
					sessions, texts = append(sessions, s), append(texts, withoutValues(s.Request))
				}
			}
		}
		vectors, err := scorer.Embed(ctx, texts, multilingual)
		if err != nil {
			return err
		}
		for i, vector := range vectors {
			sessions[i].RequestVector = store.PackVector(vector)
		}
	}
	return nil
}

// requestOf is what the user came for: the first sentences with any content. A bare call for a person counts only if there is nothing else.
func requestOf(messages []store.Message) string {
	var said []string
	handoff, terms, read := "", 0, 0
	for _, m := range messages {
		if m.Role != string(dialog.User) {
			continue
		}
		text, count := substance(m.Text)
		switch {
		case count == 0:
		case m.Handoff != nil && *m.Handoff && count <= bareHandoffTerms:
			handoff = text
		default:
			said, terms = append(said, text), terms+count
		}
		if read++; terms >= requestTerms || read >= openingMessages && len(said) > 0 {
			break
		}
	}
	if len(said) == 0 {
		return firstRunes(handoff, requestRunes)
	}
	return firstRunes(strings.Join(said, " "), requestRunes)
}

// substance is a message without its courtesies, and the number of its content words.
func substance(message string) (text string, terms int) {
	read := lang.Read(lang.Spoken(firstRunes(message, openingRunes)))
	var sentences []string
	for _, s := range read.Sentences {
		if !s.Courtesy {
			sentences, terms = append(sentences, read.Plain(s)), terms+len(lang.TermsOf(s.Tokens))
		}
	}
	return strings.Join(sentences, " "), terms
}

// withoutValues drops numbers, codes and what masking has left of others: they tell dialogs apart, not topics.
func withoutValues(request string) string {
	runes := []rune(request)
	for _, t := range lang.Tokens(request) {
		if t.Class == lang.Digits || t.Class == lang.Code || t.Class == lang.Mask || t.Text == "*" {
			copy(runes[t.Start:t.End], slices.Repeat([]rune{' '}, t.End-t.Start))
		}
	}
	return lang.Plain(runes)
}

func firstRunes(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at]
		}
	}
	return text
}
