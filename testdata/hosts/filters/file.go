//nolint:poolvet
package filters

func NolintFile() { go println() }
