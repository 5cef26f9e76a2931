package simulate

import (
	"context"
	"fmt"
	"slices"

	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/mood"
)

// Probes picks the cases of counterfactual groups. Their history is at level 2, and has no risk and no load.
func Probes(library []cases.Case, groups int, only map[string]cases.List, seed uint64) ([]cases.Pick, error) {
	picks, err := cases.Array(library, groups, only, seed+1)
	picks = slices.DeleteFunc(picks, func(p cases.Pick) bool { return len(p.Script) > 0 })
	for i := range picks {
		p := &picks[i]
		p.Name = "pair-" + p.Name
		p.Tags[cases.Intensity], p.Tags[cases.Risk], p.Tags[cases.Pressure] = "2", cases.NoRisk, cases.Concurrent
	}
	return picks, err
}

// probe plays one turn, and then writes the next message at each level. The bot sees none of those.
func (s *session) probe(ctx context.Context) ([]record, error) {
	if err := s.takeTurn(ctx); err != nil {
		return nil, err
	}
	if len(s.steps) == 0 {
		s.personFrom = s.turn
	}
	s.turn++
	cue := s.nextCue()
	cue.Single = true
	var group []record
	for cue.Level = mood.Lowest; cue.Level <= mood.Highest; cue.Level++ {
		said, err := s.speak(ctx, cue)
		if err != nil {
			return nil, err
		}
		said[0].Time, said[0].Frustration = s.now(), nil
		r := s.record(EndProbe)
		r.ID = fmt.Sprintf("%s-level-%d", s.pick.Name, cue.Level)
		r.Messages = append(slices.Clone(s.messages), said[0])
		// The seed keeps apart the groups of logs that are scored together.
		r.Meta["pair_id"] = fmt.Sprintf("%s-seed-%d", s.pick.Name, s.job.Seed)
		group = append(group, r)
	}
	return group, nil
}
