package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Values of VkResult, and what else the mock driver can do.
const (
	dropsTheWork    = "0"
	noHostMemory    = "-1"
	noDeviceMemory  = "-2"
	deviceLost      = "-4"
	neverComingBack = "hang"
	wrongNumbers    = "half"
)

// manifest is the file that tells Vulkan's loader of a driver.
type manifest struct {
	Format string `json:"file_format_version"`
	Driver struct {
		Library string `json:"library_path"`
		Version string `json:"api_version"`
	} `json:"ICD"`
}

func onlyDriver(path string) []string {
	return []string{"VK_ICD_FILENAMES=" + path, "VK_DRIVER_FILES=" + path}
}

// mockDriver builds hosts/driver, and returns the arguments of env that make it the only driver.
func mockDriver(t *testing.T) []string {
	t.Helper()
	found, _ := filepath.Glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
	if len(found) == 0 {
		t.Fatal("lavapipe is not installed")
	}
	var m manifest
	text, err := os.ReadFile(found[len(found)-1])
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err != nil {
		t.Fatal(err)
	}
	lavapipe := m.Driver.Library
	m.Driver.Library = compile(t, "hosts/driver/driver.c", "-shared", "-fPIC", "-Wl,-z,nodelete")
	path := m.Driver.Library + ".json"
	if text, err = json.Marshal(m); err == nil {
		err = os.WriteFile(path, text, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return append(onlyDriver(path), "MOCK_LAVAPIPE="+lavapipe)
}

// failure is how the mock driver fails: from this call of a function on.
type failure struct {
	function string
	call     int
	result   string
}

func (f failure) String() string { return fmt.Sprintf("%s %d gives %s", f.function, f.call, f.result) }

// expect runs a host, which command names, and gives it the trigger.
func (f failure) expect(t *testing.T, driver, command []string, more ...string) {
	t.Helper()
	trigger := filepath.Join(t.TempDir(), "trigger")
	settings := []string{"MOCK_TRIGGER=" + trigger, "MOCK_FUNCTION=" + f.function, fmt.Sprint("MOCK_CALL=", f.call), "MOCK_RESULT=" + f.result}
	quietly(t, 1, "env", slices.Concat(driver, settings, command, []string{trigger}, more)...)
}

var failuresInMidBatch = []failure{
	{"vkQueueSubmit", 3, deviceLost},
	{"vkQueueSubmit", 1, noDeviceMemory},
	{"vkGetSemaphoreCounterValue", 4, deviceLost},
	{"vkAllocateMemory", 1, noDeviceMemory},
	{"vkCreateBuffer", 9, noHostMemory},
	{"vkCreateImage", 1, noDeviceMemory},
	{"vkBeginCommandBuffer", 5, noDeviceMemory},
	{"vkAllocateDescriptorSets", 2, noDeviceMemory},
	{"vkCmdDispatch", 3, dropsTheWork},
}

func TestTheCPUFinishesWhatAFailingDriverLeaves(t *testing.T) {
	driver, host := mockDriver(t), []string{compile(t, "hosts/lost_gpu.c")}
	failures := slices.Clone(failuresInMidBatch)
	if long() {
		for call := 1; call <= 6; call++ {
			for _, function := range []string{"vkQueueSubmit", "vkGetSemaphoreCounterValue", "vkEndCommandBuffer", "vkBindBufferMemory"} {
				failures = append(failures, failure{function, 2 * call, []string{deviceLost, noDeviceMemory}[call%2]})
			}
		}
	}
	for _, f := range failures {
		t.Run(f.String(), func(t *testing.T) {
			t.Parallel()
			f.expect(t, driver, host)
		})
	}
	for _, f := range []failure{
		{"vkCreateInstance", 1, noHostMemory},
		{"vkCreateDevice", 1, deviceLost},
		{"vkAllocateMemory", 1, noDeviceMemory},
		{"vkCreateComputePipelines", 1, noHostMemory},
		{"vkQueueSubmit", 1, deviceLost},
		{"vkCmdDispatch", 1, wrongNumbers},
	} {
		t.Run("at the start "+f.String(), func(t *testing.T) {
			t.Parallel()
			f.expect(t, driver, host, "at the start")
		})
	}
}

const dearBatches = "SEEWAY_VECTOR=scalar"

func TestAutoIsRightOnAnyDriverAndSaysWhyItLeavesOne(t *testing.T) {
	driver, host := append(mockDriver(t), dearBatches), []string{compile(t, "hosts/auto.c")}
	for _, c := range []struct {
		failure
		when, why string
	}{
		{failure{"vkCmdDispatch", 1, wrongNumbers}, "at the start", "in a test scene"},
		{failure{"vkCreateDevice", 1, deviceLost}, "at the start", "lost"},
		{failure{"vkCreateComputePipelines", 1, neverComingBack}, "at the start", "being started"},
		{failure{"vkCmdDispatch", 1, wrongNumbers}, "later", "disagreed with the CPU"},
		{failure{"vkCmdDispatch", 1, dropsTheWork}, "later", "stamp"},
		{failure{"vkQueueSubmit", 1, deviceLost}, "later", "lost"},
		{failure{"vkQueueSubmit", 1, neverComingBack}, "later", "late"},
	} {
		t.Run(c.when+" "+c.String(), func(t *testing.T) { c.expect(t, driver, host, c.when, c.why) })
	}
}

// A driver that drops its copies to a texture goes on with the scene that it had.
func TestAutoCatchesWrongAnswersForRaysAndMaps(t *testing.T) {
	driver, host := append(mockDriver(t), dearBatches), []string{compile(t, "hosts/auto.c")}
	for _, c := range []struct {
		failure
		casts string
	}{
		{failure{"vkCmdCopyBufferToImage", 1, dropsTheWork}, "rays"},
		{failure{"vkCmdCopyBufferToImage", 1, dropsTheWork}, "map"},
		{failure{"vkCmdDispatch", 1, wrongNumbers}, "map"},
	} {
		t.Run(c.casts+" "+c.String(), func(t *testing.T) { c.expect(t, driver, host, "later", "disagreed with the CPU", c.casts) })
	}
}

func TestAHostMayExitWhileAutoStartsTheGPU(t *testing.T) {
	driver, host := append(mockDriver(t), dearBatches), compile(t, "hosts/auto.c")
	for _, milliseconds := range []string{"0", "10", "30", "60", "100", "200", "400"} {
		quietly(t, 1, "env", append(slices.Clone(driver), "MESA_SHADER_CACHE_DISABLE=true", host, milliseconds)...)
	}
}

func TestADriverThatHangsIsGivenUp(t *testing.T) {
	t.Parallel()
	driver, host := mockDriver(t), []string{compile(t, "hosts/lost_gpu.c")}
	failures := map[string]failure{"in a poll": {"vkGetSemaphoreCounterValue", 1, neverComingBack}}
	if long() {
		failures["in a submit"] = failure{"vkQueueSubmit", 2, neverComingBack}
		failures["with work that never ends"] = failure{"vkQueueSubmit", 1, dropsTheWork}
	}
	atOnce(t, failures, func(t *testing.T, f failure) { f.expect(t, driver, host) })
}

func TestABreakpointIsNoHang(t *testing.T) {
	if !long() {
		t.Skip("only in the long form")
	}
	t.Parallel()
	quietly(t, 1, "env", append(mockDriver(t), compile(t, "hosts/breakpoint.c"))...)
}

func TestTheGPUIsLeftAloneOnceTheDriversExitHandlersRun(t *testing.T) {
	quietly(t, survivals(), "env", append(mockDriver(t), compile(t, "hosts/lifetime.c"), "1")...)
}

func TestWorkPastTheAdaptersLimitsGetsTheRightAnswer(t *testing.T) {
	driver, host := append(mockDriver(t), "MOCK_SOFTWARE=1"), compile(t, "hosts/gpu_limits.c")
	cases := map[string][]string{
		"depth images past a binding":           {"MOCK_SMALL=1", host, "small"},
		"long rays, and more than one dispatch": {host, "long"},
		"rays and points that it gives up":      {host, "casts"},
	}
	if long() {
		cases["a scene past a texture"] = []string{"MOCK_SMALL=1", host, "huge"}
	}
	for name, arguments := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			quietly(t, 1, "env", slices.Concat(driver, arguments)...)
		})
	}
}

func TestRubbishInFreshMemoryDoesNotReachTheDriver(t *testing.T) {
	const rubbish = "GLIBC_TUNABLES=glibc.malloc.perturb=164:glibc.malloc.tcache_count=0"
	quietly(t, 1, "env", append(mockDriver(t), rubbish, "MOCK_SMALL=1", compile(t, "hosts/gpu_limits.c"), "small")...)
}

func TestWithoutADriverAutoTakesTheCPUAndSaysWhy(t *testing.T) {
	quietly(t, 1, "env", append(onlyDriver("none.json"), compile(t, "hosts/no_driver.c", "-ldl"))...)
}
