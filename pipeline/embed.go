package pipeline

import "context"

// Embed gives a unit vector for each text, from the encoder that scores English dialogs or from the one
// that scores all others. Vectors of the two cannot be compared. It gives none with the classic method,
// or if the engine cannot run that encoder.
func (s *Scorer) Embed(ctx context.Context, texts []string, multilingual bool) ([][]float32, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := &s.english
	if multilingual {
		n = &s.multilingual
	}
	if len(texts) == 0 || s.method == classicMethod || !s.host.Runs(n.tunedTagger.Spec) {
		return nil, nil
	}
	tagger, err := n.loadTagger(ctx, s.host)
	if err != nil {
		return nil, err
	}
	return tagger.Meanings(ctx, texts)
}
