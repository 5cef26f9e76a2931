package summary

import (
	"slices"
	"strings"
)

// CohortSet names the set of a topic, of a tool, or of a driver's meta value.
// With /failures or /loops after it, a tool's set has the messages that those count.
func CohortSet(by, value string) string {
	return "cohort/" + strings.TrimPrefix(GroupSet(by, value), "meta/")
}

// addCohorts also fills the sets "angry", and "fix/N" with the incidents of each row of the fix list.
func (s *Summary) addCohorts(sets Sets, d *judged) {
	if d.Session.Angry() {
		sets.Add("angry")
	}
	if own := s.TopicOf(&d.Session); own.ID != "" {
		sets.Add(CohortSet(ByTopic, own.ID))
	}
	for name, use := range toolUses(d) {
		for end, messages := range map[string][]int{"": nil, "/failures": use.failures, "/loops": use.loops} {
			if (end == "" || len(messages) > 0) && s.cohorts.tools[name] != nil {
				sets.Add(CohortSet(ByTool, name)+end, messages...)
			}
		}
	}
	for key, value := range d.Session.Meta {
		if slices.ContainsFunc(s.Drivers, func(driver Driver) bool { return driver.By == metaBy(key) && driver.Value == value }) {
			sets.Add(CohortSet(metaBy(key), value))
		}
	}
	scenario := d.Session.Meta[s.options.FixList.ScenarioKey()]
	for _, in := range d.incidents {
		at := d.troubleOf(in)
		for _, name := range []string{scenario, Other} {
			if row := slices.IndexFunc(s.Fixes, func(f Fix) bool { return at == trouble{f.Fault, f.Tool} && slices.Contains(f.Scenarios, name) }); row >= 0 {
				sets.Add(SetName("fix", row), in.Message)
				break
			}
		}
	}
}
