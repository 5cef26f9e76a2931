package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/lang"
	"dialogeval/internal/score"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// judged is a reply with its verdict, as train/decide reads it.
type judged struct {
	*verdict
	Lang  string      `json:"lang"`
	Text  string      `json:"text"`
	Rules []link.Rule `json:"rules"`

	candidates []check.Candidate
	pairs      []*nli.Pair
}

func (c *corpus) studies() ([]study, error) {
	studies, err := c.labelledStudies()
	labelled := map[string]bool{}
	for _, s := range studies {
		for _, v := range s.verdicts {
			labelled[fmt.Sprint(v.ID, " ", v.Message)] = true
		}
	}
	studies = slices.Concat(studies, swaps(studies, rand.New(rand.NewPCG(3, 4))), c.taggedStudies(), c.publicStudies(labelled))
	for _, s := range studies {
		for i := range s.Messages {
			if s.hidesCalls {
				s.Messages[i].ToolCalls = nil
			}
			s.Messages[i].Context = s.Messages[i].Role == dialog.Bot && s.verdicts[i] == nil
		}
	}
	return studies, errors.Join(err, c.public.err)
}

// writeCandidates runs the stages of a run on each study, and writes what the checks suspect. It needs the models of the messages.
func (c *corpus) writeCandidates(ctx context.Context, work string) error {
	studies, err := c.studies()
	if err != nil {
		return err
	}
	stages, err := stagesWith(filepath.Join(work, "messages.json.gz"))
	if err != nil {
		return err
	}
	all, replies, pairs := tables{}, []judged(nil), []nli.Pair(nil)
	err = eachTagger(ctx, work, func(t *tagger.Tagger, english bool) error {
		for batch := range slices.Chunk(studies, 256) {
			found, err := examine(ctx, stages, t, english, batch)
			if err != nil {
				return err
			}
			for _, r := range found {
				for i, c := range r.candidates {
					pair := -1
					if r.pairs[i] != nil {
						pair, pairs = len(pairs), append(pairs, *r.pairs[i])
					}
					evidence := append(c.Evidence, dialog.Span{Message: -1})[0]
					all.add(c.Model, c.Input, len(replies), c.Claim.Start, c.Claim.End, c.Sentence.Start, evidence.Message, evidence.Start, evidence.End, pair)
				}
				r.candidates, r.pairs = nil, nil
				replies = append(replies, r)
			}
		}
		return nil
	})
	dir := filepath.Join(work, "candidates")
	return errors.Join(err, all.write(dir), writeLines(filepath.Join(dir, "rules.jsonl"), link.Rules),
		writeLines(filepath.Join(dir, "replies.jsonl"), replies), writeLines(filepath.Join(dir, "pairs.jsonl"), pairs))
}

func stagesWith(modelsPath string) (score.Stages, error) {
	content, err := os.ReadFile(modelsPath)
	if err != nil {
		return score.Stages{}, err
	}
	models, parseErr := fitted.Parse(content)
	settings, configErr := config.Parse(nil)
	cues, cueErr := cue.New(nil)
	return score.Stages{Settings: settings.Scoring, Cues: cues, Models: func() *fitted.Set { return models }}, errors.Join(parseErr, configErr, cueErr)
}

// examine reads those studies that are in the tagger's language.
func examine(ctx context.Context, stages score.Stages, t *tagger.Tagger, english bool, studies []study) ([]judged, error) {
	var own []study
	var dialogs []dialog.Dialog
	var results []*dialog.Result
	for _, s := range studies {
		if result := score.NewResult(s.Dialog); (result.Lang == lang.English) == english {
			own, dialogs, results = append(own, s), append(dialogs, s.Dialog), append(results, &result)
		}
	}
	found := make([][]judged, len(own))
	err := stages.Read(ctx, t, dialogs, results, func(d int, facts *check.Facts) {
		for r := range facts.Replies() {
			j := judged{verdict: own[d].verdicts[r.Message], Lang: facts.Result.Lang, Text: dialogs[d].Messages[r.Message].Text}
			for _, proof := range r.Proofs {
				j.Rules = append(j.Rules, proof.Rule)
			}
			for _, c := range r.Candidates {
				// The sentences that an edit leaves alone are there already, with the original.
				edited := j.Kind == "planted" || j.Kind == "harmless" || j.Kind == "swapped"
				if c.Model == check.UntrueModel && edited && j.End > 0 && (c.Sentence.End < j.Start || c.Sentence.Start >= j.End) {
					continue
				}
				if j.candidates, j.pairs = append(j.candidates, c), append(j.pairs, nil); c.Pair != nil {
					j.pairs[len(j.pairs)-1] = new(c.Pair())
				}
			}
			found[d] = append(found[d], j)
		}
	})
	return slices.Concat(found...), err
}
