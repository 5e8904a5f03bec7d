package model

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// view returns the bytes of a buffer view, and its stride.
func (d *document) view(index int, place string) (data []byte, stride int, err error) {
	view, err := lookUp(d.BufferViews, "buffer views", index, place)
	if err != nil {
		return nil, 0, err
	}
	place = fmt.Sprintf("bufferViews[%d]", index)
	buffer, err := lookUp(d.Buffers, "buffers", view.Buffer, place+".buffer")
	if err != nil {
		return nil, 0, err
	}
	inChunk := view.Buffer == 0 && buffer.URI == "" && d.binaryChunk != nil
	for _, extension := range meshopt {
		// A file may hold a plain copy for readers without the extension.
		if view.Extensions[extension] != nil && buffer.URI == "" && !inChunk {
			return nil, 0, errCompressed(place, extension)
		}
	}
	if inChunk {
		buffer.Data = d.binaryChunk
	}
	if buffer.Data == nil {
		if buffer.Data, err = d.fetch(buffer.URI); err != nil {
			return nil, 0, fmt.Errorf("buffers[%d].uri: %w", view.Buffer, err)
		}
	}
	if len(buffer.Data) < buffer.ByteLength {
		source := "its data"
		if buffer.URI != "" && !strings.HasPrefix(buffer.URI, "data:") {
			source = fmt.Sprintf("%.100q", buffer.URI)
		}
		return nil, 0, fmt.Errorf("buffers[%d]: %s is cut short at byte %d of %d", view.Buffer, source, len(buffer.Data), buffer.ByteLength)
	}
	if size := len(buffer.Data); view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteLength > size-view.ByteOffset {
		return nil, 0, fmt.Errorf("%s takes %d bytes from byte %d, and its buffer has %d", place, view.ByteLength, view.ByteOffset, size)
	}
	return buffer.Data[view.ByteOffset:][:view.ByteLength], view.ByteStride, nil
}

func (d *document) fetch(uri string) ([]byte, error) {
	if uri == "" {
		return nil, errors.New("it is missing, and the buffer is not a GLB's binary chunk")
	}
	if strings.Contains(uri, "://") {
		return nil, fmt.Errorf("%.100q is not a file beside the level; save it there and give its name", uri)
	}
	// Exporters that do not escape a name leave any % in it as it is.
	if unescaped, err := url.PathUnescape(uri); err == nil {
		uri = unescaped
	}
	if !strings.HasPrefix(uri, "data:") {
		if strings.ContainsAny(uri, "\r\n") {
			return nil, fmt.Errorf("%.100q holds a line break", uri)
		}
		return d.readSideFile(uri)
	}
	kind, data, _ := strings.Cut(uri, ",")
	if !strings.HasSuffix(kind, ";base64") {
		return []byte(data), nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "=\r\n"))
}
