package catalog

// Libraries is the built-in table.
var Libraries []Library
