package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Run is one job's tables: a folder, or the folders of all its shards.
type Run struct {
	// Dir is the run's folder, or that of its first shard.
	Dir string
	// Manifest covers all the shards: its counts are their sums.
	Manifest Manifest

	folders []folder
}

type folder struct {
	dir      string
	manifest Manifest
	parts    map[Table][]string
}

// Open opens finished runs, in the order given. Folders that are the shards of
// one job become one Run. It refuses an unfinished run, a newer format, a
// folder that is named twice, and a job that lacks a shard or a part.
func Open(dirs ...string) ([]*Run, error) {
	var runs []*Run
	for i, dir := range dirs {
		m, err := readManifest(dir)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(dirs[:i], func(earlier string) bool { return sameFolder(earlier, dir) }) {
			return nil, fmt.Errorf("%s is named twice", dir)
		}
		run, err := OpenPending(dir, m)
		if err != nil {
			return nil, err
		}
		if job := slices.IndexFunc(runs, func(r *Run) bool { return sameJob(r.Manifest, m) }); job >= 0 {
			runs[job].folders = append(runs[job].folders, run.folders...)
		} else {
			runs = append(runs, run)
		}
	}
	for _, run := range runs {
		if err := run.joinShards(); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// OpenOne opens one finished folder, even if that is a single shard.
func OpenOne(dir string) (*Run, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	return OpenPending(dir, m)
}

// OpenPending opens a folder whose tables are whole, with the manifest that it is about to get.
func OpenPending(dir string, m Manifest) (*Run, error) {
	f := folder{dir: dir, manifest: m, parts: map[Table][]string{}}
	for _, table := range Tables {
		parts, err := PartFiles(dir, table)
		if err != nil {
			return nil, err
		}
		if len(parts) != m.Parts[table] {
			return nil, fmt.Errorf("%s has %d part files, and the run wrote %d; restore the folder or score again with --overwrite",
				filepath.Join(dir, string(table)), len(parts), m.Parts[table])
		}
		f.parts[table] = parts
	}
	return &Run{Dir: dir, Manifest: m, folders: []folder{f}}, nil
}

// PartFiles lists a table's files in order. Spark's names fit the pattern too.
func PartFiles(dir string, table Table) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(dir, string(table)))
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	var parts []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, "part-") && strings.HasSuffix(name, ".parquet") {
			parts = append(parts, filepath.Join(dir, string(table), name))
		}
	}
	return parts, nil
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func sameJob(a, b Manifest) bool {
	return a.Shard != nil && b.Shard != nil && a.Shard.Count == b.Shard.Count && a.Digest == b.Digest
}

func (r *Run) joinShards() error {
	if r.Manifest.Shard == nil {
		return nil
	}
	slices.SortStableFunc(r.folders, func(a, b folder) int { return a.manifest.Shard.Index - b.manifest.Shard.Index })
	first := r.folders[0]
	joined, next := first.manifest, 0
	joined.Shard, joined.Counts, joined.Parts = nil, Counts{}, map[Table]int{}
	for i, f := range r.folders {
		m := f.manifest
		if m.Fingerprint != joined.Fingerprint || m.Masked != joined.Masked {
			return fmt.Errorf("%s and %s are shards of one log, but were scored with different configs, models or engines", first.dir, f.dir)
		}
		if i > 0 && *m.Shard == *r.folders[i-1].manifest.Shard {
			return fmt.Errorf("%s and %s are both shard %s", r.folders[i-1].dir, f.dir, m.Shard)
		}
		if m.Shard.Index == next {
			next++
		}
		joined.Counts = joined.Counts.Plus(m.Counts)
		for table, parts := range m.Parts {
			joined.Parts[table] += parts
		}
	}
	if shard := first.manifest.Shard; next < shard.Count {
		return fmt.Errorf("%s is shard %s, and shard %s of the same logs is missing; name the folder of every shard", first.dir, shard, Shard{next, shard.Count})
	}
	r.Dir, r.Manifest = first.dir, joined
	return nil
}
