package summary

import (
	"cmp"
	"context"
	"errors"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
)

const (
	defaultTail     = 0.05
	rejectionsShown = 10
	maxReasons      = 50
)

// Options shape a summary. The zero value works.
type Options struct {
	// Tail is the share of the replies that count as the worst. 0 means the first run's own.
	Tail float64
	// By names meta keys to break down however many values they have.
	By       []string
	Baseline []*store.Run
	FixList  config.FixList
	// Marks, if any, apply to the baseline too.
	Marks *review.Set
	// NoTopics saves the time that grouping the requests takes.
	NoTopics bool

	grouping grouping
}

// Compute pools one or more runs in memory that does not grow with them: one pass over the sessions for topics, and one over all rows.
func Compute(ctx context.Context, runs []*store.Run, options Options) (*Summary, error) {
	if len(runs) == 0 {
		return nil, errors.New("no run to summarise")
	}
	if !options.NoTopics {
		var err error
		if options.grouping, err = fitTopics(ctx, runs, options.Baseline); err != nil {
			return nil, err
		}
	}
	c := newCollector(runs, options)
	if err := eachDialog(ctx, runs, options.Marks, c.add); err != nil {
		return nil, err
	}
	s := c.result()
	if err := s.readRejections(); err != nil {
		return nil, err
	}
	if len(options.Baseline) > 0 {
		baseline, err := Compute(ctx, options.Baseline, Options{Tail: s.Tail.Share, By: options.By, Marks: options.Marks, NoTopics: true, grouping: options.grouping})
		if err != nil {
			return nil, err
		}
		baseline.Incidents, baseline.Fixes, baseline.Topics = []Incident{}, []Fix{}, []Topic{}
		s.Baseline, s.Changes = baseline, compare(s, baseline)
	}
	s.settleTopics()
	s.Tools = s.tools()
	if s.Baseline != nil {
		s.Drivers = s.drivers()
		s.Why = s.why()
	}
	s.Warnings = s.warnings()
	return s, nil
}

// Dialogs loads the rows of some dialogs, in one pass over the runs. Their findings include dismissed ones.
func (s *Summary) Dialogs(ctx context.Context, refs []Ref) (map[Ref]store.Dialog, error) {
	wanted, found := map[Ref]bool{}, map[Ref]store.Dialog{}
	for _, ref := range refs {
		wanted[ref] = true
	}
	done := errors.New("all found")
	err := eachDialog(ctx, s.runs, s.options.Marks, func(run int, d *store.Dialog) error {
		if ref := (Ref{run, d.Session.SessionKey}); wanted[ref] {
			found[ref] = *d
		}
		if len(found) == len(wanted) {
			return done
		}
		return nil
	})
	if errors.Is(err, done) {
		err = nil
	}
	return found, err
}

// eachDialog gives the rows with the scores that the marks leave them.
func eachDialog(ctx context.Context, runs []*store.Run, marks *review.Set, visit func(run int, d *store.Dialog) error) error {
	for i, run := range runs {
		scores, err := newRescorer(run, marks)
		if err != nil {
			return err
		}
		for d, err := range run.Dialogs() {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			scores.apply(&d)
			if err := visit(i, &d); err != nil {
				return err
			}
		}
	}
	return nil
}

// collector holds every tally of one pass.
type collector struct {
	summary    *Summary
	scopes     []*scope
	scores     scoreTally
	all        *tally
	byRun      []*tally
	anger      *angerTally
	breakdowns breakdowns
	ranking    ranking
	fixes      fixTally
	review     reviewTally
}

func newCollector(runs []*store.Run, options Options) *collector {
	rules := RulesOf(runs)
	kinds := fault.With(rules)
	c := &collector{
		summary: &Summary{
			FormatVersion: store.FormatVersion, Languages: map[string]int{}, UnscoredReasons: map[string]int{},
			Rejections: []store.Rejection{}, Coverage: map[string]Coverage{}, Rules: rules, runs: runs, options: options, cohorts: newCohortTally(),
		},
		scores: scoreTally{grid: map[[2]int]int{}}, all: newTally(kinds), anger: newAngerTally(kinds), ranking: ranking{},
		breakdowns: breakdowns{asked: append([]string{"concurrency"}, options.By...), keys: map[string]map[string]*tally{}, without: map[string]*tally{}},
		fixes:      fixTally{kinds: kinds, weights: options.FixList, scenarios: map[string]*scenario{}},
		review:     reviewTally{marks: options.Marks},
	}
	for _, run := range runs {
		c.scopes = append(c.scopes, newScope(rules, run.Manifest.Rules))
		c.byRun = append(c.byRun, newTally(kinds))
	}
	return c
}

func (c *collector) add(run int, rows *store.Dialog) error {
	c.addRows(rows)
	if isProbe(&rows.Session) {
		c.summary.Probes++
		return nil
	}
	d := judge(run, c.scopes[run], *rows, c.review.marks)
	c.breakdowns.add(d, c.all)
	c.all.add(d)
	coverageTally(c.summary.Coverage).add(d, &rows.Session)
	c.byRun[run].add(d)
	c.anger.add(d)
	c.summary.cohorts.add(d, c.summary.cellOf(&d.Session), &c.breakdowns)
	c.fixes.add(d)
	c.summary.addRegression(d)
	c.review.add(rows.Findings)
	for _, in := range d.incidents {
		c.ranking.add(in)
	}
	return nil
}

// addRows counts what describes the tables, probes included.
func (c *collector) addRows(d *store.Dialog) {
	s := c.summary
	s.Languages[cmp.Or(d.Session.Lang, "none")]++
	for i := range d.Messages {
		m := &d.Messages[i]
		if m.Truncated {
			s.Truncated++
		}
		if reason := m.Unscored; reason != "" {
			if s.UnscoredReasons[reason] == 0 && len(s.UnscoredReasons) >= maxReasons {
				reason = Other
			}
			s.UnscoredReasons[reason]++
		}
		if m.Score == nil {
			continue
		}
		c.scores.addReply(m)
		if !isProbe(&d.Session) {
			s.scores.add(*rounded(*m.Score), 1)
		}
	}
}

func (c *collector) result() *Summary {
	s, logsErrors := c.summary, c.all.traffic.logsErrors()
	for i, run := range s.runs {
		m, t := run.Manifest, c.byRun[i]
		s.Runs = append(s.Runs, Run{run.Dir, m.Started, m.Fingerprint, m.Models, m.Masked, m.Counts, t.figures(t.traffic.logsErrors())})
		s.Counts, s.SkippedFiles = s.Counts.Plus(m.Counts), append(s.SkippedFiles, m.SkippedFiles...)
	}
	s.Scores, s.Tail = c.scores.result(), c.scores.tail(cmp.Or(s.options.Tail, s.runs[0].Manifest.Tail, defaultTail))
	s.Figures, s.Breakdowns = c.all.figures(logsErrors), c.breakdowns.result(logsErrors)
	s.metaKeys = c.breakdowns.counted()
	s.latencies = c.all.traffic.latencies.distribution
	s.Levels, s.AngerByTurn = c.anger.byLevel(logsErrors), c.anger.byTurn()
	s.Incidents, s.Fixes, s.Review = c.ranking.ranked(), c.fixes.result(), c.review.result()
	return s
}

func (s *Summary) readRejections() error {
	for _, run := range s.runs {
		for rejection, err := range run.Rejections() {
			if err != nil || len(s.Rejections) == rejectionsShown {
				return err
			}
			s.Rejections = append(s.Rejections, rejection)
		}
	}
	return nil
}
