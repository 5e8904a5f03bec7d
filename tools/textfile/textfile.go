// Package textfile reads the files that users hand to the command line, and names places in them.
package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the bytes of a file of at most limit bytes. Its errors begin with the path.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Named(path, err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	info, err := file.Stat()
	if err != nil {
		return nil, Named(path, err)
	}
	tooLarge := fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, limit>>20)
	if info.Size() > limit {
		return nil, tooLarge
	}
	// A pipe has no size, so the limit is held while reading too.
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, Named(path, err)
	}
	if int64(content.Len()) > limit {
		return nil, tooLarge
	}
	return content.Bytes(), nil
}

// Named rewords an error of the file system as "path: cause".
func Named(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// UTF8 decodes text by its byte-order mark, and as UTF-8 where it has none.
func UTF8(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	return text, err
}

// Line is the number, from 1, of the line that the first offset bytes of a text end on.
func Line(text []byte, offset int64) int {
	before := text[:max(min(offset, int64(len(text)))-1, 0)]
	return 1 + max(bytes.Count(before, []byte("\n")), bytes.Count(before, []byte("\r")))
}

// CheckJSON reports the line at which a text stops being JSON.
func CheckJSON(name string, text []byte) error {
	if json.Valid(text) {
		return nil
	}
	err := json.Unmarshal(text, new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return fmt.Errorf("%s: the file is empty", name)
	case !ok:
		return fmt.Errorf("%s: %w", name, err)
	}
	return fmt.Errorf("%s:%d: not valid JSON: %w", name, Line(text, syntax.Offset), err)
}
