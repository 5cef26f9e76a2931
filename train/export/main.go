// Command export does the steps of train/rebuild that need the very code of a run: it writes examples for
// train/fit and features for train/decide, fits the head on wording, and measures the finished scorer's confusion.
package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/score/tagger"
)

func main() {
	written := flag.String("written", "train/data", "folder of the model-written text")
	labels := flag.String("labels", "train/labels", "folder of the labels and edits")
	public := flag.String("public", "", "folders of the public sets' train splits, joined as in PATH")
	flag.Parse()
	all := &corpus{labels: *labels, public: &library{folders: filepath.SplitList(*public), sets: map[string][]record{}}}
	if err := all.run(context.Background(), *written, flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func (c *corpus) run(ctx context.Context, written, step, target string) error {
	switch step {
	case "verifier":
		return runVerifiers(ctx, target)
	case "reranker":
		return runRerankers(ctx, target)
	}
	steps := map[string]func(context.Context, string) error{
		"examples": c.writeAllExamples, "wording": c.writeWording, "opinions": c.writeOpinions, "candidates": c.writeCandidates,
		"lessons": c.writeLessons, "confusion": c.writeConfusion,
	}
	if steps[step] == nil || target == "" {
		return errors.New("usage: export -public FOLDERS examples|wording|opinions|candidates|lessons|verifier|reranker|confusion TARGET")
	}
	if err := errors.Join(c.addWritten(written), c.addPublic()); err != nil {
		return err
	}
	return steps[step](ctx, target)
}

func (c *corpus) writeAllExamples(ctx context.Context, out string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	c.buryRisksInRants(random)
	c.addDialogPairs(random)
	c.addFlips(random)

	// The multilingual models learn from the English text too: it carries over, and mixed dialogs need it.
	for _, target := range []struct {
		name             string
		tagger, verifier model.Spec
	}{{"english", model.English, model.EnglishNLI}, {"multilingual", model.Multilingual, model.Multilingual}} {
		wanted := func(lang string) bool { return lang == "en" || target.name == "multilingual" }
		if err := writeExamples(ctx, filepath.Join(out, target.name+"-tagger.jsonl.gz"), target.tagger, c.taggerExamples(wanted)); err != nil {
			return err
		}
		if err := writeExamples(ctx, filepath.Join(out, target.name+"-verifier.jsonl.gz"), target.verifier, c.pairExamples(wanted, false)); err != nil {
			return err
		}
	}
	return nil
}

// header is the first line of an examples file.
type header struct {
	Checkpoint string   `json:"checkpoint"`
	Separator  int32    `json:"separator"`
	Tags       []string `json:"tags"`
	Risks      []string `json:"risks"`
	Judgements []string `json:"judgements"`
	Ties       []string `json:"ties"`
}

func writeExamples(ctx context.Context, path string, spec model.Spec, examples exampleSource) error {
	var host model.Host
	dir, err := host.Store.Model(ctx, spec.Repo)
	if err != nil {
		return err
	}
	tokens, err := host.Tokenizer(ctx, spec)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		lines := json.NewEncoder(packed)
		err := lines.Encode(header{filepath.Join(dir, fetch.Weights), spec.Separator, tagger.TagNames[:], tagger.RiskNames[:], tagger.JudgementNames[:], tagger.TieNames[:]})
		for _, example := range examples(spec, tokens) {
			err = errors.Join(err, lines.Encode(example))
		}
		return errors.Join(err, packed.Close())
	})
}
