package fetch

import (
	"archive/zip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// pretendRuntime pins a small wheel for this platform, takes pip away, and gives the wheel.
func pretendRuntime(t *testing.T) string {
	var wheel strings.Builder
	archive := zip.NewWriter(&wheel)
	member, err := archive.Create("onnxruntime/capi/library")
	must(t, err)
	_, err = member.Write([]byte(content))
	must(t, err)
	must(t, archive.Close())

	builds, folder := runtimeBuilds, wheelFolder
	t.Cleanup(func() { runtimeBuilds, wheelFolder = builds, folder })
	runtimeBuilds = map[string]runtimeBuild{platform: {"any", pin("runtime.whl", wheel.String()), pin("library", content)}}
	t.Setenv("PATH", t.TempDir())
	return wheel.String()
}

func TestWithoutPipThePinnedWheelIsDownloaded(t *testing.T) {
	wheel := pretendRuntime(t)
	hub := serve(t, sends(strings.ToUpper(wheel)), sends(wheel))
	wheelFolder = hub.url + "/"
	t.Setenv("HF_TOKEN", "made-up")
	_, err := Store{}.Runtime(t.Context())
	wantError(t, err, "SHA-256")

	for range 2 {
		path, err := Store{}.Runtime(t.Context())
		if got, _ := os.ReadFile(path); err != nil || string(got) != content {
			t.Fatalf("got %q, %v", got, err)
		}
		place(t, path, content[:5])
		_, err = Store{Dir: t.TempDir(), Offline: true}.Runtime(t.Context())
		wantError(t, err, path+" is damaged")
	}
	if sent := strings.Join(hub.headers("Authorization"), ""); sent != "" {
		t.Errorf("sent %q with a wheel's request", sent)
	}
}

func TestAUsersOwnRuntimeIsChecked(t *testing.T) {
	pretendRuntime(t)
	path := filepath.Join(t.TempDir(), "library")
	place(t, path, strings.ToUpper(content))
	wantError(t, CheckOwnRuntime(path), "is damaged")

	if runtime.GOOS != "linux" {
		t.Skip("other loaders refuse a cut library themselves")
	}
	binary, err := os.Executable()
	must(t, err)
	must(t, CheckOwnRuntime(binary))
	whole, err := os.ReadFile(binary)
	must(t, err)
	place(t, path, string(whole[:len(whole)/3]))
	wantError(t, CheckOwnRuntime(path), "is damaged")
}
