package summary

import (
	"maps"
	"math"
	"slices"

	"dialogeval/internal/fault"
)

// tally adds dialogs up into Figures.
type tally struct {
	outcomes                                     Outcomes
	calmed, completed, placebo, resolvedCalm     rate
	riskHandled, handedOff, solved, withAnyFault rate
	unanswered                                   rate
	turns                                        mean
	traffic                                      trafficTally
	kinds                                        fault.List
	faults                                       []faultTally
}

type faultTally struct {
	dialogs             rate
	incidents, findings int
}

func newTally(kinds fault.List) *tally {
	return &tally{kinds: kinds, faults: make([]faultTally, len(kinds))}
}

func (t *tally) add(d *judged) {
	t.addOutcomes(d)
	t.addMetrics(d)
	t.traffic.add(d.traffic)
	for i, f := range t.kinds {
		if d.checked[i] {
			t.faults[i].dialogs.add(d.has(f.Name))
		}
	}
	for _, incident := range d.incidents {
		if i := t.kinds.Index(incident.CountsAs()); i >= 0 {
			t.faults[i].incidents++
			t.faults[i].findings += len(incident.Findings)
		}
	}
	if slices.Contains(d.checked, true) {
		t.withAnyFault.add(len(d.incidents) > 0)
	}
}

func (t *tally) addOutcomes(d *judged) {
	count := func(counter *int, holds bool) {
		if holds {
			*counter++
		}
	}
	o, s := &t.outcomes, &d.Session
	o.Dialogs++
	count(&o.Angry, s.Angry())
	count(&o.Calmed, is(s.Calmed))
	count(&o.Solved, is(s.Solved))
	count(&o.Inferred, s.SolvedFrom == "inferred")
	count(&o.Unknown, s.Solved == nil)
	count(&o.HandedOff, is(s.HandedOff))
	count(&o.GaveUp, s.GaveUp)
	count(&o.Threats, d.threat)
	count(&o.RiskSeen, is(s.RiskSeen))
	count(&o.RiskUnanswered, d.has(fault.MissedRisk))
	count(&o.RiskDismissed, d.riskDismissed)
}

func (t *tally) addMetrics(d *judged) {
	s := &d.Session
	t.solved.addKnown(s.Solved)
	t.unanswered.addKnown(d.unanswered)
	t.riskHandled.addKnown(s.RiskHandled)
	if expectsHandoff(s) {
		t.handedOff.addKnown(s.HandedOff)
	}
	if !s.Angry() {
		return
	}
	if !expectsHandoff(s) {
		t.calmed.addKnown(s.Calmed)
		t.completed.addKnown(s.Solved)
	}
	if s.TurnsToCalm != nil {
		t.turns.addOne(float64(*s.TurnsToCalm))
	}
	if s.Solved == nil {
		return
	}
	t.resolvedCalm.add(is(s.Calmed) && *s.Solved)
	if is(s.Calmed) {
		t.placebo.add(!*s.Solved && !is(s.HandedOff))
	}
}

// rates are those that count dialogs.
func (t *tally) rates() map[string]rate {
	return map[string]rate{
		EmotionConvergence: t.calmed, TaskCompletion: t.completed, Placebo: t.placebo, ResolvedCalm: t.resolvedCalm,
		RiskDetection: t.riskHandled, HandoffSuccess: t.handedOff, SolvedRate: t.solved, AnyFault: t.withAnyFault, UnansweredRate: t.unanswered,
	}
}

func (t *tally) clone() *tally {
	c := *t
	c.faults, c.traffic.latencies.counts = slices.Clone(t.faults), maps.Clone(t.traffic.latencies.counts)
	return &c
}

func (t *tally) figures(logsErrors bool) Figures {
	metrics := t.traffic.metrics(logsErrors)
	for name, r := range t.rates() {
		metrics[name] = r.measure()
	}
	metrics[ConvergenceTurns] = t.turns.measure(0, math.Inf(1))
	faults := map[string]Fault{}
	for i, f := range t.faults {
		faults[t.kinds[i].Name] = Fault{f.dialogs.measure(), f.incidents, f.findings, t.outcomes.Dialogs - f.dialogs.cases}
	}
	return Figures{Outcomes: t.outcomes, Metrics: metrics, Faults: faults}
}

// trafficTally adds up what is measured on messages.
type trafficTally struct {
	scores, confidence        mean
	intents, fallback, errors rate
	latencies                 latencies
}

func (t *trafficTally) add(d traffic) {
	t.scores.addSample(d.scores)
	t.confidence.addSample(d.confidence)
	t.intents.merge(d.intents)
	t.fallback.merge(d.fallback)
	t.errors.merge(d.errors)
	for _, ms := range d.latencies {
		t.latencies.addOne(ms)
	}
}

// logsErrors tells a log without errors from one that would not have recorded any.
func (t *trafficTally) logsErrors() bool { return t.errors.hits > 0 || t.latencies.total > 0 }

func (t *trafficTally) metrics(logsErrors bool) map[string]Measure {
	leastScore := 0.0
	if t.scores.sum < 0 {
		leastScore = -1
	}
	metrics := map[string]Measure{
		MeanScore:      t.scores.measure(leastScore, 1),
		IntentAccuracy: t.intents.measure(), IntentConfidence: t.confidence.measure(0, math.Inf(1)), FallbackRate: t.fallback.measure(),
		LatencyP50: t.latencies.percentile(0.5), LatencyP95: t.latencies.percentile(0.95), ErrorRate: {},
	}
	if logsErrors {
		metrics[ErrorRate] = t.errors.measure()
	}
	return metrics
}
