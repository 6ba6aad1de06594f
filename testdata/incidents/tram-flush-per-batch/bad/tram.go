// Package tram uploads position reports in blocks.
package tram

const blockSize = 64 << 10

// Uploader gathers reports.
type Uploader struct {
	ship  func([]byte)
	block []byte
}

// New returns an Uploader that sends blocks through ship.
func New(ship func([]byte)) *Uploader {
	u := &Uploader{ship: ship}
	return u
}

// Consume uploads reports until the channel closes.
func (u *Uploader) Consume(reports <-chan []byte) {
	for r := range reports {
		u.block = append(u.block, r...)
		if len(u.block) >= blockSize {
			u.rotate()
		}
	}
	u.ship(u.block)
}

func (u *Uploader) rotate() {
	full := u.block
	u.block = make([]byte, 0, blockSize)
	go u.ship(full) // fault: unboundedgo
}
