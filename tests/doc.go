// Package tests runs C and C++ programs against build/lib/libseeway.so, which build.sh must have made.
package tests
