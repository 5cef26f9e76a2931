package rule

import (
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

var (
	asksConsent = lang.Pattern("asks-consent")
	// saysYes needs a question before it, and goesAhead does not.
	saysYes, goesAhead = lang.Pattern("says-yes"), lang.Pattern("goes-ahead")
	holdsBack          = lang.Pattern("holds-back")
)

// consent follows whether the user has said yes, message by message.
type consent struct {
	botSpoke, userSpokeLast bool
	// asked says that the bot's latest turn wants a yes or a no, and proposed names the actions that it spoke of.
	asked    bool
	proposed map[string]bool
	// fresh is a yes in the user's latest turn. It covers any call.
	fresh bool
	// standing names the actions of an earlier yes, which holds while the bot asks for details, until it is used or taken back.
	standing map[string]bool
}

func (c *consent) hear(m dialog.Message, text lang.Text) {
	switch {
	case len(text.Sentences) == 0:
	case m.Role == dialog.User:
		c.hearUser(text)
	default:
		if c.userSpokeLast || !c.botSpoke {
			c.asked, c.proposed = false, map[string]bool{}
		}
		c.botSpoke, c.userSpokeLast = true, false
		for _, s := range text.Core() {
			c.asked = c.asked || asksConsent().MatchString(text.Plain(s))
			for action := range tool.ActionWords().Groups(s.Tokens) {
				c.proposed[action] = true
			}
		}
	}
}

// hearUser lets a later sentence overrule an earlier one, as in "No, the blue one. Go ahead."
func (c *consent) hearUser(text lang.Text) {
	if !c.userSpokeLast {
		c.fresh = false
	}
	c.userSpokeLast = true
	for _, s := range text.Sentences {
		said := text.Plain(s)
		switch {
		case holdsBack().MatchString(said):
			c.fresh, c.standing = false, nil
		case c.botSpoke && goesAhead().MatchString(said), c.asked && (saysYes().MatchString(said) || c.restates(s)):
			c.fresh, c.standing = true, c.proposed
		}
	}
}

// restates finds an answer such as "Cancel it, please" to the question whether to cancel.
func (c *consent) restates(s lang.Sentence) bool {
	for action := range tool.ActionWords().Groups(s.Tokens) {
		if c.proposed[action] && !s.Asks() && !lang.Denies(s.Tokens) {
			return true
		}
	}
	return false
}

func (c *consent) covers(call tool.Call) bool {
	return c.fresh || slices.ContainsFunc(tool.Actions(call.ToolCall), func(action string) bool { return c.standing[action] })
}

// spend leaves the yes for another try if the call failed.
func (c *consent) spend(call tool.Call) {
	if !call.Failed {
		c.standing = nil
	}
}
