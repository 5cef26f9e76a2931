package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

// labelled is a line of a file in train/labels, whose format is in train/FORMAT.md.
type labelled struct {
	record
	Set, Domain string
	Read        []int
	Chinese     map[int]string
	Labels      []mark
	Edits       []mark
}

type mark struct {
	Message, Start, End int
	Faults, Unsure      []string
	Text                string
}

// labelledStudies gives each labelled dialog whole, and each edit of it up to the edited reply.
func (c *corpus) labelledStudies() (studies []study, err error) {
	paths, err := filepath.Glob(filepath.Join(c.labels, "*.jsonl"))
	for _, path := range paths {
		lines, err := readLines[labelled](path)
		if err != nil {
			return nil, err
		}
		for _, l := range lines {
			base := verdict{Kind: "written", Set: l.Set, ID: l.ID, Domain: l.Domain}
			if l.Set != "written" {
				at := slices.IndexFunc(c.public.set(l.Set), func(r record) bool { return r.ID == l.ID })
				if at < 0 {
					return nil, cmp.Or(c.public.err, fmt.Errorf("%s: set %s has no dialog %s", path, l.Set, l.ID))
				}
				l.record, base.Kind = c.public.set(l.Set)[at], "real"
				base.Domain = domainOf(l.Set, l.record)
			}
			// These were chosen for their high scores, so they tell nothing of how common a fault is.
			if strings.HasPrefix(filepath.Base(path), "ranked") {
				base.Kind = "ranked"
			}
			for _, s := range l.studies(base) {
				s.hidesCalls = strings.HasPrefix(l.ID, "passages") && share(l.ID, 50)
				studies = append(studies, s)
			}
		}
	}
	return studies, err
}

func domainOf(set string, r record) string {
	if set == "agents" {
		return r.Meta.Domain
	}
	return strings.TrimSuffix(set, "-zh")
}

func (l labelled) studies(base verdict) []study {
	whole := study{Dialog: l.dialog(), verdicts: map[int]*verdict{}}
	for i, text := range l.Chinese {
		whole.Messages[i].Text = text
	}
	for _, i := range l.Read {
		v := base
		v.Message, whole.verdicts[i] = i, &v
	}
	for _, label := range l.Labels {
		if v := whole.verdicts[label.Message]; v != nil {
			v.Faults, v.Unsure = append(v.Faults, label.Faults...), append(v.Unsure, label.Unsure...)
			// One span cannot mark two faults.
			if v.Start, v.End = label.Start, label.End; len(v.Faults) != 1 || len(label.Faults) != 1 {
				v.Start, v.End = 0, 0
			}
		}
	}
	studies := []study{whole}
	for _, edit := range l.Edits {
		v, text := base, []rune(whole.Messages[edit.Message].Text)
		v.Kind, v.Message, v.Faults = "planted", edit.Message, edit.Faults
		v.Start, v.End = edit.Start, edit.Start+max(1, len([]rune(edit.Text)))
		if len(edit.Faults) == 0 {
			v.Kind = "harmless"
		}
		if original := whole.verdicts[edit.Message]; original != nil {
			v.Unsure = slices.Concat(original.Faults, original.Unsure)
		}
		studies = append(studies, cutAt(whole.Dialog, string(text[:edit.Start])+edit.Text+string(text[edit.End:]), v))
	}
	return studies
}

// otherThan lists the faults that a set says nothing of.
func otherThan(known ...string) []string {
	return slices.DeleteFunc(fault.Names(), func(name string) bool { return slices.Contains(known, name) })
}

// taggedStudies gives the written dialogs that the networks did not learn from.
func (c *corpus) taggedStudies() (studies []study) {
	for n, t := range c.trees {
		if t.Source == "chat" && !t.HeldOut && len(t.nodes) > 1 {
			studies = append(studies, t.asSmallTalk(n))
		}
		if !t.HeldOut || len(t.nodes) < 2 {
			continue
		}
		whole := study{verdicts: map[int]*verdict{}}
		for _, said := range t.nodes {
			v := verdict{Kind: "tagged", Set: t.Source, ID: fmt.Sprint(n), Message: len(whole.Messages), Domain: fmt.Sprint("tagged ", n%16)}
			for _, name := range fault.Names() {
				if label, known := said.labels["!"+name]; label == 1 {
					v.Faults = append(v.Faults, name)
				} else if !known && slices.Contains(replyLabels, "!"+name) {
					v.Unsure = append(v.Unsure, name)
				}
			}
			if said.alternative {
				v.Message--
				studies = append(studies, cutAt(whole.Dialog, said.Text, v))
			} else if whole.Messages = append(whole.Messages, said.Message); said.Role == dialog.Bot {
				whole.verdicts[v.Message] = &v
			}
		}
		studies = append(studies, whole)
	}
	return studies
}

// asSmallTalk gives a dialog that the tagger has learnt from, so that it tells only what chat is about.
func (t tree) asSmallTalk(n int) study {
	s := study{verdicts: map[int]*verdict{}}
	for _, said := range t.nodes {
		if said.alternative {
			continue
		}
		if said.Role == dialog.Bot {
			s.verdicts[len(s.Messages)] = &verdict{Kind: "chat", Set: t.Source, ID: fmt.Sprint(n), Message: len(s.Messages), Domain: fmt.Sprint("tagged ", n%16), Unsure: fault.Names()}
		}
		s.Messages = append(s.Messages, said.Message)
	}
	return s
}

// share takes a fixed part of a set, by a hash.
func share(key string, percent uint32) bool { return crc32.ChecksumIEEE([]byte(key))%100 < percent }

// publicStudies gives dialogs that are taken as faultless, and replies that people rated.
func (c *corpus) publicStudies(labelled map[string]bool) (studies []study) {
	untrue := []string{fault.Contradiction, fault.Unsupported, fault.PhantomAction}
	for _, set := range []struct {
		name              string
		faultless, faulty uint32 // percent taken
	}{
		{"rag-talk", 100, 0}, {"star", 8, 0}, {"crosswoz", 25, 0}, {"taskmaster-coffee", 4, 0},
		{"faq", 25, 100}, {"begin", 45, 25}, {"faithdial-audit", 100, 20}, {"dbdc3", 60, 0}, {"cped", 40, 0},
	} {
		for _, r := range c.public.set(set.name) {
			s := study{Dialog: r.dialog(), verdicts: map[int]*verdict{}}
			for i, m := range r.Messages {
				v, percent := verdict{Kind: "assumed", Set: set.name, ID: r.ID, Message: i, Domain: set.name, Unsure: []string{fault.RepeatedReply}}, set.faultless
				switch {
				case m.Role != "assistant" || labelled[fmt.Sprint(r.ID, " ", i)]:
					continue
				case m.Labels.Unsupported != nil:
					if v.Kind, v.Unsure = "rated", otherThan(untrue...); is(m.Labels.Unsupported) {
						v.Faults, percent = []string{fault.Unsupported}, set.faulty
					}
				case m.Labels.Relevance != nil || set.name == "cped":
					v.Kind, v.Unsure = "chat", fault.Names()
				case set.faulty > 0 || set.name == "dbdc3":
					continue
				}
				if share(r.ID, percent) {
					s.verdicts[i] = &v
				}
			}
			if s.hidesCalls = set.name != "taskmaster-coffee" && share("calls "+r.ID, 50); len(s.verdicts) > 0 {
				studies = append(studies, s)
			}
		}
	}
	return studies
}
