package summary

import (
	"cmp"
	"context"
	"slices"

	"dialogeval/internal/report/topic"
	"dialogeval/internal/run/store"
)

// Topic is a kind of request, with the figures of its dialogs here and in the baseline.
type Topic struct {
	topic.Topic
	Cohort
	// Faults counts its dialogs with each fault that any has.
	Faults   map[string]int `json:"faults"`
	Baseline *Cohort        `json:"baseline,omitempty"`
}

// TopicRow is a row of topics.parquet. A probe, and a dialog without a request vector, has no topic.
type TopicRow struct {
	SessionKey string `parquet:"session_key"`
	SessionID  string `parquet:"session_id"`
	Topic      string `parquet:"topic,optional"`
	Name       string `parquet:"name,optional"`
}

// grouping is the topics that a run and its baseline share.
type grouping struct {
	topic.Tree
	// ungrouped names the runs that have dialogs but no request vector, such as those of an earlier release.
	ungrouped []string
}

// fitTopics samples by session_key. That is a hash, so the sample is a random one, and the same in any order of the logs.
func fitTopics(ctx context.Context, runs, baseline []*store.Run) (g grouping, err error) {
	type sampled struct {
		key string
		topic.Request
	}
	byKey := func(a, b sampled) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(b.Text, a.Text)) }
	samples := map[bool]*best[sampled]{false: {limit: topic.SampleSize, order: byKey}, true: {limit: topic.SampleSize, order: byKey}}
	allMasked := !slices.ContainsFunc(runs, func(r *store.Run) bool { return !r.Manifest.Masked })
	for _, run := range slices.Concat(runs, baseline) {
		grouped := run.Manifest.Counts.Dialogs == 0
		for s, err := range store.Rows[store.Session](run, store.Sessions) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return g, err
			}
			if len(s.RequestVector) == 0 || isProbe(&s) {
				continue
			}
			// The report of a masked run must not quote a baseline that is not.
			if allMasked && !run.Manifest.Masked {
				s.Request = ""
			}
			samples[store.Multilingual(s.Lang)].add(sampled{s.SessionKey, requestOf(&s)})
			grouped = true
		}
		if !grouped {
			g.ungrouped = append(g.ungrouped, run.Dir)
		}
	}
	var requests []topic.Request
	for _, s := range slices.Concat(samples[false].sorted(), samples[true].sorted()) {
		requests = append(requests, s.Request)
	}
	g.Tree = topic.Fit(requests)
	return g, nil
}

func requestOf(s *store.Session) topic.Request {
	return topic.Request{Lang: s.Lang, Vector: s.RequestVector, Text: s.Request}
}

func (s *Summary) cellOf(session *store.Session) int {
	if isProbe(session) {
		return topic.NoCell
	}
	return s.options.grouping.CellOf(requestOf(session))
}

// TopicOf gives a dialog's topic, which is the zero value if it has none.
func (s *Summary) TopicOf(session *store.Session) topic.Topic {
	return s.topicOfCell[s.cellOf(session)]
}

// EachTopicRow reads the runs' sessions once more.
func (s *Summary) EachTopicRow(ctx context.Context, visit func(TopicRow) error) error {
	for _, run := range s.runs {
		for session, err := range store.Rows[store.Session](run, store.Sessions) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			own := s.TopicOf(&session)
			if err := visit(TopicRow{session.SessionKey, session.SessionID, own.ID, own.Name}); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleTopics lists the largest first. Those that only the baseline has come last.
func (s *Summary) settleTopics() {
	s.Topics, s.topicOfCell = []Topic{}, map[int]topic.Topic{}
	for _, about := range s.options.grouping.Topics(s.changedBranches()) {
		t := Topic{Topic: about, Cohort: s.cohorts.within(everyDialog, about.Cells).cohort(), Faults: map[string]int{}}
		for _, cell := range about.Cells {
			s.topicOfCell[cell] = about
			for name, dialogs := range s.cohorts.faults[cell] {
				t.Faults[name] += dialogs
			}
		}
		if s.comparesTopics() {
			t.Baseline = new(s.Baseline.cohorts.within(everyDialog, about.Cells).cohort())
		}
		if t.Dialogs > 0 || t.Baseline != nil {
			s.Topics = append(s.Topics, t)
		}
	}
	slices.SortStableFunc(s.Topics, func(a, b Topic) int { return b.Dialogs - a.Dialogs })
}

func (s *Summary) comparesTopics() bool {
	return s.Baseline != nil && len(s.options.grouping.ungrouped) == 0
}
