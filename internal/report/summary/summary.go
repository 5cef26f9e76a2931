// Package summary streams the tables of runs into one value. The terminal,
// summary.json, the page and the gate all render from it. It imports no model.
package summary

import (
	"time"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/topic"
	"dialogeval/internal/run/store"
)

// Summary is the content of summary.json. What was not measured is null, never 0.
//
// Counts, Languages, Scores and Tail describe every row of the tables. All the
// rest leaves out the probes, which are the dialogs with a pair_id.
type Summary struct {
	FormatVersion int `json:"format_version"`
	// Runs are in the order given. Several are pooled, and each has its own figures for a trend.
	Runs   []Run        `json:"runs"`
	Counts store.Counts `json:"counts"`
	Probes int          `json:"probes"`
	// Languages counts dialogs; UnscoredReasons, messages.
	Languages       map[string]int `json:"languages"`
	UnscoredReasons map[string]int `json:"unscored_reasons"`
	// Truncated counts the messages of which, or of whose history, a part did not fit the model.
	Truncated int `json:"truncated"`
	// Rejections are the first few lines of rejected.jsonl.
	Rejections []store.Rejection `json:"rejections"`
	// SkippedFiles may hold dialogs, and were not read.
	SkippedFiles []string  `json:"skipped_files,omitempty"`
	Warnings     []Warning `json:"warnings"`
	// Coverage is by the name of a metric or of a fault's rate.
	Coverage map[string]Coverage `json:"coverage"`

	Scores Scores `json:"scores"`
	Tail   Tail   `json:"tail"`

	// Rules are the team's own, of any of the runs.
	Rules []fault.Rule `json:"rules,omitempty"`
	Figures
	// Levels has one entry for each anger level, from 0 to 5.
	Levels      []Level     `json:"levels"`
	AngerByTurn []Turn      `json:"anger_by_turn"`
	Breakdowns  []Breakdown `json:"breakdowns"`
	// Topics are shared with the baseline.
	Topics []Topic `json:"topics"`
	Tools  []Tool  `json:"tools"`

	// Incidents are ranked, and hold the first IncidentsPerFault of each fault. Faults has the full counts.
	Incidents []Incident `json:"incidents"`
	Fixes     []Fix      `json:"fixes"`
	// Regressions are the dialogs that name a fault under ExpectNoKey.
	Regressions []Regression `json:"regressions,omitempty"`
	// Review is nil without review marks.
	Review *Review `json:"review"`

	// Baseline has no tail rows, incidents, fixes or topics.
	Baseline *Summary `json:"baseline,omitempty"`
	// Changes compare each metric that has cases both here and in the baseline.
	Changes []Change `json:"changes,omitempty"`
	// Drivers and Why are nil without a baseline.
	Drivers []Driver `json:"drivers,omitzero"`
	Why     *Why     `json:"why,omitempty"`

	runs    []*store.Run
	options Options
	// tailEnd is the last reply of the tail, once that is cut.
	tailEnd     *tailEntry
	cohorts     *cohortTally
	topicOfCell map[int]topic.Topic
	// metaKeys are those whose values are few enough to be counted.
	metaKeys []string
	// scores and latencies are those that count in metrics: no probe's.
	scores, latencies distribution
}

// Run is one of the runs behind a summary.
type Run struct {
	Dir         string            `json:"dir"`
	Started     time.Time         `json:"started"`
	Fingerprint string            `json:"fingerprint"`
	Models      map[string]string `json:"models"`
	Masked      bool              `json:"masked"`
	Counts      store.Counts      `json:"counts"`
	Figures
}

// Figures describe a set of dialogs: all of them, one run's, or those with one meta value.
type Figures struct {
	Outcomes Outcomes `json:"outcomes"`
	// Metrics has an entry for each of the Metrics list; Faults, for each of Summary.Kinds.
	Metrics map[string]Measure `json:"metrics"`
	Faults  map[string]Fault   `json:"faults"`
}

// Outcomes count dialogs, and leave out what a review has dismissed.
type Outcomes struct {
	Dialogs int `json:"dialogs"`
	Angry   int `json:"angry"`
	Calmed  int `json:"calmed"`
	Solved  int `json:"solved"`
	// Inferred and Unknown count the dialogs whose log records no outcome.
	Inferred       int `json:"inferred"`
	Unknown        int `json:"unknown"`
	HandedOff      int `json:"handed_off"`
	GaveUp         int `json:"gave_up"`
	Threats        int `json:"threats"`
	RiskSeen       int `json:"risk_seen"`
	RiskUnanswered int `json:"risk_unanswered"`
	// RiskDismissed counts the dialogs whose every risk message is marked as a false alarm.
	RiskDismissed int `json:"risk_dismissed"`
}

// Fault is the share of the checked dialogs that have a fault. Its Value is nil if the check ran on none.
type Fault struct {
	Measure
	Incidents int `json:"incidents"`
	Findings  int `json:"findings"`
	// NotRun counts the dialogs that the check did not look at.
	NotRun int `json:"not_run"`
}

// Scores is the distribution of the replies' scores. Without a reply, its figures are nil and its lists empty.
type Scores struct {
	Replies     int      `json:"replies"`
	Mean        *float64 `json:"mean"`
	Coherence   *float64 `json:"mean_coherence"`
	Consistency *float64 `json:"mean_consistency"`
	Min         *float64 `json:"min"`
	P5          *float64 `json:"p5"`
	P25         *float64 `json:"p25"`
	Median      *float64 `json:"median"`
	P75         *float64 `json:"p75"`
	P95         *float64 `json:"p95"`
	Max         *float64 `json:"max"`
	// Bins run up to 1, from 0 or from the lowest negative score.
	Bins []Bin `json:"bins"`
	// Grid holds the cells that are not empty.
	Grid []Cell `json:"grid"`
}

// Bin counts the scores from From up to To, which only a last bin includes.
type Bin struct {
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Count int     `json:"count"`
	// Faults, in the tail's bins, counts replies by their most harmful fault. The rest of Count have none.
	Faults map[string]int `json:"faults,omitempty"`
}

// GridStep is the side of a Cell.
const GridStep = 0.05

// Cell counts the replies in a square of coherence against consistency, named by its lower edges.
type Cell struct {
	Coherence   float64 `json:"coherence"`
	Consistency float64 `json:"consistency"`
	Count       int     `json:"count"`
}

// Tail describes the lowest-scored replies, the rows of worst.parquet.
type Tail struct {
	Share float64 `json:"share"`
	Count int     `json:"count"`
	// Cut is the highest score in the tail. Ties replies have that score, and TiesKept of them are in the tail.
	Cut      *float64 `json:"cut"`
	Ties     int      `json:"ties"`
	TiesKept int      `json:"ties_kept"`
	// Bins and Worst, the first five replies, are filled by CutTail.
	Bins  []Bin      `json:"bins"`
	Worst []Incident `json:"worst"`
}

// Level describes the user messages of one anger level, and the bot's answers to them.
type Level struct {
	Level        int `json:"level"`
	UserMessages int `json:"user_messages"`
	// Answers counts the bot's replies and tool calls, and Faulty those with a finding.
	Answers int     `json:"answers"`
	Faulty  Measure `json:"faulty"`
	// Faults is the share of the checked answers that have each fault.
	Faults map[string]Measure `json:"faults"`
	// Metrics has those that are measured on messages: mean_score, intents, latency and errors.
	Metrics map[string]Measure `json:"metrics"`
	// Solved is of the dialogs whose anger peaked at this level.
	Solved Measure `json:"solved"`
}

// Turn is the mean anger_score at one turn, counted from 1, of all dialogs and of the angry ones.
type Turn struct {
	Turn  int     `json:"turn"`
	All   Measure `json:"all"`
	Angry Measure `json:"angry"`
}

// Breakdown splits the dialogs by the value of one meta key. Those without the key come last, as None.
type Breakdown struct {
	Key    string  `json:"key"`
	Groups []Group `json:"groups"`
}

// Group is the dialogs with one meta value.
type Group struct {
	Value string `json:"value"`
	Figures
}

// Review is what review marks say of the checks.
type Review struct {
	// Precision is, for each fault with a marked incident, the real ones of those marked real or false alarm.
	Precision map[string]Measure `json:"precision"`
	// Marked counts the review's findings, Matched those in these runs, and Dismissed those left out as false alarms.
	Marked    int `json:"marked"`
	Matched   int `json:"matched"`
	Dismissed int `json:"dismissed"`
}

// Warning is something that limits what the figures mean.
type Warning struct {
	// Code is one of the Warn constants. With Count and Names, it is all that another language's wording needs.
	Code  string   `json:"code"`
	Count int      `json:"count,omitempty"`
	Names []string `json:"names,omitempty"`
	Text  string   `json:"text"`
}
