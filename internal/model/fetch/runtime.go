package fetch

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"dialogeval/internal/atomicfile"
)

// RuntimeVersion is the release of ONNX Runtime that is fetched.
const RuntimeVersion = "1.32.0"

// runtimeBuild names the makers' build for one platform, in their wheel and in their GitHub release.
type runtimeBuild struct {
	library       string
	wheelPlatform string
	wheelSHA256   string
	release       string
}

var runtimeBuilds = map[string]runtimeBuild{
	"linux/amd64":   {"libonnxruntime.so." + RuntimeVersion, "manylinux_2_28_x86_64", "5a34fc4dfeb5a7b4a74c95dcba1e773d722abda720b474edf1b0c419dc6d163d", "linux-x64-" + RuntimeVersion + ".tgz"},
	"linux/arm64":   {"libonnxruntime.so." + RuntimeVersion, "manylinux_2_28_aarch64", "2303372a85299b6757b0e11e1cbf13e410ddf7e10c37f4b37e99d1c90e7daf7c", "linux-aarch64-" + RuntimeVersion + ".tgz"},
	"darwin/arm64":  {"libonnxruntime." + RuntimeVersion + ".dylib", "macosx_14_0_arm64", "366b9e53d07812cc5c92822cecf7563b76a8a0f32ba3bb8dd232a206ac3bcb6c", "osx-arm64-" + RuntimeVersion + ".tgz"},
	"windows/amd64": {"onnxruntime.dll", "win_amd64", "d7e0c45cc5f456ad7805e6dd256a7662736cda9c2fd17becae194eb3c2f6df72", "win-x64-" + RuntimeVersion + ".zip"},
}

var runtimeReleases = "https://github.com/microsoft/onnxruntime/releases/download"

// Runtime gives the path of the ONNX Runtime library. It looks beside the binary,
// in the store and in the user's cache, and failing those downloads it into the store.
func (s Store) Runtime(ctx context.Context) (string, error) {
	platform := runtime.GOOS + "/" + runtime.GOARCH
	build, ok := runtimeBuilds[platform]
	if !ok {
		return "", fmt.Errorf("ONNX Runtime %s has no build for %s; name a library with --runtime, or use --engine hugot", RuntimeVersion, platform)
	}
	root, err := s.Root()
	if err != nil {
		return "", err
	}
	within := filepath.Join("onnxruntime-"+RuntimeVersion, runtime.GOOS+"-"+runtime.GOARCH, build.library)
	target := filepath.Join(root, within)
	var places []string
	if binary, err := os.Executable(); err == nil {
		places = append(places, filepath.Join(filepath.Dir(binary), build.library))
	}
	places = append(places, target)
	if cache, err := CacheDir(); err == nil && s.Offline {
		places = append(places, filepath.Join(cache, within))
	}
	for _, place := range places {
		if _, err := os.Stat(place); err == nil {
			return filepath.Abs(place)
		}
	}
	if s.Offline {
		return "", missingOffline(target)
	}
	if err := s.saveRuntime(ctx, build, target); err != nil {
		return "", fmt.Errorf("fetching ONNX Runtime (or name the library with --runtime): %w", err)
	}
	return filepath.Abs(target)
}

func (s Store) saveRuntime(ctx context.Context, build runtimeBuild, target string) error {
	library, pipErr := s.fromWheel(ctx, build)
	if pipErr != nil {
		var err error
		if library, err = s.fromRelease(ctx, build); err != nil {
			return errors.Join(ctx.Err(), pipErr, err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(target, library); err != nil {
		return err
	}
	return os.Chmod(target, 0o755)
}

// fromWheel uses pip, which follows a company's mirror.
func (s Store) fromWheel(ctx context.Context, build runtimeBuild) ([]byte, error) {
	dir, err := os.MkdirTemp("", "dialogeval-runtime")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	wheelName := fmt.Sprintf("onnxruntime-%s-cp311-cp311-%s.whl", RuntimeVersion, build.wheelPlatform)
	if s.OnDownload != nil {
		s.OnDownload(wheelName, 0, -1)
	}
	python := "python3"
	if runtime.GOOS == "windows" {
		python = "python"
	}
	// The Python version only picks one wheel, whose hash is pinned; the library does not use Python.
	pip := exec.CommandContext(ctx, python, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:",
		"--python-version", "3.11", "--platform", build.wheelPlatform, "--dest", dir, "onnxruntime=="+RuntimeVersion)
	pip.Dir = dir // python -m would import a pip.py from the working folder
	if output, err := pip.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("pip download: %w: %s", err, bytes.TrimSpace(output))
	}
	wheel, err := os.ReadFile(filepath.Join(dir, wheelName))
	if err != nil {
		return nil, err
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(wheel)); got != build.wheelSHA256 {
		return nil, fmt.Errorf("%s: its SHA-256 is %s, not %s", wheelName, got, build.wheelSHA256)
	}
	if s.OnDownload != nil {
		s.OnDownload(wheelName, int64(len(wheel)), int64(len(wheel)))
	}
	return unzip(wheel, "onnxruntime/capi/"+build.library)
}

func (s Store) fromRelease(ctx context.Context, build runtimeBuild) ([]byte, error) {
	name := "onnxruntime-" + build.release
	var archive bytes.Buffer
	if err := s.get(ctx, runtimeReleases+"/v"+RuntimeVersion+"/"+name, name, &archive); err != nil {
		return nil, err
	}
	member := strings.TrimSuffix(name, path.Ext(name)) + "/lib/" + build.library
	if path.Ext(name) == ".zip" {
		return unzip(archive.Bytes(), member)
	}
	unpacked, err := gzip.NewReader(&archive)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for files := tar.NewReader(unpacked); ; {
		header, err := files.Next()
		if err != nil {
			return nil, fmt.Errorf("%s: looking for %s: %w", name, member, err)
		}
		if path.Clean(header.Name) == member {
			return io.ReadAll(files)
		}
	}
}

func unzip(archive []byte, member string) ([]byte, error) {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, err
	}
	return fs.ReadFile(files, member)
}
