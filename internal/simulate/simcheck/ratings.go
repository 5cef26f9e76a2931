package simcheck

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/run/store"
)

// RatingsFile holds the ratings of the spot check in a run's folder. Nothing that rewrites the run touches it.
const RatingsFile = "ratings.json"

// The ratings. An empty one is none.
const (
	Believable   = "believable"
	Unsure       = "unsure"
	Unbelievable = "unbelievable"
)

// Rating is what a person made of one dialog of the spot check.
type Rating struct {
	SessionID  string    `json:"session_id"`
	SessionKey string    `json:"session_key"`
	Rating     string    `json:"rating"`
	Time       time.Time `json:"time,omitzero"`
}

// Ratings have at most one for a dialog, once merged.
type Ratings []Rating

type ratingsFile struct {
	FormatVersion int     `json:"format_version"`
	Ratings       Ratings `json:"ratings"`
}

// Validate names the first rating that is none of the known ones, or of no dialog.
func (r Ratings) Validate() error {
	for i, rating := range r {
		if !slices.Contains([]string{Believable, Unsure, Unbelievable, ""}, rating.Rating) {
			return fmt.Errorf("rating %d: unknown rating %q; want %s, %s or %s", i+1, rating.Rating, Believable, Unsure, Unbelievable)
		}
		if rating.SessionKey == "" {
			return fmt.Errorf("rating %d has no session_key", i+1)
		}
	}
	return nil
}

// with lays later ratings over r, but for those that are known to be older.
func (r Ratings) with(later Ratings) Ratings {
	newest := map[string]Rating{}
	for _, rating := range slices.Concat(r, later) {
		if rating.Rating != "" && (rating.Time.IsZero() || !rating.Time.Before(newest[rating.SessionKey].Time)) {
			newest[rating.SessionKey] = rating
		}
	}
	merged := slices.AppendSeq(Ratings{}, maps.Values(newest))
	slices.SortFunc(merged, func(a, b Rating) int { return cmp.Compare(a.SessionKey, b.SessionKey) })
	return merged
}

// LoadRatings reads the ratings that are saved in a run's folder, and then some files that the page exported.
func LoadRatings(dir string, files ...string) (Ratings, error) {
	saved := filepath.Join(dir, RatingsFile)
	if _, err := os.Stat(saved); !errors.Is(err, fs.ErrNotExist) {
		files = slices.Concat([]string{saved}, files)
	}
	all := Ratings{}
	for _, path := range files {
		var file ratingsFile
		if err := store.ReadJSON(path, &file); err != nil {
			return nil, err
		}
		if file.Ratings == nil {
			return nil, fmt.Errorf(`%s has no ratings; want what "Export ratings" in %s saves`, path, PageFile)
		}
		if err := file.Ratings.Validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = all.with(file.Ratings)
	}
	return all, nil
}

// SaveRatings adds ratings to those of a run. It never replaces a file that it cannot read.
func SaveRatings(dir string, ratings Ratings) error {
	path := filepath.Join(dir, RatingsFile)
	return atomicfile.Locked(path, func() error {
		saved, err := LoadRatings(dir)
		if err != nil {
			return err
		}
		return store.WriteJSON(path, ratingsFile{store.FormatVersion, saved.with(ratings)})
	})
}

// Rate gives each dialog of the spot check its rating.
func (r *Result) Rate(ratings Ratings) {
	for i := range r.SpotCheck {
		sample := &r.SpotCheck[i]
		sample.Rating, sample.Rated = "", time.Time{}
		if at := slices.IndexFunc(ratings, func(rating Rating) bool { return rating.SessionKey == sample.SessionKey }); at >= 0 {
			sample.Rating, sample.Rated = ratings[at].Rating, ratings[at].Time
		}
	}
}

func (r *Result) spotCheckText() string {
	counts := map[string]int{}
	for _, sample := range r.SpotCheck {
		counts[sample.Rating]++
	}
	if counts[""] == len(r.SpotCheck) {
		return ""
	}
	return fmt.Sprintf("spot check: %d of %d rated: %d believable, %d unsure, %d not believable\n",
		len(r.SpotCheck)-counts[""], len(r.SpotCheck), counts[Believable], counts[Unsure], counts[Unbelievable])
}
