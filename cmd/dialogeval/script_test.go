package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"dialogeval/internal/modeltest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"dialogeval": main})
}

// TestScript runs each file of testdata/script with the real models. $ROOT is the checkout.
func TestScript(t *testing.T) {
	modeltest.Need(t)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// These lead to the user's cache, where the models are.
			for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
				env.Setenv(name, os.Getenv(name))
			}
			env.Setenv("CHAT_URL", os.Getenv("DIALOGEVAL_TEST_CHAT_URL"))
			env.Setenv("ROOT", modeltest.Root())
			env.Values[testKey{}] = env.T()
			return nil
		},
		Condition: condition,
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await, "confirm": confirm, "shared": shared},
	})
}

// condition gives scripts [pyarrow], which says that python3 has pyarrow and duckdb. CI must have them.
// [chatserver] says that .ci/with-chat-server has started one, at $CHAT_URL.
func condition(name string) (bool, error) {
	if name == "chatserver" {
		return os.Getenv("DIALOGEVAL_TEST_CHAT_URL") != "", nil
	}
	if name != "pyarrow" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	err := exec.Command("python3", "-c", "import pyarrow, duckdb").Run()
	if err != nil && os.Getenv("CI") != "" {
		return false, fmt.Errorf("python3 lacks pyarrow or duckdb: %w", err)
	}
	return err == nil, nil
}

// exits CODE PROGRAM ARG... is exec, for a program that must end with that exit code.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// shared NAME PATH sets a variable to a path among the data that may lie beside the checkout, and skips the script without it.
func shared(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: shared NAME PATH")
	}
	ts.Setenv(args[0], modeltest.Shared(ts.Value(testKey{}).(testing.TB), args[1]))
}

// testKey finds a script's own test among its values.
type testKey struct{}

// await FILE waits for a program in the background to make the file.
func await(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: await FILE")
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s never appeared", args[0])
}
