package fault

// Family is one name for the three kinds of false statement, which share a model and are easily taken for each other.
// Any other fault is a family of its own.
func Family(name string) string {
	if name == Unsupported || name == PhantomAction {
		return Contradiction
	}
	return name
}

// Untrue says whether a fault is a false statement, which lowers consistency. The others lower coherence.
func Untrue(name string) bool { return Family(name) == Contradiction }
