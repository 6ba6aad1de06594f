// Package tram uploads position reports in blocks.
package tram

const blockSize = 64 << 10

// Uploader gathers reports.
type Uploader struct {
	ship  func([]byte)
	block []byte
	spare chan []byte
}

// New returns an Uploader that sends blocks through ship.
func New(ship func([]byte)) *Uploader {
	u := &Uploader{ship: ship}
	u.spare = make(chan []byte, 3)
	for range cap(u.spare) {
		u.spare <- make([]byte, 0, blockSize)
	}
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
	u.block = <-u.spare
	go func() {
		u.ship(full)
		u.spare <- full[:0]
	}()
}
