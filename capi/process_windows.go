package main

// #cgo LDFLAGS: -lntdll
// void restore_settings(void);
import "C"

func init() { C.restore_settings() }
