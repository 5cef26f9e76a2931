package view

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path/filepath"

	"dialogeval/internal/report/page"
	"dialogeval/internal/report/review"
	"dialogeval/internal/simulate/simcheck"
)

// maxBody bounds what one request may send.
const maxBody = 16 << 20

type badRequest struct{ error }

func decode(w http.ResponseWriter, r *http.Request, into any) error {
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(into); err != nil {
		return badRequest{err}
	}
	return nil
}

func (s *Server) marks() (review.Set, error) {
	return review.Load(review.SavedIn(s.options.Dirs...)...)
}

// refresh counts the run again if its figures have changed.
func (s *Server) refresh(ctx context.Context) (*edition, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	runs, options, err := s.options.Open()
	if err != nil || stampOf(runs, options) == s.edition.stamp {
		return s.edition, err
	}
	next, err := newEdition(ctx, runs, options, nil)
	if err != nil {
		return nil, err
	}
	old := s.edition
	s.edition = next
	return next, old.index.close()
}

func (s *Server) page(w http.ResponseWriter, r *http.Request) error {
	e, err := s.refresh(r.Context())
	if err != nil {
		return err
	}
	marks, err := s.marks()
	if err != nil {
		return err
	}
	_, unchecked := os.Stat(filepath.Join(s.home, simcheck.JSONFile))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	return e.page.Serve(w, page.Served{CaseCounts: e.index.counts, Simcheck: unchecked == nil}, marks)
}

func (s *Server) dialogs(w http.ResponseWriter, r *http.Request) error {
	marks, err := s.marks()
	if err != nil {
		return err
	}
	s.mu.RLock()
	found, err := s.edition.index.answer(r.Context(), parseQuery(r.URL.Query()), marks)
	s.mu.RUnlock()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(found)
}

// saveMarks saves each mark with its dialog. One whose dialog has left the run is saved all the same.
func (s *Server) saveMarks(w http.ResponseWriter, r *http.Request) error {
	var file review.File
	if err := decode(w, r, &file.Marks); err != nil {
		return err
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	added := map[string]bool{}
	for _, mark := range file.Marks {
		place, here := s.edition.index.places[mark.SessionKey]
		if !here || added[mark.SessionKey] {
			continue
		}
		d, _, err := s.edition.index.dialog(place)
		if err != nil {
			return err
		}
		file.Dialogs, added[mark.SessionKey] = append(file.Dialogs, d.Reviewed()), true
	}
	if err := file.Validate(); err != nil {
		return badRequest{err}
	}
	return review.Save(s.home, file)
}

func (s *Server) simcheck(w http.ResponseWriter, _ *http.Request) error {
	result, err := simcheck.Read(s.home)
	if errors.Is(err, os.ErrNotExist) {
		return badRequest{errors.New("run `dialogeval simcheck` on this run first")}
	} else if err != nil {
		return err
	}
	s.mu.RLock()
	lang := s.edition.lang
	s.mu.RUnlock()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	return result.WritePage(w, lang, true)
}

func (s *Server) saveRatings(w http.ResponseWriter, r *http.Request) error {
	var ratings simcheck.Ratings
	if err := decode(w, r, &ratings); err != nil {
		return err
	}
	if err := ratings.Validate(); err != nil {
		return badRequest{err}
	}
	return simcheck.SaveRatings(s.home, ratings)
}
