package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
)

// Rules are a team's own checks, by name.
type Rules map[string]Rule

// Rule finds a fault in a message, by Like or Pattern, or in the order of events, by Call.
type Rule struct {
	About    string `yaml:"about,omitempty"`
	Fix      string `yaml:"fix,omitempty"`
	Severity string `yaml:"severity,omitempty"`
	// Role is that of the messages to look at: bot, the default, or user.
	Role string `yaml:"role,omitempty"`

	// Like are sentences that break the rule, and Unlike similar ones that do not.
	Like   []string `yaml:"like,omitempty"`
	Unlike []string `yaml:"unlike,omitempty"`
	// Threshold is the confidence from which a match by example is reported.
	Threshold *float64 `yaml:"threshold,omitempty"`
	Pattern   string   `yaml:"pattern,omitempty"`

	// Call is a pattern for the whole name of a tool.
	Call  string `yaml:"call,omitempty"`
	Needs Needs  `yaml:"needs,omitempty"`
}

// Needs is what must come before a call.
type Needs struct {
	// Call is a pattern for the whole name of a tool that must have succeeded.
	Call string `yaml:"call,omitempty"`
	// User is empty or UserConfirms.
	User string `yaml:"user,omitempty"`
}

// UserConfirms asks for the user's yes.
const UserConfirms = "confirms"

// Fitting a rule takes time in the cube of its examples, and each sentence of a log is compared with all of them.
const (
	maxRules        = 200
	maxExamples     = 500
	maxExampleRunes = 1000
)

// takenNames are those of the kinds of incident, and of the metrics that end in _rate.
var takenNames = []string{"low-score", "unanswered-risk", "emotion-convergence", "task-completion", "placebo", "resolved-calm",
	"risk-detection", "handoff-success", "solved", "any-fault", "unanswered", "fallback", "error"}

// Names lists the rules in order.
func (r Rules) Names() []string { return slices.Sorted(maps.Keys(r)) }

// Described gives what a run keeps of each rule.
func (r Rules) Described() (described []fault.Rule) {
	for _, name := range r.Names() {
		rule, subject := r[name], fault.Replies
		if rule.Call != "" {
			subject = fault.Calls
		} else if rule.Role == "user" {
			subject = fault.UserMessages
		}
		described = append(described, fault.Rule{Name: name, Severity: cmp.Or(rule.Severity, "medium"), Subject: subject,
			Call: rule.Call, NeedsCall: rule.Needs.Call, About: strings.TrimSpace(rule.About), Fix: strings.TrimSpace(rule.Fix),
			NoEnglish: len(rule.Like) > 0 && !slices.ContainsFunc(rule.Like, func(example string) bool { return lang.Of(example) == lang.English })})
	}
	return described
}

// Faults lists the built-in faults, and then the team's own.
func (s Scoring) Faults() fault.List { return fault.With(s.Rules.Described()) }

func (r Rules) validate() error {
	if len(r) > maxRules {
		return fmt.Errorf("rules: %d are more than the limit of %d", len(r), maxRules)
	}
	var errs []error
	taken := slices.Concat(takenNames, fault.Names())
	for _, name := range r.Names() {
		key := "rules." + name
		if !fault.IsName(name) {
			errs = append(errs, fmt.Errorf("rules: %.80q is no name for a rule; want up to 60 letters, digits and hyphens, such as refund-promise", name))
			continue
		} else if at := slices.IndexFunc(taken, func(other string) bool { return fault.Alike(other, name) }); at >= 0 {
			errs = append(errs, fmt.Errorf("%s: a check, a metric or another rule has the name %s; choose another", key, taken[at]))
		}
		taken = append(taken, name)
		errs = append(errs, r[name].validateKind(key), r[name].validateValues(key), r[name].validateExamples(key))
	}
	return errors.Join(errs...)
}

func (r Rule) validateKind(key string) error {
	onText := len(r.Like) > 0 || r.Pattern != ""
	switch {
	case r.Call == "" && r.Needs != Needs{}:
		return fmt.Errorf("%s: needs wants a call, which names the tools that need it", key)
	case r.Call == "" && !onText:
		return fmt.Errorf("%s: want like, pattern or call", key)
	case r.Call != "" && (onText || r.Role == "user"):
		return fmt.Errorf("%s: a rule on a call takes no like, pattern or user role; make two rules", key)
	case r.Call != "" && r.Needs == Needs{}:
		return fmt.Errorf("%s: call wants needs, such as {call: verify_identity} or {user: confirms}", key)
	case len(r.Like) == 0 && (len(r.Unlike) > 0 || r.Threshold != nil):
		return fmt.Errorf("%s: unlike and threshold go with like; checks.NAME.except excuses matches of a pattern", key)
	}
	return nil
}

func (r Rule) validateValues(key string) error {
	oneOf := func(field, value string, want ...string) error {
		if value == "" || slices.Contains(want, value) {
			return nil
		}
		return fmt.Errorf("%s.%s: %.40q is unknown; want %s", key, field, value, strings.Join(want, " or "))
	}
	errs := []error{oneOf("severity", r.Severity, fault.Severities...), oneOf("role", r.Role, "bot", "user"), oneOf("needs.user", r.Needs.User, UserConfirms)}
	if r.Threshold != nil {
		errs = append(errs, share(key+".threshold", *r.Threshold))
	}
	if r.Pattern != "" {
		errs = append(errs, pattern(key+".pattern", r.Pattern))
	}
	return errors.Join(append(errs, toolPattern(key+".call", r.Call), toolPattern(key+".needs.call", r.Needs.Call))...)
}

func toolPattern(key, text string) error {
	return cmp.Or(compiles(key, text), compiles(key, fault.WholeName(text)))
}

func (r Rule) validateExamples(key string) error {
	if count := len(r.Like) + len(r.Unlike); count > maxExamples {
		return fmt.Errorf("%s: %d examples are more than the limit of %d", key, count, maxExamples)
	}
	for i, example := range slices.Concat(r.Like, r.Unlike) {
		place := fmt.Sprintf("%s.like, example %d", key, i+1)
		if i >= len(r.Like) {
			place = fmt.Sprintf("%s.unlike, example %d", key, i+1-len(r.Like))
		}
		switch {
		case !strings.ContainsFunc(example, unicode.IsLetter):
			return fmt.Errorf("%s: it has no words", place)
		case utf8.RuneCountInString(example) > maxExampleRunes:
			return fmt.Errorf("%s: it is longer than %d characters; give only the sentence that matters", place, maxExampleRunes)
		case i >= len(r.Like) && slices.Contains(r.Like, example):
			return fmt.Errorf("%s: it is under like too", place)
		}
	}
	return nil
}
