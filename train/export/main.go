// Command export turns the training text and the public sets into tokenised
// examples for train/fit, with the very code that prepares messages in a run.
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
	"dialogeval/internal/reader"
)

func main() {
	written := flag.String("written", "train/data", "folder of the model-written text")
	public := flag.String("public", "", "folder of the public sets' train splits")
	out := flag.String("out", "train/work", "folder for the examples")
	confusion := flag.String("confusion", "", "export nothing, and write the fitted scorer's confusion on the held-out text to this file")
	flag.Parse()
	err := errors.New("-public must name the folder of the public sets")
	switch {
	case *confusion != "":
		err = writeConfusion(context.Background(), *written, *confusion)
	case *public != "":
		err = export(context.Background(), *written, *public, *out)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func export(ctx context.Context, written, public, out string) error {
	var all corpus
	if err := errors.Join(all.addWritten(written), all.addPublic(public), os.MkdirAll(out, 0o755)); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	all.buryRisksInRants(random)
	all.addDialogPairs(random)

	// The multilingual models learn from the English text too: it carries over, and mixed dialogs need it.
	for _, target := range []struct {
		name          string
		reader, judge model.Spec
	}{{"english", model.English, model.EnglishNLI}, {"multilingual", model.Multilingual, model.Multilingual}} {
		wanted := func(lang string) bool { return lang == "en" || target.name == "multilingual" }
		if err := writeExamples(ctx, filepath.Join(out, target.name+"-reader.jsonl.gz"), target.reader, all.readerExamples(wanted)); err != nil {
			return err
		}
		if err := writeExamples(ctx, filepath.Join(out, target.name+"-judge.jsonl.gz"), target.judge, all.judgeExamples(wanted)); err != nil {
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
		err := lines.Encode(header{filepath.Join(dir, fetch.Weights), reader.TagNames[:], reader.RiskNames[:], reader.JudgementNames[:], reader.TieNames[:]})
		for _, example := range examples(tokens) {
			err = errors.Join(err, lines.Encode(example))
		}
		return errors.Join(err, packed.Close())
	})
}
