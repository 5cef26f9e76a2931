package fault

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Subject is what a team's rule looks at.
type Subject string

// The subjects.
const (
	Replies      Subject = "replies"
	UserMessages Subject = "user messages"
	Calls        Subject = "calls"
)

// Rule is what the views of a run know of a team's own rule.
type Rule struct {
	Name     string  `json:"name"`
	Severity string  `json:"severity"`
	Subject  Subject `json:"subject"`
	About    string  `json:"about,omitempty"`
	Fix      string  `json:"fix,omitempty"`
	// Call and NeedsCall are patterns for the whole name of a tool, as the config has them.
	Call      string `json:"call,omitempty"`
	NeedsCall string `json:"needs_call,omitempty"`
	// NoEnglish is true for a rule by example that has none in English, which is all that the English encoder reads.
	NoEnglish bool `json:"no_english,omitempty"`
}

// Tools tells the tools whose calls could break a rule on calls. One that the rule needs first never does.
func (r Rule) Tools() func(name string) bool {
	call, needed := ToolsNamed(r.Call), ToolsNamed(r.NeedsCall)
	return func(name string) bool { return call(name) && !needed(name) }
}

// WholeName makes a pattern match only all of a tool's name.
func WholeName(pattern string) string { return "^(?:" + pattern + ")$" }

// ToolsNamed tells the tools that a pattern names. An empty or broken one names none.
func ToolsNamed(pattern string) func(name string) bool {
	whole, err := regexp.Compile(WholeName(pattern))
	return func(name string) bool { return pattern != "" && err == nil && whole.MatchString(name) }
}

// Severities run from the least to the most.
var Severities = []string{"low", "medium", "high", "critical"}

// ruleHarm is that of the built-in faults of each severity.
var ruleHarm = map[string]float64{"low": 0.6, "medium": 0.8, "high": 0.9, "critical": 1}

// Harm is that of a built-in fault or else, for a team's rule, that of its severity.
func Harm(name, severity string) float64 {
	if f, builtIn := ByName(name); builtIn {
		return f.Harm
	}
	return ruleHarm[severity]
}

var wellFormed = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]{0,59}$`)

// IsName says whether a text has the form of a fault's name.
func IsName(name string) bool { return wellFormed.MatchString(name) }

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// Alike says whether two names differ only in letter case and separators.
func Alike(a, b string) bool { return strings.EqualFold(separators.Replace(a), separators.Replace(b)) }

// IsRuleName says whether a team's rule could have this name, which a misspelt built-in fault's is not.
func IsRuleName(name string) bool {
	return IsName(name) && !slices.ContainsFunc(All, func(f Fault) bool { return Alike(f.Name, name) })
}

// Fault describes the rule as a built-in fault is described.
func (r Rule) Fault() Fault {
	return Fault{r.Name, r.Severity, ruleHarm[r.Severity],
		Words{r.Name, cmp.Or(r.About, "A rule of your own"), cmp.Or(r.Fix, "State the rule in the bot's prompt, or enforce it in code")},
		Words{r.Name, cmp.Or(r.About, "自定义规则"), cmp.Or(r.Fix, "把规则写入机器人的提示词，或用代码强制执行")}}
}

// List is the faults that a config or a run knows.
type List []Fault

// With lists the built-in faults, and then a team's own.
func With(rules []Rule) List {
	list := slices.Clone(All)
	for _, r := range rules {
		list = append(list, r.Fault())
	}
	return list
}

// Index is a fault's place in the list, or -1.
func (l List) Index(name string) int {
	return slices.IndexFunc(l, func(f Fault) bool { return f.Name == name })
}

// ByName finds a fault.
func (l List) ByName(name string) (Fault, bool) {
	if at := l.Index(name); at >= 0 {
		return l[at], true
	}
	return Fault{}, false
}

// Names lists the faults' names.
func (l List) Names() []string {
	names := make([]string, len(l))
	for i, f := range l {
		names[i] = f.Name
	}
	return names
}
