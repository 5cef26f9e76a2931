// Package dialogeval scores the logs of customer-service bots. Its API is in the packages pipeline, extract, embed and nli.
package dialogeval

import "embed"

// Rules holds the source of the code that decides a result, so that a run's fingerprint follows it with no version to raise.
//
//go:embed extract/*.go pipeline/*.go internal/fault internal/score/*.go internal/score/*/*.go internal/lang/*.go internal/lang/*/*.go
var Rules embed.FS
