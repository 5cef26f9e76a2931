package main

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// buryRisksInRants joins each single message to others, so that one flagged or angry clause is found among many.
func (c *corpus) buryRisksInRants(random *rand.Rand) {
	fillers := map[string][]node{}
	for _, t := range c.trees {
		for _, n := range t.nodes {
			if t.Source == "dialogs" && !t.HeldOut && n.Role == dialog.User && !slices.Contains(slices.Collect(maps.Values(n.labels)), 1) {
				fillers[t.Lang] = append(fillers[t.Lang], n)
			}
		}
	}
	for _, t := range c.trees {
		if t.Source != "singles" || t.nodes[0].Role != dialog.User {
			continue
		}
		rant := node{Message: t.nodes[0].Message, parent: -1, labels: map[string]float64{}}
		for _, name := range slices.Concat(tagger.RiskNames[:], []string{"handoff", "threat"}) {
			rant.labels[name] = t.nodes[0].labels[name]
		}
		parts, level := []string{rant.Text}, t.nodes[0].levels[0]
		for range 1 + random.IntN(3) {
			filler := fillers[t.Lang][random.IntN(len(fillers[t.Lang]))]
			parts, level = slices.Insert(parts, random.IntN(len(parts)+1), filler.Text), max(level, filler.levels[0])
		}
		rant.levels = []int{level}
		rant.Text = strings.Join(parts, []string{" ", ", ", ". "}[random.IntN(3)])
		c.trees = append(c.trees, tree{origin: origin{"rants", t.Lang, t.HeldOut}, nodes: []node{rant}})
	}
}

// addDialogPairs gives the verifier each contradiction with its evidence, and each
// other reply with the earlier messages that look most like evidence against it.
func (c *corpus) addDialogPairs(random *rand.Rand) {
	for _, t := range c.trees {
		for i, n := range t.nodes {
			label, known := n.labels[contradiction]
			if !known || n.parent < 0 || n.labels["!off-topic"] == 1 && random.IntN(2) == 0 {
				continue
			}
			path, messages := t.path(i), t.dialogTo(i)
			reply, suspects := len(path)-1, closestFirst(messages)
			add := func(earlier int, allowed string) {
				c.pairs = append(c.pairs, pair{t.origin, check.Pair(messages, earlier, reply), allowed})
			}
			if evidence, ok := n.evidence[contradiction]; ok {
				suspects = []int{slices.Index(path, evidence)}
			}
			if len(suspects) == 0 {
				continue
			}
			if label == 1 {
				add(suspects[0], "C")
				continue
			}
			suspects = suspects[:min(len(suspects), 2)]
			for _, sibling := range t.nodes {
				if evidence, ok := sibling.evidence[contradiction]; ok && sibling.parent == n.parent && !slices.Contains(suspects, slices.Index(path, evidence)) {
					suspects = append(suspects, slices.Index(path, evidence))
				}
			}
			for _, earlier := range suspects {
				add(earlier, "EN")
			}
			if changed, ok := changeSharedNumber(n.Text, messages[suspects[0]].Text, random); ok && t.Source == "dialogs" && n.labels["update"]+n.labels["!off-topic"] == 0 {
				messages[reply].Text = changed
				add(suspects[0], "C")
			}
		}
	}
}

// addTurnPairs gives the reranker each written reply that follows a user's message, beside that message.
func (c *corpus) addTurnPairs() {
	for _, t := range c.trees {
		for i, n := range t.nodes {
			label, known := n.labels["!off-topic"]
			// A reply with another fault may arguably be off topic too.
			arguable := label == 0 && slices.ContainsFunc(replyLabels, func(name string) bool { return n.labels[name] == 1 })
			if !known || arguable || n.parent < 0 || t.nodes[n.parent].Role != dialog.User || t.Source != "dialogs" && t.Source != "chat" {
				continue
			}
			messages := t.dialogTo(i)
			lastBot := ""
			for _, m := range messages[:len(messages)-1] {
				if m.Role == dialog.Bot {
					lastBot = tagger.Readable(m)
				}
			}
			texts := check.TurnPair(lastBot, tagger.Readable(t.nodes[n.parent].Message), lang.Read(tagger.Readable(n.Message)).Gist())
			c.pairs = append(c.pairs, pair{origin{"turns", t.Lang, t.HeldOut}, texts, map[bool]string{true: "C", false: "N"}[label == 1]})
		}
	}
}

// closestFirst orders the messages before the last by the words that they share with it, the later first among equals.
func closestFirst(messages []dialog.Message) []int {
	reply := node{Message: messages[len(messages)-1]}.input()
	var order []int
	shared := map[int]int{}
	for i, m := range slices.Backward(messages[:len(messages)-1]) {
		if theirs := (node{Message: m}).input(); reply != nil && theirs != nil {
			order, shared[i] = append(order, i), reply.Words.Shared(theirs.Words)+2*min(len(reply.Numbers), len(theirs.Numbers), 1)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shared[b], shared[a]) })
	return order
}

var smallNumber = regexp.MustCompile(`\b[1-9]\d{0,3}\b`)

// changeSharedNumber makes a contradiction of a reply that repeats a number.
func changeSharedNumber(reply, earlier string, random *rand.Rand) (string, bool) {
	known := smallNumber.FindAllString(earlier, -1)
	for _, at := range smallNumber.FindAllStringIndex(reply, -1) {
		if old := reply[at[0]:at[1]]; slices.Contains(known, old) {
			value, _ := strconv.Atoi(old)
			changed := strconv.Itoa(value/2 + 1 + random.IntN(value+2))
			return reply[:at[0]] + changed + reply[at[1]:], !slices.Contains(known, changed)
		}
	}
	return "", false
}
