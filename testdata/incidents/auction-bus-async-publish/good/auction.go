// Package auction announces bids as they arrive.
package auction

import (
	"bufio"
	"net"

	"example.com/incidents/auction-bus-async-publish/good/bus"
)

// Run reads one bid a line and tells the board and the ledger.
func Run(conn net.Conn, board, ledger func(string)) error {
	var bids bus.Topic[string]
	bids.Listen(board)
	bids.Listen(ledger)
	lines := bufio.NewScanner(conn)
	for lines.Scan() {
		bids.Publish(lines.Text())
	}
	return lines.Err()
}
