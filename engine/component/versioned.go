package component

// Versioned is a component that an earlier version of the scene format would misread with some values.
type Versioned interface {
	// FormatVersion returns the first version that reads these values right.
	FormatVersion() int
}
