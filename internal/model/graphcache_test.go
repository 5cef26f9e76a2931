package model

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestADamagedGraphIsBuiltAgain(t *testing.T) {
	nodes := bytes.Repeat([]byte("node "), 100)
	for name, damage := range map[string]func(saved []byte) []byte{
		"one bit":         func(saved []byte) []byte { saved[200] ^= 1; return saved },
		"cut":             func(saved []byte) []byte { return saved[:300] },
		"empty":           func([]byte) []byte { return nil },
		"no checksum":     func([]byte) []byte { return nodes },
		"another's graph": func([]byte) []byte { return slices.Concat(nodes, seal("b.graph", nodes)) },
	} {
		dir, builds := t.TempDir(), 0
		load := func() []byte {
			return cachedGraph([]string{dir}, "a.graph", func() []byte { builds++; return slices.Clone(nodes) })
		}
		whole := load()
		if !bytes.Equal(load(), whole) || builds != 1 {
			t.Fatalf("a whole graph was built %d times", builds)
		}
		if err := os.WriteFile(filepath.Join(dir, "a.graph"), damage(slices.Clone(whole)), 0o600); err != nil {
			t.Fatal(err)
		}
		if rebuilt, saved := load(), load(); !bytes.Equal(rebuilt, whole) || !bytes.Equal(saved, whole) || builds != 2 {
			t.Errorf("%s: built %d times, want twice", name, builds)
		}
	}
}
