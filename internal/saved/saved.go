// Package saved frames the bytes of a saved game: four letters for their kind, a format version, the
// body, and a CRC-32C of all that. Numbers are little-endian. The frame is the same in every release.
package saved

import (
	"encoding/binary"
	"hash/crc32"

	"seeway/internal/fault"
)

// MaxBytes is the most that one load takes.
const MaxBytes = 1 << 30

// Overhead is what the frame adds to a body, in bytes.
const Overhead = headerSize + checksumSize

const (
	magicSize    = 4
	headerSize   = magicSize + 4 + 4 // The magic, the version and the size of the body.
	checksumSize = 4
)

// Format is one kind of saved bytes.
type Format struct {
	Name    string // For messages: "crowd".
	Magic   string // Four letters.
	Version uint32 // The one that this release writes, from 1.
}

// Begin appends the start of a frame to an empty slice. The caller appends the body, and then calls Seal.
func (f Format) Begin(empty []byte) []byte {
	bytes := binary.LittleEndian.AppendUint32(append(empty, f.Magic...), f.Version)
	return binary.LittleEndian.AppendUint32(bytes, 0)
}

// Append appends numbers, or structs or slices of them, with no padding.
func Append(bytes []byte, value any) []byte {
	bytes, _ = binary.Append(bytes, binary.LittleEndian, value) // Only a type with no fixed size fails.
	return bytes
}

// Seal ends the frame that Begin started.
func Seal(bytes []byte) []byte {
	binary.LittleEndian.PutUint32(bytes[headerSize-4:], uint32(len(bytes)-headerSize))
	return binary.LittleEndian.AppendUint32(bytes, checksum(bytes))
}

// Open checks a frame, and returns its body and its version, which is from 1 to f.Version.
func (f Format) Open(bytes []byte) (body []byte, version uint32, err error) {
	if err := fault.CheckCount("bytes.count", len(bytes), MaxBytes); err != nil {
		return nil, 0, err
	}
	if len(bytes) < Overhead || string(bytes[:magicSize]) != f.Magic {
		return nil, 0, fault.New(fault.ErrFormat, "these %d bytes are not a saved %s, which starts with %q and has at least %d",
			len(bytes), f.Name, f.Magic, Overhead)
	}
	version = binary.LittleEndian.Uint32(bytes[magicSize:])
	size := int64(binary.LittleEndian.Uint32(bytes[headerSize-4:])) + Overhead
	end := len(bytes) - checksumSize
	switch {
	case size != int64(len(bytes)):
		return nil, 0, f.Damaged("it had %d bytes when it was saved, and has %d", size, len(bytes))
	case checksum(bytes[:end]) != binary.LittleEndian.Uint32(bytes[end:]):
		return nil, 0, f.Damaged("its checksum does not match")
	case version == 0 || version > f.Version:
		return nil, 0, fault.New(fault.ErrFormat, "the saved %s has format version %d, and this release of Seeway reads up to %d",
			f.Name, version, f.Version)
	}
	return bytes[headerSize:end], version, nil
}

// Damaged reports bytes that no release writes.
func (f Format) Damaged(format string, args ...any) error {
	return fault.New(fault.ErrFormat, "the saved "+f.Name+" is damaged: "+format, args...)
}

func checksum(bytes []byte) uint32 {
	return crc32.Checksum(bytes, crc32.MakeTable(crc32.Castagnoli))
}
