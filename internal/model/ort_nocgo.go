//go:build !cgo

package model

import (
	"context"
	"errors"
)

const hasORT = false

func (Host) openORT(context.Context, string, Spec, Variant) (engine, error) {
	return nil, errors.New("the ort engine needs a build with cgo")
}
