// Package rank holds the statistics of order that more than one command reports.
package rank

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Of counts from 1, and gives tied values their mean rank.
func Of(values []float64) []float64 {
	sorted, order := slices.Clone(values), make([]int, len(values))
	floats.Argsort(sorted, order)
	rank := make([]float64, len(values))
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end] == sorted[start] {
			end++
		}
		for _, i := range order[start:end] {
			rank[i] = float64(start+end+1) / 2
		}
	}
	return rank
}

// AUC is the chance that a value of positives lies above one of negatives. A tie counts half. It is NaN if either is empty.
func AUC(positives, negatives []float64) float64 {
	n := float64(len(positives))
	sum := floats.Sum(Of(slices.Concat(positives, negatives))[:len(positives)])
	return (sum - n*(n+1)/2) / (n * float64(len(negatives)))
}
