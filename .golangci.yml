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
          files: ["${config-path}/{capi,world,core,avoid,wgsl,internal}/**", "!$test"]
          deny:
            - { pkg: seeway/tools, desc: "the library reads no files and draws nothing" }
            - { pkg: net, desc: "the library opens no sockets" }
            - { pkg: log, desc: "the library prints nothing" }
        crowds:
          files: ["${config-path}/avoid/**"]
          deny:
            - { pkg: seeway/world, desc: "imports point down" }
            - { pkg: seeway/core, desc: "crowds stand apart from sight" }
            - { pkg: seeway/internal/device, desc: "crowds need no cgo" }
            - { pkg: C$, desc: "crowds need no cgo" }
        sight:
          files: ["${config-path}/{core,wgsl}/**"]
          deny:
            - { pkg: seeway/world, desc: "imports point down" }
            - { pkg: seeway/avoid, desc: "sight stands apart from crowds" }
        foundations:
          files: ["${config-path}/internal/**"]
          list-mode: lax
          allow: [seeway/internal/]
          deny:
            - { pkg: seeway/, desc: "imports point down, so a foundation imports only other foundations" }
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
