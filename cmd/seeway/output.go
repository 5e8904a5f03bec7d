package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"seeway/tools/textfile"
)

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// table is lines whose cells, which end in tabs, are printed in columns.
type table struct{ text strings.Builder }

func (t *table) line(format string, args ...any) { fmt.Fprintf(&t.text, format+"\n", args...) }

func (t *table) print() error {
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(columns, t.text.String()); err != nil {
		return err
	}
	return columns.Flush()
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func savePNG(path string, picture image.Image) error {
	return save(path, func(w io.Writer) error { return png.Encode(w, picture) })
}

func saveGIF(path string, animation *gif.GIF) error {
	return save(path, func(w io.Writer) error { return gif.EncodeAll(w, animation) })
}

func save(path string, encode func(io.Writer) error) error {
	var content bytes.Buffer
	err := encode(&content)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = os.WriteFile(path, content.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write %w", textfile.Named(path, err))
	}
	return nil
}

// checkNotInput keeps a slip of the shell's completion from replacing the user's file with a picture.
func checkNotInput(flag, output, input string) error {
	out, outErr := os.Stat(output)
	in, inErr := os.Stat(input)
	if outErr == nil && inErr == nil && os.SameFile(out, in) {
		return fmt.Errorf("%s would overwrite %s; give another name", flag, input)
	}
	return nil
}
