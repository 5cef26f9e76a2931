package page

import "dialogeval/internal/report/summary"

const maxTopics, maxTools = 100, 60

// cohorts are the topics, the tools, and what drove a change. Each has the name of its set, by which it leads to its cases.
type cohorts struct {
	Why        *summary.Why `json:"why"`
	Drivers    []driverRow  `json:"drivers"`
	Topics     []topicRow   `json:"topics"`
	TopicTotal int          `json:"topic_total"`
	Tools      []toolRow    `json:"tools"`
	ToolTotal  int          `json:"tool_total"`
}

type driverRow struct {
	summary.Driver
	Set     string `json:"set"`
	Harms   bool   `json:"harms"`
	Typical string `json:"typical_request,omitempty"`
}

type topicRow struct {
	summary.Topic
	Set string `json:"set"`
}

type toolRow struct {
	summary.Tool
	Set string `json:"set"`
}

func newCohorts(s *summary.Summary) cohorts {
	c := cohorts{Why: s.Why, Drivers: []driverRow{}, Topics: []topicRow{}, TopicTotal: len(s.Topics), Tools: []toolRow{}, ToolTotal: len(s.Tools)}
	typical := map[string]string{}
	for i, t := range s.Topics {
		if typical[t.ID] = t.Typical; i < maxTopics {
			c.Topics = append(c.Topics, topicRow{t, summary.CohortSet(summary.ByTopic, t.ID)})
		}
	}
	for _, d := range s.Drivers {
		row := driverRow{Driver: d, Set: summary.CohortSet(d.By, d.Value), Harms: d.Harms()}
		if d.By == summary.ByTopic {
			row.Typical = typical[d.Value]
		}
		row.By, row.Value, row.Name = clip(d.By, maxName), clip(d.Value, maxName), clip(d.Name, maxName)
		c.Drivers = append(c.Drivers, row)
	}
	for _, t := range first(s.Tools, maxTools) {
		row := toolRow{t, summary.CohortSet(summary.ByTool, t.Name)}
		row.Name = clip(t.Name, maxName)
		c.Tools = append(c.Tools, row)
	}
	return c
}
