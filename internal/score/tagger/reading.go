package tagger

// Reading is what the network makes of one message. Its tags, risks, levels, judgements and ties are probabilities.
type Reading struct {
	*Input
	Tags [len(TagNames)]float64
	// Risks are those of the message's riskiest clause, by RiskNames.
	Risks [len(RiskNames)]float64

	// Meaning is the message's sentence vector, and Gist what the heads have made of it.
	Meaning, Gist []float32

	// Levels are set on a user message.
	Levels []float64

	// IsReply is true for a bot message after some user message. The rest is set on those alone.
	IsReply    bool
	Judgements [len(JudgementNames)]float64
	// Sentences holds the vector of each sentence that was encoded, by its start.
	Sentences map[int][]float32
	// Judgements and Ties take no heed of the user's next message, which a log may lack. These hold what it adds to their log-odds.
	JudgementShifts [len(JudgementNames)]float64
	TieShifts       [len(TieNames)]float64
	// Match is the product of the reply's vector with that of the answer that its history calls for.
	Match []float32
	// Fit is the cosine of the reply with the answer that its history calls for, and
	// Similarity that of its meaning with the user's latest turn.
	Fit, Similarity float64
	// Links lead to the messages in the window, the newest first.
	Links []Link
	// Turn lists the user's latest messages in a row, the newest first.
	Turn []int
	// LastBot is the bot's previous message, or -1.
	LastBot int
	// Dropped is true when the history was longer than the window.
	Dropped bool
}

// Link relates a reply to one earlier message.
type Link struct {
	Message    int
	Similarity float64
	Ties       [len(TieNames)]float64
}

// Dialog holds a reading for each message, or nil where the network skips one.
type Dialog struct {
	Messages []*Reading
	// Solved is the probability that the user's goal was met.
	Solved float64
}

// Anger is the expected level of a user message.
func (r *Reading) Anger() float64 {
	expected := 0.0
	for level, p := range r.Levels {
		expected += float64(level) * p
	}
	return expected
}
