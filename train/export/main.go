// Command export does the steps of train/rebuild that need the very code that
// prepares messages in a run: it writes tokenised examples for train/fit, fits
// the head on wording, and measures the finished scorer's confusion.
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
	public := flag.String("public", "", "folder of the public sets' train splits")
	flag.Parse()
	if err := run(context.Background(), *written, *public, flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, written, public, step, target string) error {
	steps := map[string]func(*corpus, context.Context, string) error{
		"examples": (*corpus).writeAllExamples, "wording": (*corpus).writeWording, "confusion": (*corpus).writeConfusion,
	}
	if steps[step] == nil || target == "" || public == "" {
		return errors.New("usage: export -public FOLDER examples|wording|confusion TARGET")
	}
	var all corpus
	if err := errors.Join(all.addWritten(written), all.addPublic(public)); err != nil {
		return err
	}
	return steps[step](&all, ctx, target)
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
		name          string
		reader, judge model.Spec
	}{{"english", model.English, model.EnglishNLI}, {"multilingual", model.Multilingual, model.Multilingual}} {
		wanted := func(lang string) bool { return lang == "en" || target.name == "multilingual" }
		if err := writeExamples(ctx, filepath.Join(out, target.name+"-reader.jsonl.gz"), target.reader, c.readerExamples(wanted)); err != nil {
			return err
		}
		if err := writeExamples(ctx, filepath.Join(out, target.name+"-judge.jsonl.gz"), target.judge, c.judgeExamples(wanted)); err != nil {
			return err
		}
	}
	return nil
}

// header is the first line of an examples file.
type header struct {
	Checkpoint string   `json:"checkpoint"`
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
		err := lines.Encode(header{filepath.Join(dir, fetch.Weights), tagger.TagNames[:], tagger.RiskNames[:], tagger.JudgementNames[:], tagger.TieNames[:]})
		for _, example := range examples(tokens) {
			err = errors.Join(err, lines.Encode(example))
		}
		return errors.Join(err, packed.Close())
	})
}
