package fetch

import (
	"archive/zip"
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"dialogeval/internal/atomicfile"
)

// RuntimeVersion is the release of ONNX Runtime that is fetched.
const RuntimeVersion = "1.32.0"

// runtimeBuild is the makers' build for one platform: their wheel, and the library within it.
type runtimeBuild struct {
	wheelPlatform  string
	wheel, library File
}

func newRuntimeBuild(wheelPlatform string, wheelSize int64, wheelSHA256 string, library File) runtimeBuild {
	name := fmt.Sprintf("onnxruntime-%s-cp311-cp311-%s.whl", RuntimeVersion, wheelPlatform)
	return runtimeBuild{wheelPlatform, File{Path: name, Size: wheelSize, SHA256: wheelSHA256}, library}
}

const platform = runtime.GOOS + "/" + runtime.GOARCH

var runtimeBuilds = map[string]runtimeBuild{
	"linux/amd64": newRuntimeBuild("manylinux_2_28_x86_64", 27773237, "5a34fc4dfeb5a7b4a74c95dcba1e773d722abda720b474edf1b0c419dc6d163d",
		File{Path: "libonnxruntime.so." + RuntimeVersion, Size: 34824680, CRC32: 0x6bf02b7c}),
	"linux/arm64": newRuntimeBuild("manylinux_2_28_aarch64", 23195070, "2303372a85299b6757b0e11e1cbf13e410ddf7e10c37f4b37e99d1c90e7daf7c",
		File{Path: "libonnxruntime.so." + RuntimeVersion, Size: 27165936, CRC32: 0x7ab58f20}),
	"darwin/arm64": newRuntimeBuild("macosx_14_0_arm64", 22506162, "366b9e53d07812cc5c92822cecf7563b76a8a0f32ba3bb8dd232a206ac3bcb6c",
		File{Path: "libonnxruntime." + RuntimeVersion + ".dylib", Size: 35272344, CRC32: 0xd33dd29b}),
	"windows/amd64": newRuntimeBuild("win_amd64", 16695880, "d7e0c45cc5f456ad7805e6dd256a7662736cda9c2fd17becae194eb3c2f6df72",
		File{Path: "onnxruntime.dll", Size: 22668640, CRC32: 0x752ae7fd}),
}

// wheelFolder is PyPI's predictable address for a project's wheels.
var wheelFolder = "https://files.pythonhosted.org/packages/cp311/o/onnxruntime/"

// Runtime gives the path of the ONNX Runtime library, whole. It looks beside the binary,
// in the store and, offline, in the user's cache. Failing those it downloads it into the store.
func (s Store) Runtime(ctx context.Context) (string, error) {
	build, ok := runtimeBuilds[platform]
	if !ok {
		return "", fmt.Errorf("ONNX Runtime %s has no build for %s; name a library with --runtime, or use --engine hugot", RuntimeVersion, platform)
	}
	if binary, err := os.Executable(); err == nil {
		if beside := filepath.Join(filepath.Dir(binary), build.library.Path); exists(beside) {
			return beside, CheckOwnRuntime(beside)
		}
	}
	root, err := s.Root()
	if err != nil {
		return "", err
	}
	within := filepath.Join("onnxruntime-"+RuntimeVersion, runtime.GOOS+"-"+runtime.GOARCH, build.library.Path)
	target := filepath.Join(root, within)
	if cache, err := CacheDir(); err == nil && s.offlineBy() != "" && !exists(target) && exists(filepath.Join(cache, within)) {
		s.Dir, target = "", filepath.Join(cache, within)
	}
	err = s.ensure(ctx, target, build.library, func() error {
		if err := s.saveRuntime(ctx, build, target); err != nil {
			return fmt.Errorf("fetching ONNX Runtime (or name the library with --runtime): %w", err)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return filepath.Abs(target)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// CheckOwnRuntime checks a library that the user supplies. One of the pinned build's size must be that build.
// Any other must not be cut short, since the Linux loader maps such a file and the process dies of SIGBUS.
func CheckOwnRuntime(path string) error {
	content, err := os.Open(path)
	if err != nil {
		return nil //nolint:nilerr // the loader searches its own folders for a bare name, and reports what it cannot open
	}
	defer func() { _ = content.Close() }()
	if build, ok := runtimeBuilds[platform]; ok && sizeOf(path) == build.library.Size {
		return build.library.check(path)
	}
	if runtime.GOOS != "linux" {
		return nil
	}
	library, err := elf.NewFile(content)
	if err != nil {
		return fmt.Errorf("%s is %w, or no shared library: %w", path, ErrDamaged, err)
	}
	for _, segment := range library.Progs {
		if segment.Off+segment.Filesz > uint64(sizeOf(path)) {
			return fmt.Errorf("%s is %w: it ends in the middle of a segment", path, ErrDamaged)
		}
	}
	return nil
}

func (s Store) saveRuntime(ctx context.Context, build runtimeBuild, target string) error {
	wheel := filepath.Join(filepath.Dir(target), build.wheel.Path)
	defer func() { _ = os.Remove(wheel) }()
	if pipErr := s.pipDownload(ctx, build, wheel); pipErr != nil {
		_ = os.Remove(wheel)
		if err := s.save(ctx, download{url: wheelFolder + build.wheel.Path, label: build.wheel.Path, file: build.wheel}, wheel); err != nil {
			return errors.Join(ctx.Err(), pipErr, err)
		}
	}
	archive, err := zip.OpenReader(wheel)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	library, err := fs.ReadFile(archive, "onnxruntime/capi/"+build.library.Path)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(target, library); err != nil {
		return err
	}
	return os.Chmod(target, 0o755)
}

// pipDownload uses pip, which follows a company's mirror.
func (s Store) pipDownload(ctx context.Context, build runtimeBuild, wheel string) error {
	if s.OnDownload != nil {
		s.OnDownload(build.wheel.Path, 0, -1)
	}
	python := "python3"
	if runtime.GOOS == "windows" {
		python = "python"
	}
	// The Python version only picks one wheel, whose hash is pinned; the library does not use Python.
	pip := exec.CommandContext(ctx, python, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:",
		"--python-version", "3.11", "--platform", build.wheelPlatform, "onnxruntime=="+RuntimeVersion)
	pip.Dir = filepath.Dir(wheel) // python -m would import a pip.py from the working folder
	if output, err := pip.CombinedOutput(); err != nil {
		return fmt.Errorf("pip download: %w: %s", err, bytes.TrimSpace(output))
	}
	if err := build.wheel.checkSHA256(wheel); err != nil {
		return fmt.Errorf("pip download: %w", err)
	}
	if s.OnDownload != nil {
		s.OnDownload(build.wheel.Path, build.wheel.Size, build.wheel.Size)
	}
	return nil
}
