// Package census geocodes the addresses on returned forms.
package census

import (
	"encoding/json"
	"io"

	"example.com/incidents/census-limit-is-length/good/par"
)

// Point is a place on the map.
type Point struct{ Lat, Lon float64 }

// Locate returns the place of each address in the upload.
func Locate(upload io.Reader, geocode func(string) (Point, error)) ([]Point, error) {
	var addresses []string
	if err := json.NewDecoder(upload).Decode(&addresses); err != nil {
		return nil, err
	}
	return par.Map(addresses, geocode)
}
