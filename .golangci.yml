version: "2"

run:
  build-tags: [packages]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    gocyclo:
      min-complexity: 20
    depguard:
      rules:
        library:
          files: ["**/capi/**", "**/core/**", "**/avoid/**", "**/wgsl/**", "!$test"]
          deny:
            - { pkg: seeway/tools, desc: "the library reads no files and draws nothing" }
            - { pkg: net, desc: "the library opens no sockets" }
            - { pkg: log, desc: "the library prints nothing" }
        crowds:
          files: ["**/avoid/**"]
          deny:
            - { pkg: seeway/core, desc: "crowds stand apart from sight" }
            - { pkg: seeway/internal/device, desc: "crowds need no cgo" }
            - { pkg: C$, desc: "crowds need no cgo" }
        sight:
          files: ["**/core/**"]
          deny:
            - { pkg: seeway/avoid, desc: "sight stands apart from crowds" }
        foundations:
          files: ["**/internal/{axes,clock,device,fault,vector,workers}/**"]
          deny:
            - { pkg: seeway/core, desc: "imports point down" }
            - { pkg: seeway/avoid, desc: "imports point down" }
        everything:
          deny:
            - { pkg: seeway/capi, desc: "capi rewires signals and threads, which only the shared library may do" }

formatters:
  enable: [gofmt, gci]
  settings:
    gci:
      sections: [standard, default, prefix(seeway)]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
