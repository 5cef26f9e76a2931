package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

const (
	// A card quotes at most quoteRunes of a highlight, with up to marginRunes on each side.
	quoteRunes, marginRunes = 420, 160
	longWord                = 24
	maxEvidence             = 3
	maxNote                 = 2000
)

// casebook is the cases and their dialogs.
type casebook struct {
	Cases   []card `json:"cases"`
	Dialogs []chat `json:"dialogs"`
	// Texts holds each long text once, since every dialog may have the same system prompt.
	Texts []string `json:"texts"`
}

// card is one incident.
type card struct {
	ID   string `json:"id"`
	rank int
	// Dialog indexes casebook.Dialogs.
	Dialog      int      `json:"dialog"`
	Kind        string   `json:"kind"`
	Fault       string   `json:"fault,omitempty"`
	Severity    string   `json:"severity,omitempty"`
	Message     int      `json:"message"`
	Confidence  float64  `json:"confidence,omitempty"`
	Explanation string   `json:"explanation,omitempty"`
	Score       *float64 `json:"score"`
	Anger       *int     `json:"anger"`

	Findings []finding `json:"findings"`
	// Asked is the user's message before the claim, unless that is the evidence.
	Asked    *quote  `json:"asked"`
	Claim    *quote  `json:"claim"`
	Evidence []quote `json:"evidence"`

	Verdict review.Verdict `json:"verdict,omitempty"`
	Note    string         `json:"note,omitempty"`
}

type finding struct {
	ID       string       `json:"id"`
	Message  int          `json:"message"`
	Incident int          `json:"incident"`
	Score    *float64     `json:"score"`
	Claim    store.Span   `json:"claim"`
	Evidence []store.Span `json:"evidence"`
}

// quote is a part of a message: Marked, and the text on each side of it.
type quote struct {
	Message int    `json:"message"`
	Role    string `json:"role"`
	// Tool names the tool that was called, or that answered.
	Tool   string `json:"tool,omitempty"`
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
}

// caseID is the same in every run of a dialog, so a link to a case lasts.
func caseID(in summary.Incident) string {
	if len(in.Findings) > 0 {
		return in.Findings[0]
	}
	return fmt.Sprintf("%s-%d", in.SessionKey, in.Message)
}

// ranked is an incident and its place in the summary's order.
type ranked struct {
	summary.Incident
	rank, rankInKind int
}

// fairOrder is the order in which incidents get room: the first of each fault,
// then the second of each. An incident that several runs hold is taken once.
func fairOrder(incidents []summary.Incident) []ranked {
	var order []ranked
	seen, counts := map[string]bool{}, map[string]int{}
	for rank, in := range incidents {
		if kind := cmp.Or(in.Fault, in.Kind); !seen[caseID(in)] {
			order = append(order, ranked{in, rank, counts[kind]})
			seen[caseID(in)] = true
			counts[kind]++
		}
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return a.rankInKind - b.rankInKind })
	return order
}

// newCasebook takes as many cases as fit into room bytes. Once most of the room is
// gone it shortens the dialogs, since more cases are worth more than whole dialogs.
func newCasebook(incidents []ranked, dialogs map[summary.Ref]store.Dialog, marks review.Set, room int) casebook {
	book, texts := casebook{Cases: []card{}, Dialogs: []chat{}}, textTable{places: map[string]int{}, texts: []string{}}
	places, focus, scarce := map[summary.Ref]int{}, map[summary.Ref][]int{}, room/4
	for _, in := range incidents {
		focus[in.Ref] = append(focus[in.Ref], in.Message)
	}
	for _, in := range incidents {
		d := dialogs[in.Ref]
		if in.Message < 0 || in.Message >= len(d.Messages) {
			continue
		}
		c := newCard(in, d, marks)
		place, known := places[in.Ref]
		if !known {
			place = len(book.Dialogs)
		}
		c.Dialog = place
		size := encodedSize(c)
		var added chat
		if !known {
			added = newChat(d)
			if cost := texts.cost(added); cost > maxWholeChat || cost > smallChat && room < scarce {
				added = added.shortened(focus[in.Ref])
			}
			size += texts.cost(added)
		}
		if size > room {
			continue
		}
		if !known {
			places[in.Ref], book.Dialogs = place, append(book.Dialogs, texts.share(added))
		}
		room, book.Cases = room-size, append(book.Cases, c)
	}
	slices.SortFunc(book.Cases, func(a, b card) int { return a.rank - b.rank })
	book.Texts = texts.texts
	return book
}

func newCard(in ranked, d store.Dialog, marks review.Set) card {
	c := card{
		ID: caseID(in.Incident), rank: in.rank, Kind: in.Kind, Fault: in.Fault, Severity: in.Severity, Message: in.Message,
		Confidence: in.Confidence, Explanation: clip(in.Explanation, 2*maxSentence), Score: in.Score, Anger: in.Anger,
		Findings: []finding{}, Evidence: []quote{},
	}
	mark := marks.Reply(in.SessionKey, in.Message)
	c.Claim = quoteOf(d, store.Span{Message: in.Message}, in.Kind == summary.KindRisk)
	for _, f := range d.Findings {
		if !slices.Contains(in.Findings, f.ID) || f.Message < 0 || f.Message >= len(d.Messages) {
			continue
		}
		c.Findings = append(c.Findings, finding{f.ID, f.Message, f.Incident, d.Messages[f.Message].Score, f.Claim, first(f.Evidence, maxEvidence)})
		if own := marks.Finding(f.ID); own.FindingID != "" || len(c.Findings) == 1 {
			mark = own
		}
		if f.Message == in.Message {
			c.quoteFinding(d, f)
		}
	}
	c.Verdict, c.Note = mark.Verdict, clip(mark.Note, maxNote)
	for i := in.Message; i >= 0; i-- {
		if d.Messages[i].Role != string(dialog.User) {
			continue
		}
		if i != in.Message && !slices.ContainsFunc(c.Evidence, func(q quote) bool { return q.Message == i }) {
			c.Asked = quoteOf(d, store.Span{Message: i}, false)
		}
		break
	}
	return c
}

func (c *card) quoteFinding(d store.Dialog, f store.Finding) {
	c.Claim, c.Evidence = quoteOf(d, store.Span{Message: f.Message, Start: f.Claim.Start, End: f.Claim.End}, true), []quote{}
	for _, span := range first(f.Evidence, maxEvidence) {
		if q := quoteOf(d, span, true); q != nil {
			c.Evidence = append(c.Evidence, *q)
		}
	}
}

// quoteOf takes an empty span to mean the whole message, and a message without text to mean its tool call or its error.
func quoteOf(d store.Dialog, span store.Span, highlight bool) *quote {
	if span.Message < 0 || span.Message >= len(d.Messages) {
		return nil
	}
	m := d.Messages[span.Message]
	q, text := &quote{Message: span.Message, Role: m.Role, Tool: clip(answeringTool(d.Messages, span.Message), maxName)}, []rune(m.Text)
	if len(text) == 0 && len(m.ToolCalls) > 0 {
		q.Tool, text = clip(m.ToolCalls[0].Name, maxName), []rune(m.ToolCalls[0].Arguments)
	}
	if len(text) == 0 {
		text = []rune(m.Error)
	}
	if !highlight {
		q.Before = clip(string(text), quoteRunes+marginRunes)
		return q
	}
	if span.Start < 0 || span.Start >= span.End || span.End > len(text) {
		span.Start, span.End = 0, len(text)
	}
	q.Before, q.Marked = string(text[max(0, span.Start-marginRunes):span.Start]), clip(string(text[span.Start:span.End]), quoteRunes)
	if span.Start > marginRunes {
		if cutWord, rest, found := strings.Cut(q.Before, " "); found && len(cutWord) < longWord {
			q.Before = rest
		}
		q.Before = "…" + q.Before
	}
	if span.End-span.Start <= quoteRunes {
		q.After = clip(string(text[span.End:]), marginRunes)
	}
	return q
}

func answeringTool(messages []store.Message, result int) string {
	id := messages[result].ToolCallID
	for i := result - 1; i >= 0 && id != ""; i-- {
		for _, call := range messages[i].ToolCalls {
			if call.ID == id {
				return call.Name
			}
		}
	}
	return ""
}
