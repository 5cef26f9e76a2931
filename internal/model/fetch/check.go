package fetch

import (
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"sync"
)

// ErrDamaged is wrapped by the error for a file that is not as it was published.
var ErrDamaged = errors.New("damaged")

// checked holds the fs.FileInfo of each path that this process has found whole, since several encoders share one file.
var checked sync.Map

// check reads all of the file: a size and a time stay the same through most damage.
func (f File) check(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() != f.Size {
		return fmt.Errorf("%s is %w: it has %d bytes, not %d", path, ErrDamaged, info.Size(), f.Size)
	}
	if known, ok := checked.Load(path); ok && isUnchanged(known.(fs.FileInfo), info) {
		return nil
	}
	sum := crc32.NewIEEE()
	if err := hashFile(sum, path); err != nil {
		return err
	}
	if sum.Sum32() != f.CRC32 {
		return fmt.Errorf("%s is %w: its CRC-32 is %08x, not %08x", path, ErrDamaged, sum.Sum32(), f.CRC32)
	}
	checked.Store(path, info)
	return nil
}

func isUnchanged(before, now fs.FileInfo) bool {
	return os.SameFile(before, now) && before.ModTime().Equal(now.ModTime())
}

func hashFile(sum hash.Hash, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(sum, file)
	return err
}
