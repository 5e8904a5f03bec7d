package main

import (
	"bytes"
	"encoding/json"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// The tests run this binary again as the command, to see its real output and status.
const asCommand = "SEEWAY_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	m.Run()
}

// folder is a temporary working folder that holds wall.obj.
type folder struct {
	*testing.T
	path string
}

func newFolder(t *testing.T) folder {
	t.Parallel()
	f := folder{t, t.TempDir()}
	f.check(os.CopyFS(f.path, os.DirFS("testdata")))
	return f
}

func (f folder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) write(name, text string) {
	f.check(os.WriteFile(filepath.Join(f.path, name), []byte(text), 0o666))
}

func (f folder) read(name string) *bytes.Reader {
	f.Helper()
	content, err := os.ReadFile(filepath.Join(f.path, name))
	f.check(err)
	return bytes.NewReader(content)
}

func (f folder) run(args ...string) (stdout, stderr string, status int) {
	self, err := os.Executable()
	f.check(err)
	var out, errs strings.Builder
	command := exec.CommandContext(f.Context(), self, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = f.path, append(os.Environ(), asCommand+"=1"), &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		f.Fatal(err)
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

// succeed runs a command that must leave standard error, which is no terminal here, empty.
func (f folder) succeed(args ...string) string {
	f.Helper()
	stdout, stderr, status := f.run(args...)
	if status != 0 || stderr != "" {
		f.Fatalf("%v: status %d, %q", args, status, stderr)
	}
	return stdout
}

func (f folder) decode(result any, args ...string) {
	f.Helper()
	f.check(json.Unmarshal([]byte(f.succeed(append(args, "--json")...)), result))
}

func TestTheDemoShowsWhereOneRayMisleads(t *testing.T) {
	f := newFolder(t)
	output := f.succeed("demo", "--out", "new/folder")
	percents := map[string]int{}
	for _, row := range regexp.MustCompile(`(?m)^(\w+) +([A-D]) .* (\d+)% +(\w+)$`).FindAllStringSubmatch(output, -1) {
		percents[row[1]+" "+row[2]+" "+row[4]], _ = strconv.Atoi(row[3])
	}
	// By similar triangles, the post hides a third of the player and the gap shows a sixth.
	for row, want := range map[string][2]int{
		"standing A seen": {35, 50}, "crouching A hidden": {0, 5}, "standing B hidden": {60, 72},
		"standing C seen": {12, 20}, "standing D hidden": {15, 25}, "crouching D hidden": {0, 0},
	} {
		if got, found := percents[row]; !found || got < want[0] || got > want[1] {
			t.Errorf("%s must be within %v in\n%s", row, want, output)
		}
	}
	// The dark gap gives a glimpse, and the lit one gives the player away.
	var story []string
	for _, row := range regexp.MustCompile(`(?m)^[\d.]+ s +(\w+)`).FindAllStringSubmatch(output, -1) {
		story = append(story, row[1])
	}
	if got := strings.Join(story, " "); got != "glimpsed lost glimpsed noticed lost forgotten" {
		t.Errorf("the guard has %s", got)
	}
	for _, word := range []string{"backend", " ms of one thread for 56 guards", "sight.png", "awareness.png", "crowd.gif", "arrived: all"} {
		if !strings.Contains(output, word) {
			t.Errorf("no %q in\n%s", word, output)
		}
	}
	_, err := png.Decode(f.read("new/folder/sight.png"))
	f.check(err)
	_, err = png.Decode(f.read("new/folder/awareness.png"))
	f.check(err)
	_, err = gif.DecodeAll(f.read("new/folder/crowd.gif"))
	f.check(err)
}

func TestInfoNamesTheAdapterAndTheVectorPath(t *testing.T) {
	f := newFolder(t)
	for _, backend := range []string{"cpu", "gpu"} {
		var info map[string]string
		f.decode(&info, "info", "--backend", backend)
		if info["backend"] != backend || strings.HasPrefix(info["adapter"], "none") != (backend == "cpu") || info["vector_path"] == "" {
			t.Errorf("got %v", info)
		}
	}
	if output := f.succeed("info"); !regexp.MustCompile(`adapter +\S.*\nvector path +\w+`).MatchString(output) {
		t.Errorf("got %q", output)
	}
}

func TestNoArgumentsShowTheCommands(t *testing.T) {
	if output := newFolder(t).succeed(); !regexp.MustCompile(`(?s)demo.*see.*exposure.*crowd.*info`).MatchString(output) {
		t.Errorf("got %q", output)
	}
}

func TestAFailureIsOneLineAndAStatus(t *testing.T) {
	f := newFolder(t)
	f.write("bad.obj", "v 0 0 0\nf 1 1 9\n")
	f.write("cut.glb", "glTF\x02\x00\x00\x00\xff\x00\x00\x00")
	f.write("new.json", `{"format_version": 2}`)
	const see = "see wall.obj --eye 0,1,0 --target 0,0,-5 "
	for _, c := range []struct {
		command, want string
		status        int
	}{
		{"see bad.obj --eye 0,1,0 --target 0,0,-5", "bad.obj:2: the face uses vertex 9, and the file has 1", 1},
		{"see cut.glb --eye 0,1,0 --target 0,0,-5", "cut.glb: the file is cut short at byte 12", 1},
		{"see gone.obj --eye 0,1,0 --target 0,0,-5", "gone.obj: ", 1},
		{"see wall.obj --eye 0,0.9,0 --target 0,0,0", "the eye is at the point that it looks at", 1},
		{see + "--png wall.obj", "--png would overwrite wall.obj", 1},
		{see + "--png wall.obj/a.png", "cannot write wall.obj/a.png: ", 1},
		{see + "--units-per-meter 1e7", "--units-per-meter is 1e+07", 1},
		{"see wall.obj --eye 0,1 --target 0,0,0", `--eye: "0,1" must be three numbers`, 2},
		{"see wall.obj --eye 0,1,nan --target 0,0,0", `--eye: "nan" must be a number`, 2},
		{"see wall.obj --eye 0,1,0", "--target", 2},
		{see + "--fov 180", "--fov is 180", 2},
		{see + "--max-range -1", `--max-range: "-1" must be a number above 0`, 2},
		{see + "--resolution 5000", "--resolution is 5000", 2},
		{see + "--target-radius 1", "--target-radius is 1", 2},
		{see + "--backend metal", "--backend must be one of", 2},
		{see + "--rays 0", "--rays is 0", 2},
		{see + "--rays 9 --resolution 9", "--resolution and --rays", 2},
		{see + "--yaw -90", "need --model", 2},
		{see + "--model wall.obj --time 1", "--time needs --animation", 2},
		{see + "--model wall.obj --target-height 1", "size a model with --scale", 2},
		{see + "--model wall.obj --animation run", "wall.obj: an OBJ has no animations", 1},
		{see + "--model bad.obj --png bad.obj", "--png would overwrite bad.obj", 1},
		{see + "--prop wall.obj", `--prop: "wall.obj" must be a file and the point`, 2},
		{see + "--prop wall.obj@0,0,0,-1", "the scale in", 2},
		{see + "--prop bad.obj@0,0,0", "bad.obj:2:", 1},
		{see + "--prop wall.obj@0,0,0,1e12", "wall.obj: positions", 1},
		{see + "--light 1,2", `--light: "1,2" must be three numbers`, 2},
		{see + "--sun 0,0,0", "--sun is zero", 2},
		{"exposure wall.obj", "give at least one --guard", 2},
		{"exposure wall.obj --show light", "--show light needs", 2},
		{"exposure wall.obj --guard 0,1,0@0,1,0", "the eye is at the point that it looks at", 2},
		{"exposure wall.obj --guard 0,1,0 --spacing 0.001", "--spacing 0.001 makes 100000 x 100000 cells", 1},
		{"exposure wall.obj --guard 0,1,0 --above 5", "wall.obj: no floor has room", 1},
		{"exposure wall.obj --guard 0,1,0 --png wall.obj", "--png would overwrite wall.obj", 1},
		{"crowd dooorway", "dooorway is neither a file nor a built-in scenario (head-on, ", 1},
		{"crowd new.json", "new.json: format_version is 2", 1},
		{"crowd new.json --seed 3", "--seed varies only built-in scenarios", 1},
		{"crowd head-on --rate 1e6", "the rate is 1e+06", 1},
		{"walk", "walk", 2},
	} {
		stdout, stderr, status := f.run(strings.Fields(c.command)...)
		if status != c.status || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: status %d, %q and %q; want %d and %q", c.command, status, stdout, stderr, c.status, c.want)
		}
	}
}
