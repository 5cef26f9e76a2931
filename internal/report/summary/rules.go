package summary

import (
	"regexp"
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
	// tools has the pattern of each of this run's rules on calls.
	tools map[string]*regexp.Regexp
}

func newScope(all, own []fault.Rule) *scope {
	s := &scope{kinds: fault.With(all), subjects: map[string]fault.Subject{}, lacking: map[string]bool{}, tools: map[string]*regexp.Regexp{}}
	for _, f := range s.kinds {
		s.rates = append(s.rates, FaultMetric(f.Name).Name)
	}
	for _, rule := range all {
		s.subjects[rule.Name], s.lacking[rule.Name] = rule.Subject, ruleIndex(own, rule.Name) < 0
	}
	for _, rule := range own {
		if pattern, err := regexp.Compile(rule.Call); err == nil && rule.Call != "" {
			s.tools[rule.Name] = pattern
		}
	}
	return s
}

// breakingCall finds the call that an incident of a rule on calls is about, among those of its message.
func (d *judged) breakingCall(in Incident) (store.ToolCall, bool) {
	if tools := d.tools[in.Fault]; tools != nil && in.Message >= 0 && in.Message < len(d.Messages) {
		for _, call := range d.Messages[in.Message].ToolCalls {
			if tools.MatchString(call.Name) {
				return call, true
			}
		}
	}
	return store.ToolCall{}, false
}
