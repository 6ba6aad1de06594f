package granary

import (
	"encoding/binary"
	"hash/crc32"
)

func Root(blocks [][]byte) uint32 {
	if len(blocks) == 0 {
		return 0
	}
	return sum(blocks, 4)
}

func sum(blocks [][]byte, forks int) uint32 {
	if len(blocks) == 1 {
		return crc32.ChecksumIEEE(blocks[0])
	}
	mid := len(blocks) / 2
	if forks == 0 {
		return pair(sum(blocks[:mid], 0), sum(blocks[mid:], 0))
	}
	left := make(chan uint32, 1)
	go func() { left <- sum(blocks[:mid], forks-1) }()
	right := sum(blocks[mid:], forks-1)
	return pair(<-left, right)
}

func pair(a, b uint32) uint32 {
	buf := binary.BigEndian.AppendUint32(nil, a)
	return crc32.ChecksumIEEE(binary.BigEndian.AppendUint32(buf, b))
}
