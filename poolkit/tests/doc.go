// Package tests checks poolkit through its public API. It is a module of its
// own, so that the libraries and the Go version that the tests need never reach
// a program that imports poolkit.
package tests
