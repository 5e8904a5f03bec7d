// Package device owns the one WebGPU device of the process, and the one thread that may use it.
//
// The binding's error scopes race between threads, and wgpu-native answers a failing driver with a
// panic. So every call is made through Do, and after any failure the device is lost for good.
package device

// #cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter
// #cgo linux LDFLAGS: -Wl,--wrap=_Unwind_RaiseException -Wl,--wrap=write -Wl,--wrap=dlsym
// #cgo windows LDFLAGS: -Wl,--wrap=_Unwind_RaiseException -Wl,--wrap=GetStdHandle
// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// Adapter is the best GPU of the machine.
type Adapter struct {
	Name     string // With its driver.
	Software bool

	adapter *wgpu.Adapter
}

// Device is the adapter, opened. Its methods may be called only inside Do.
type Device struct {
	*wgpu.Device
	Queue *wgpu.Queue
	// MaxBindingBytes is the largest storage buffer that a shader can read.
	MaxBindingBytes uint64
	MaxTextureSide  uint32
	Software        bool
}

// These mirror the binding's structs, whose handles are private. A test holds them equal.
type (
	handle       struct{ ref unsafe.Pointer }
	bufferHandle struct{ _, ref unsafe.Pointer }
)

var findAdapter = onThread(func() (*Adapter, error) {
	wgpu.SetLogLevel(wgpu.LogLevelOff)
	instance := (*wgpu.Instance)(unsafe.Pointer(&handle{C.shim_create_instance()}))
	adapter, err := instance.RequestAdapter(&wgpu.RequestAdapterOptions{PowerPreference: wgpu.PowerPreferenceHighPerformance})
	if err != nil {
		return nil, errors.New("no Vulkan, Metal or D3D12 driver offers an adapter")
	}
	info := adapter.GetInfo()
	software.Store(info.AdapterType == wgpu.AdapterTypeCPU)
	return &Adapter{Name: describe(info), Software: software.Load(), adapter: adapter}, nil
})

func describe(info wgpu.AdapterInfo) string {
	var names []string
	for _, name := range []string{info.Name, info.DriverDescription, info.VendorName} {
		if name != "" && !strings.HasPrefix(name, "0x") { // Some builds give an id for a name.
			names = append(names, name)
		}
	}
	return fmt.Sprintf("%s (%v)", strings.Join(names, ", "), info.BackendType)
}

// Find returns the adapter. The first call loads the graphics drivers.
func Find() (*Adapter, error) { return findAdapter() }

// FindHardware is Find, but refuses a software adapter.
func FindHardware() (*Adapter, error) {
	found, err := Find()
	if err == nil && found.Software {
		return nil, fmt.Errorf("the CPU is faster than the software adapter %s", found.Name)
	}
	return found, err
}

// Open returns the device. The first call starts it.
func Open() (*Device, error) { return openDevice() }

var openDevice = sync.OnceValues(func() (*Device, error) {
	adapter, err := Find()
	if err != nil {
		return nil, err
	}
	return onThread(adapter.open)()
})

func (a *Adapter) open() (*Device, error) {
	ref := C.shim_request_device((*handle)(unsafe.Pointer(a.adapter)).ref)
	if ref == nil {
		return nil, fmt.Errorf("%s would not start", a.Name)
	}
	device := (*wgpu.Device)(unsafe.Pointer(&handle{ref}))
	limits := C.shim_device_limits(ref)
	return &Device{device, device.GetQueue(), uint64(limits.binding_bytes), uint32(limits.texture_side), software.Load()}, nil
}

// onThread returns a function that runs work on the device's thread once, and remembers the result.
func onThread[T any](work func() (*T, error)) func() (*T, error) {
	return sync.OnceValues(func() (*T, error) {
		var result *T
		var refusal error
		if err := Do(func() error { starting(); result, refusal = work(); return nil }); err != nil {
			return nil, err
		}
		return result, refusal
	})
}

// Pipeline compiles a compute shader whose entry point is main. Without a name, it would crash on Direct3D 12.
func (d *Device) Pipeline(name, source string) (*wgpu.ComputePipeline, error) {
	starting()
	module, err := d.CreateShaderModule(&wgpu.ShaderModuleDescriptor{Label: name, WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: source}})
	if err != nil {
		return nil, err
	}
	defer module.Release()
	return d.CreateComputePipeline(&wgpu.ComputePipelineDescriptor{
		Compute: wgpu.ProgrammableStageDescriptor{Module: module, EntryPoint: "main"},
	})
}

// Submit records commands and submits them.
func (d *Device) Submit(record func(*wgpu.CommandEncoder) error) error {
	encoder, err := d.CreateCommandEncoder(nil)
	if err != nil {
		return err
	}
	defer encoder.Release()
	if err := record(encoder); err != nil {
		return err
	}
	commands, err := encoder.Finish(nil)
	if err != nil {
		return err
	}
	defer commands.Release()
	if err := Lost(); err != nil {
		return err // A submit of what a failure left behind would panic.
	}
	submits++
	patience.Add(submitTicks)
	d.Queue.Submit(commands)
	return nil
}

// Whole returns a binding for each of some buffers.
func Whole(buffers ...*wgpu.Buffer) []wgpu.BindGroupEntry {
	entries := make([]wgpu.BindGroupEntry, len(buffers))
	for i, buffer := range buffers {
		entries[i] = wgpu.BindGroupEntry{Buffer: buffer, Size: wgpu.WholeSize}
	}
	return entries
}

// layouts are kept, as pipelines are, since wgpu leaks an id each time that it is asked for one.
var layouts = map[*wgpu.ComputePipeline]*wgpu.BindGroupLayout{}

// Dispatch records one run of a pipeline. It numbers the bindings in their order.
func (d *Device) Dispatch(encoder *wgpu.CommandEncoder, pipeline *wgpu.ComputePipeline, groups uint32, entries []wgpu.BindGroupEntry) error {
	for i := range entries {
		entries[i].Binding = uint32(i)
	}
	if layouts[pipeline] == nil {
		layouts[pipeline] = pipeline.GetBindGroupLayout(0)
	}
	bindings, err := d.CreateBindGroup(&wgpu.BindGroupDescriptor{Layout: layouts[pipeline], Entries: entries})
	if err != nil {
		return err
	}
	defer bindings.Release()

	pass := encoder.BeginComputePass(nil)
	defer pass.Release()
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, bindings, nil)
	pass.DispatchWorkgroups(groups, 1, 1)
	return pass.End()
}
