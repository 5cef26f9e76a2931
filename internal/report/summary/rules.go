package summary

import (
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/run/store"
)

// RulesOf lists the team's own rules that any of the runs has, each as the last such run describes it.
func RulesOf(runs []*store.Run) (rules []fault.Rule) {
	for _, run := range runs {
		for _, rule := range run.Manifest.Rules {
			if at := ruleIndex(rules, rule.Name); at >= 0 {
				rules[at] = rule
			} else {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func ruleIndex(rules []fault.Rule, name string) int {
	return slices.IndexFunc(rules, func(r fault.Rule) bool { return r.Name == name })
}

// Kinds lists the built-in faults, and then the runs' own rules.
func (s *Summary) Kinds() fault.List { return fault.With(s.Rules) }

// RulesWithBaseline adds the rules that only the baseline has.
func (s *Summary) RulesWithBaseline() []fault.Rule {
	return RulesOf(slices.Concat(s.options.Baseline, s.runs))
}

func (s *Summary) rulesWithoutEnglish() (names []string) {
	for _, rule := range s.Rules {
		if rule.NoEnglish && s.Languages[lang.English] > 0 {
			names = append(names, rule.Name)
		}
	}
	return names
}

// scope is the faults of a summary as they stand for one of its runs.
type scope struct {
	kinds fault.List
	// rates names the metric of each kind.
	rates []string
	// subjects has an entry for each of the summary's rules; lacking, for each that this run was scored without.
	subjects map[string]fault.Subject
	lacking  map[string]bool
	// tools tells, for each rule on calls, the tools that it is about.
	tools map[string]func(string) bool
}

func newScope(all, own []fault.Rule) *scope {
	s := &scope{kinds: fault.With(all), subjects: map[string]fault.Subject{}, lacking: map[string]bool{}, tools: map[string]func(string) bool{}}
	for _, f := range s.kinds {
		s.rates = append(s.rates, FaultMetric(f.Name).Name)
	}
	for _, rule := range all {
		s.subjects[rule.Name], s.lacking[rule.Name] = rule.Subject, ruleIndex(own, rule.Name) < 0
	}
	for _, rule := range slices.Concat(all, own) {
		if rule.Subject == fault.Calls {
			s.tools[rule.Name] = rule.Tools()
		}
	}
	return s
}

// breakingCall finds the call that an incident of a rule on calls is about, among those of its message.
func (d *judged) breakingCall(in Incident) (store.ToolCall, bool) {
	if tools := d.tools[in.Fault]; tools != nil && in.Message >= 0 && in.Message < len(d.Messages) {
		for _, call := range d.Messages[in.Message].ToolCalls {
			if tools(call.Name) {
				return call, true
			}
		}
	}
	return store.ToolCall{}, false
}

// callsToolOf says whether the dialog calls a tool that a rule is about.
func (d *judged) callsToolOf(rule string) bool {
	isRuled := d.tools[rule]
	return isRuled != nil && slices.ContainsFunc(d.Messages, func(m store.Message) bool {
		return slices.ContainsFunc(m.ToolCalls, func(call store.ToolCall) bool { return isRuled(call.Name) })
	})
}
