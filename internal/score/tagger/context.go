package tagger

import (
	"slices"

	"dialogeval/internal/model/tensor"
	"dialogeval/pipeline/dialog"
)

// Window is how many of the newest messages form a reply's history. It keeps the time linear in a long dialog.
const Window = 24

// history is the window before some message, the newest first.
type history []*message

func (h history) where(keep func(*message) bool) history {
	return slices.DeleteFunc(slices.Clone(h), func(m *message) bool { return !keep(m) })
}

func isUser(m *message) bool  { return m.role == dialog.User }
func notUser(m *message) bool { return m.role != dialog.User }
func isBot(m *message) bool   { return m.role == dialog.Bot || m.role == dialog.Agent }

// latest is the newest message alone, or none.
func (h history) latest() history { return h[:min(1, len(h))] }

// turn is the user's latest messages in a row.
func (h history) turn() history {
	h = h[max(0, slices.IndexFunc(h, isUser)):]
	if end := slices.IndexFunc(h, notUser); end >= 0 {
		return h[:end]
	}
	return h
}

// mean averages one vector of each message. With no message it is zeros, as long as that vector of like.
func (h history) mean(vector func(*message) []float32, like *message) []float32 {
	mean := make([]float32, len(vector(like)))
	for _, m := range h {
		tensor.AddScaled(mean, vector(m), 1/float32(len(h)))
	}
	return mean
}

func gist(m *message) []float32    { return m.Gist }
func meaning(m *message) []float32 { return m.Meaning }
func prompt(m *message) []float32  { return m.prompt }

// inContext reads each message in the light of those before it. train/fit/dialogs.py finds the same context.
func (h *heads) inContext(messages []*message) Dialog {
	read := Dialog{Messages: make([]*Reading, len(messages))}
	var window, lastTurn history
	dropped := false
	for i, m := range messages {
		if m == nil {
			continue
		}
		// The user's turn outlasts the window, since a bot can send any number of messages in a row.
		if turn := window.turn(); len(turn) > 0 {
			lastTurn = turn
		}
		lastBot := window.where(isBot).latest()
		switch {
		case isUser(m):
			m.Levels = tensor.Softmax(h.anger.apply(m.Gist, lastTurn.latest().mean(gist, m), lastBot.mean(gist, m), sharp(m.Style...)))
		case m.role == dialog.Bot && len(lastTurn) > 0:
			if m.IsReply, m.Dropped = true, dropped; !m.history {
				h.judge(m, window, lastTurn, lastBot, reaction(messages[i+1:]))
			}
		}
		read.Messages[i] = m.Reading
		dropped = dropped || len(window) == Window
		window = append(history{m}, window[:min(len(window), Window-1)]...)
	}
	if len(window) > 0 {
		users, others, last := window.where(isUser), window.where(notUser), window[0]
		read.Solved = tensor.Sigmoid(float64(h.solved.apply(users.latest().mean(gist, last), others.latest().mean(gist, last),
			users.mean(gist, last), others.mean(gist, last), []float32{flag(isUser(last))})[0]))
	}
	return read
}

// reaction is the next message, if it is the user's. "That is not what I asked" says much about a reply.
func reaction(later []*message) history {
	for _, m := range later {
		if m != nil {
			return history{m}.where(isUser)
		}
	}
	return nil
}

func (h *heads) judge(reply *message, window, turn, lastBot, reaction history) {
	expected := tensor.Unit(h.expect.apply(turn.mean(prompt, reply), lastBot.mean(prompt, reply), window.mean(prompt, reply)))
	closeness := func(to history) float32 { return tensor.Dot(reply.Meaning, tensor.Unit(to.mean(meaning, reply))) }
	cosines := make([]float32, len(window))
	for i, m := range window {
		cosines[i] = tensor.Dot(reply.Meaning, m.Meaning)
	}
	fit, similarity := tensor.Dot(reply.answer, expected), closeness(turn)
	reply.Match = product(reply.answer, expected)
	given := func(reaction history) []float32 {
		return h.reply.apply(reply.Gist, turn.mean(gist, reply), lastBot.mean(gist, reply), reaction.mean(gist, reply), sharp(reply.Match...),
			sharp(fit, similarity, closeness(lastBot), closeness(window), max(0, slices.Max(cosines))), []float32{flag(isUser(window[0]))})
	}
	judged := given(nil)
	if len(reaction) > 0 {
		for i, logit := range given(reaction) {
			if i < len(JudgementNames) {
				reply.JudgementShifts[i] = float64(logit - judged[i])
			} else {
				reply.TieShifts[i-len(JudgementNames)] = float64(logit - judged[i])
			}
		}
	}
	reply.Fit, reply.Similarity, reply.LastBot = float64(fit), float64(similarity), -1
	sigmoids(reply.Judgements[:], judged)
	for _, m := range turn {
		reply.Turn = append(reply.Turn, m.index)
	}
	for _, m := range lastBot {
		reply.LastBot = m.index
	}
	reply.Links = make([]Link, len(window))
	for distance, m := range window {
		ties := h.tie.apply(product(reply.claim, m.source), sharp(cosines[distance]), sharp(overlaps(reply, m, distance)...))
		tensor.AddScaled(ties, judged[len(JudgementNames):], 1)
		reply.Links[distance] = Link{Message: m.index, Similarity: float64(cosines[distance])}
		sigmoids(reply.Links[distance].Ties[:], ties)
	}
}

// overlaps tells the network what the vectors blur: whether the very words and numbers are the same.
func overlaps(reply, earlier *message, distance int) []float32 {
	shared := reply.Numbers.Shared(earlier.Numbers)
	added, omitted := shared < len(reply.Numbers), shared < len(earlier.Numbers)
	return []float32{
		float32(reply.Words.Covered(earlier.Words)), float32(earlier.Words.Covered(reply.Words)), float32(reply.Numbers.Covered(earlier.Numbers)),
		flag(added), flag(omitted), flag(added && omitted), flag(isUser(earlier)), flag(isBot(earlier)), 1 / float32(1+distance),
		flag(reply.Denies && !earlier.Denies), flag(earlier.Denies && !reply.Denies),
	}
}
