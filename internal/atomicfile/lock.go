package atomicfile

import (
	"errors"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Locked runs update while no other process does for the same path, so that none writes over what another has just added.
func Locked(path string, update func() error) error {
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	return errors.Join(update(), lock.Unlock())
}
