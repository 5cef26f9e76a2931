package main

import (
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// addWritten reads the model-written text, whose format is in train/FORMAT.md.
func (c *corpus) addWritten(dir string) error {
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.txt"))
	if err != nil || len(paths) == 0 {
		return errors.Join(err, fmt.Errorf("%s holds no training text", dir))
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		kind, _, _ := strings.Cut(filepath.Base(path), "-")
		p := parser{corpus: c, file: origin{Source: kind, Lang: filepath.Base(filepath.Dir(path))}}
		for n, line := range strings.Split(string(content), "\n") {
			if err := p.parse(strings.TrimSpace(line)); err != nil {
				return fmt.Errorf("%s:%d: %w", path, n+1, err)
			}
		}
	}
	return nil
}

type parser struct {
	*corpus
	file    origin
	section string
	premise string
	// latest is the last message on the open dialog's main line.
	latest int
}

// from holds out one example in ten, by its text, so that added files move no other example.
func (p *parser) from(source, key string) origin {
	// The networks never see the text for the checks. The head on wording learns from most of its single messages.
	if p.file.Source == "checks" {
		return origin{p.file.Source, p.file.Lang, source != "singles" || share(key, 33)}
	}
	return origin{source, p.file.Lang, crc32.ChecksumIEEE([]byte(key))%10 == 0}
}

func (p *parser) parse(line string) error {
	if title, ok := strings.CutPrefix(line, "="); ok {
		p.section, p.latest = strings.TrimSpace(title), -1
		return nil
	}
	if line == "" {
		return nil
	}
	fields := strings.Split(line, " | ")
	if len(fields) < 2 || p.section == "" {
		return errors.New(`want "head | text", below a line that starts with "="`)
	}
	head, text := strings.Fields(fields[0]), strings.ReplaceAll(fields[1], `\n`, "\n")
	switch {
	case p.section == "pairs" && head[0] == "P":
		p.premise = text
		return nil
	case p.section == "pairs":
		p.pairs = append(p.pairs, pair{p.from(p.file.Source, p.premise), nli.Pair{Premise: lang.Flatten(p.premise), Hypothesis: text}, head[0]})
		return nil
	case p.section == "singles":
		p.trees, p.latest = append(p.trees, tree{origin: p.from("singles", text)}), -1
	case p.latest < 0:
		_, tags, _ := strings.Cut(p.section, ";")
		solved := strings.Contains(tags, "solved")
		p.trees = append(p.trees, tree{origin: p.from(p.file.Source, text), solved: &solved})
	}
	return p.addMessage(head[0], head[1:], text, strings.Join(fields[2:], ""))
}

func (p *parser) addMessage(kind string, tags []string, text, quote string) error {
	t := &p.trees[len(p.trees)-1]
	n := node{Message: dialog.Message{Text: text}, parent: p.latest, evidence: map[string]int{}}
	switch kind {
	case "U0", "U1", "U2", "U3", "U4", "U5":
		n.Role, n.labels, n.levels = dialog.User, none(userLabels...), []int{int(kind[1] - '0')}
	case "B", "~":
		n.Role, n.labels = dialog.Bot, none(botLabels...)
		maps.Copy(n.labels, none(replyLabels...))
		if kind == "~" && p.latest >= 0 {
			n.parent, n.alternative = t.nodes[p.latest].parent, true
		}
	case "T":
		n.Role = dialog.Tool
	case "S":
		n.Role = dialog.System
	default:
		return fmt.Errorf("unknown head %q", kind)
	}
	for _, tag := range tags {
		if _, ok := n.labels[tag]; !ok {
			return fmt.Errorf("%s takes no tag %q", kind, tag)
		}
		n.labels[tag] = 1
		if slices.Contains(tagger.TieNames[:], tag) {
			tie(&n, *t, tag, strings.ReplaceAll(quote, `\n`, "\n"))
		}
	}
	if t.nodes = append(t.nodes, n); !n.alternative {
		p.latest = len(t.nodes) - 1
	}
	return nil
}

// tie finds the latest message with the quote. Where a later one holds it, no earlier message shows the fault.
func tie(n *node, t tree, tag, quote string) {
	for _, i := range t.path(n.parent) {
		if quote != "" && strings.Contains(t.nodes[i].Text, quote) {
			n.evidence[tag] = i
		}
	}
	if _, found := n.evidence[tag]; !found {
		delete(n.labels, tag)
	}
}
