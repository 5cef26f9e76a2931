package gate

import (
	"context"
	"slices"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
)

// mostNamed bounds the dialogs that one check names, so that the verdict on a large run still fits a CI page.
const mostNamed = 200

// failing is the dialogs that count against a rate which failed.
type failing struct {
	// set is their name in summary.Sets.
	set   string
	count int
	// ids are the first of theirs in sorted order, so that neither the order of the logs nor the shards matter.
	ids []string
}

// against picks the dialogs that made a rate too high, or those that it lacks. A mean or a percentile has none.
func against(metric summary.Metric, kinds fault.List, tooHigh bool) failing {
	if metric.Unit != summary.Share {
		return failing{}
	}
	for _, kind := range kinds {
		if tooHigh && summary.FaultMetric(kind.Name).Name == metric.Name {
			return failing{set: summary.SetName("fault", kind.Name)}
		}
	}
	if tooHigh {
		return failing{set: summary.SetName("hit", metric.Name)}
	}
	return failing{set: summary.SetName("miss", metric.Name)}
}

func (f *failing) add(id string) {
	f.count++
	if at, _ := slices.BinarySearch(f.ids, id); at < mostNamed {
		f.ids = slices.Insert(f.ids[:min(len(f.ids), mostNamed-1)], at, id)
	}
}

// names lists the ids, and then counts those that are left out.
func (f *failing) names() []string {
	if more := f.count - len(f.ids); more > 0 {
		return append(slices.Clone(f.ids), "and "+display.Number(more)+" more")
	}
	return f.ids
}

// NameFailing finds the dialogs behind each rate that failed, for Markdown and JUnit. If there is any, it reads the runs once more.
func (v Verdict) NameFailing(ctx context.Context, s *summary.Summary) error {
	var wanted []*failing
	for i := range v.Checks {
		if f := &v.Checks[i].failing; f.set != "" {
			wanted = append(wanted, f)
		}
	}
	if wanted == nil {
		return nil
	}
	return s.EachEntry(ctx, func(e *summary.Entry) error {
		for _, f := range wanted {
			if _, counts := e.Sets[f.set]; counts {
				f.add(display.Clip(e.Session.SessionID, nameColumns))
			}
		}
		return nil
	})
}
